#include "app/pages/heat/heat_page.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSlider>
#include <QTest>
#include <fstream>
#include <sstream>

#include <sys/stat.h>

#include "app/graphics/graphics.hpp"
#include "app/pages/heat/readouts.hpp"
#include "app/plates/plate_files.hpp"
#include "app/window/application.hpp"
#include "core/heat/rooms.hpp"
#include "engine/heat/emulated_solver.hpp"
#include "tests/gui/window_fixture.hpp"
#include "tests/support/scratch.hpp"
#include "widgets/editor/code_editor.hpp"
#include "widgets/heat/line_plot.hpp"
#include "widgets/heat/plate_view.hpp"

namespace warpglass::test {
namespace {

using heat::Cell;
using testing::HasSubstr;

class HeatPageTest : public WindowFixture {
protected:
    void SetUp() override { page = &dynamic_cast<heat::HeatPage&>(open("heat")); }

    /// Opens the standard plate with N = 65, changed by these JSON members, and gives the facts.
    QJsonObject show(const QByteArray& members) {
        QJsonObject scene{{"page", "heat"}, {"room", "hot-wall"}, {"size", 65}, {"steps", 0}};
        const QJsonObject more = QJsonDocument::fromJson("{" + members + "}").object();
        EXPECT_EQ(more.isEmpty(), members.isEmpty());
        for (const QString& key : more.keys()) scene[key] = more[key];
        EXPECT_TRUE(window().openScene(scene) && waitForPicture(window()));
        return page->facts();
    }

    heat::PlateView& plate() const { return find<heat::PlateView>("plate"); }
    QPoint at(Cell cell) const { return plate().plateLayout().rect(cell).center().toPoint(); }
    double fact(const char* name) const { return page->facts()[name].toDouble(); }
    /// It is read above the middle, where a large cell has its number.
    QColor colourAt(Cell cell) const {
        const QPoint above(0, static_cast<int>(0.4 * plate().plateLayout().cellSide()));
        return plate().grab().toImage().pixelColor(at(cell) - above);
    }

    QJsonValue stepFacts() const {
        return window().currentPageId() == "step" ? window().currentPage()->facts() : QJsonObject();
    }

    testing::AssertionResult says(const std::string& words) const {
        if (waitUntil([&] { return visibleText().find(words) != std::string::npos; }))
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << visibleText();
    }

    heat::HeatPage* page = nullptr;
};

TEST_F(HeatPageTest, PlaysPausesStepsAndResets) {
    ASSERT_TRUE(waitUntil([&] { return fact("steps") > 100; }));
    keepPicture("heat-default");
    click("Pause");
    const double paused = fact("steps");
    click("One step");
    press(Qt::Key_Period);
    EXPECT_EQ(fact("steps"), paused + 2);
    click("Reset");
    EXPECT_EQ(fact("steps"), 0);
    click("One step");
    EXPECT_FLOAT_EQ(static_cast<float>(fact("beside_hot_wall")), 36);
    press(Qt::Key_Space);
    EXPECT_TRUE(waitUntil([&] { return fact("steps") > 10; }));
}

TEST_F(HeatPageTest, PaintedCellsAreHeldAndProbesFollowThem) {
    show(R"("probes": [], "isolines": false)");
    QTest::mousePress(&plate(), Qt::LeftButton, {}, at({10, 32}));
    QTest::mouseMove(&plate(), at({50, 32}));
    QTest::mouseRelease(&plate(), Qt::LeftButton, {}, at({50, 32}));
    click("Probe");
    click(plate(), at({20, 34}));
    page->setState({{"steps", 40}});
    ASSERT_TRUE(waitUntil(
        [&] { return page->session().frame() != nullptr && !page->session().frame()->catchingUp; }));
    EXPECT_EQ(fact("centre"), 100);
    const QPolygonF line = find<heat::LinePlot>().content().series.at(0).points;
    EXPECT_EQ(line.back().x(), 40);
    EXPECT_GT(line.back().y(), line.front().y() + 30);

    click("Cooler");
    click(plate(), at({32, 32}));
    EXPECT_EQ(fact("centre"), 0);
    click("Eraser");
    click(plate(), at({32, 32}));
    click("One step");
    click("One step");
    EXPECT_GT(fact("centre"), 0);
}

TEST_F(HeatPageTest, ALargePlateOpensOnFineDetailAndSaysHowLongItTakes) {
    type(find<QWidget>("size"), "1024\r");
    ASSERT_TRUE(waitUntil([&] { return page->session().frame() != nullptr; }));
    EXPECT_EQ(page->state()["room"], "fine-detail");
    plate().setFocus();
    press(Qt::Key_Plus);
    EXPECT_EQ(plate().plateLayout().view.span, 512);
    keepPicture("heat-large");
    press(Qt::Key_Home);
    EXPECT_EQ(plate().plateLayout().view.span, 1024);
}

TEST_F(HeatPageTest, TheScreenShowsWhatTheCpuShaderDraws) {
    show(R"("room": "stove", "steps": 300, "probes": [])");
    const QImage shown = plate().grab().toImage().convertToFormat(QImage::Format_RGB32);
    heat::Plate expected = heat::furnish(heat::Room::Stove, 65);
    const auto solver = heat::makeSolver(std::move(expected), {}).value();
    ASSERT_TRUE(solver->advance(300));
    heat::Picture picture{plate().picture().grid, plate().picture().scale};
    picture.values = std::make_shared<const std::vector<float>>(solver->sample(picture.grid).value());
    heat::PlateView painted;
    painted.resize(plate().size());
    painted.setViewport(65, heat::wholePlate(65));
    painted.setPicture(picture);
    painted.setMarks(plate().marks());
    const QImage drawn = painted.grab().toImage();
    int different = 0;
    for (int y = 0; y < shown.height(); ++y)
        for (int x = 0; x < shown.width(); ++x)
            different += std::abs(qGray(shown.pixel(x, y)) - qGray(drawn.pixel(x, y))) > 8 ? 1 : 0;
    EXPECT_LT(different, shown.width() * shown.height() / 200) << tierLabel(probeGraphics()).toStdString();
}

TEST_F(HeatPageTest, EveryKernelTakesOverThePlateAndAgreesWithTheCpu) {
    show(R"("size": 40, "room": "stove", "error": "cpu")");
    int steps = 0;
    for (const char* kernel :
         {"Naive", "Shared tile", "Texture", "Barrier from atomics", "Cooperative groups"}) {
        choose(page->session().settings().solver.title(), kernel);
        ASSERT_TRUE(waitUntil([&] { return page->session().frame() != nullptr; }));
        click("One step");
        EXPECT_EQ(fact("steps"), ++steps);
        EXPECT_EQ(page->facts()["difference_from_cpu"], 0) << kernel;
        EXPECT_NE(page->facts()["backend"], "cpu");
    }
    click("Source");
    EXPECT_THAT(find<CodeEditor>().text().toStdString(), HasSubstr("this_grid().sync()"));
}

TEST_F(HeatPageTest, TooLargeARateBlowsUpAndThereIsAWayBack) {
    EXPECT_LE(show(R"("r": 0.3, "steps": 10)")["highest"].toDouble(), 100);
    EXPECT_GT(show(R"("r": 0.3, "steps": 40)")["highest"].toDouble(), 100);
    keepPicture("heat-checkerboard");
    EXPECT_TRUE(says("checkerboard by −1.40"));
    EXPECT_EQ(show(R"("r": 0.3, "steps": 601, "probes": [])")["centre"], "inf");
    keepPicture("heat-nan");
    EXPECT_EQ(colourAt({32, 32}), QColor(0, 229, 255));
    EXPECT_EQ(colourAt({33, 32}), QColor(0, 105, 125));
    click("Go back to r = 0.20");
    EXPECT_EQ(fact("centre"), 20);
    QTest::keyClick(&find<QSlider>("rate"), Qt::Key_End);
    EXPECT_TRUE(says("0.40, unstable"));
}

TEST_F(HeatPageTest, ALoadedNanSpreadsInGrey) {
    const Scratch folder;
    heat::Plate spoilt = heat::standardPlate(20);
    spoilt.temperature[spoilt.index({10, 10})] = NAN;
    ASSERT_TRUE(heat::savePlate(spoilt, folder / "nan.npy"));
    show(R"("probes": [])");
    ASSERT_TRUE(window().openFile(QString::fromStdString(folder / "nan.npy")));
    ASSERT_TRUE(says("NaN never heals"));
    click("One step");
    EXPECT_TRUE(waitUntil([&] { return colourAt({11, 10}) == QColor(128, 128, 128); }));
    EXPECT_NE(colourAt({12, 10}), QColor(128, 128, 128));
}

TEST_F(HeatPageTest, TheSteadyStateStopsWhereTheCourseSays) {
    const QJsonObject jacobi = show(R"("kernel": "sequential-jacobi", "steps": "end", "error": "exact")");
    EXPECT_NEAR(jacobi["steps"].toInt(), 3040, 10);
    EXPECT_NEAR(jacobi["centre"].toDouble(), 39.2, 0.05);
    EXPECT_TRUE(says("Against the exact steady state"));
    EXPECT_TRUE(find<heat::LinePlot>().content().logarithmic);
    keepPicture("heat-error");
    EXPECT_EQ(show(R"("kernel": "jacobi", "steps": 1)")["beside_hot_wall"], 40);
    EXPECT_EQ(show(R"("kernel": "sequential-jacobi", "check_every": 50, "steps": "end")")["steps"], 3050);
    EXPECT_EQ(show(R"("kernel": "sor", "size": 33, "tolerance": 1e-9, "steps": "end")")["stalled"], true);
    EXPECT_TRUE(says("float32 cannot reach"));
}

TEST_F(HeatPageTest, RelaxedSweepsDependOnTheOrderOfTheBlocks) {
    const QByteArray once =
        R"("kernel": "sequential-relaxed", "sweeps_per_launch": 1000, "steps": 1000, "block_order": )";
    const QJsonObject first = show(once + R"("ascending")");
    keepPicture("heat-seams");
    EXPECT_EQ(first["launches"], 1);
    EXPECT_GT(first["rms_error"].toDouble(), 5);
    EXPECT_NE(show(once + R"("descending")")["centre"], first["centre"]);
    EXPECT_TRUE(says("Not deterministic"));
}

TEST_F(HeatPageTest, TwoSolversRaceByStepsOrByTheClock) {
    show(R"("size": 33, "kernel": "gauss-seidel", "speed": 0)");
    choose("Race", "Against SOR");
    click("Play");
    EXPECT_TRUE(says("Gauss-Seidel needed"));
    EXPECT_TRUE(says("SOR converged in"));
    keepPicture("heat-race");
    show(R"("kernel": "simd", "rival": "simd", "by_clock": true, "playing": true)");
    EXPECT_TRUE(says("times as fast"));
    show(R"("kernel": "gauss-seidel", "rival": "sequential-jacobi", "by_clock": true, "playing": true)");
    EXPECT_TRUE(says(" needed "));
    EXPECT_THAT(visibleText(), testing::ContainsRegex(" needed [0-9.]+ (µs|ms|s)\\."));
}

TEST_F(HeatPageTest, AnEmulatedRaceGoesByModelledTime) {
    show(
        R"("size": 20, "kernel": "naive", "emulate": true, "rival": "shared", "by_clock": true, "steps": 5)");
    EXPECT_TRUE(says("time is modelled, for the RTX 2070"));
    EXPECT_TRUE(page->session().settings().racesByClock());
    heat::SolverFrame solver = page->session().frame()->solvers.front();
    EXPECT_NEAR(solver.now().seconds, 5 * 4e-6, 5e-6)
        << "So small a plate takes only the time of its launches.";
    EXPECT_EQ(heat::captionOf(page->session().settings(), solver, 0).figures, QStringList{"5 steps"});

    heat::HeatSettings alone = page->session().settings();
    alone.rival.reset();
    alone.playing = true;
    solver.stepsPerSecond = 100;
    EXPECT_THAT(heat::captionOf(alone, solver, 0).figures.join('|').toStdString(),
                testing::MatchesRegex("5 steps\\|settles in about [0-9]+ steps"));
}

TEST_F(HeatPageTest, ANewPageSweepsUntilThePlateHasSettled) {
    EXPECT_EQ(page->state()["tolerance"], "settled");
    const QJsonObject settled = show(R"("kernel": "gauss-seidel", "tolerance": "settled", "steps": "end")");
    EXPECT_NEAR(settled["centre"].toDouble(), 40, 0.1);
    EXPECT_NEAR(settled["estimated_error"].toDouble(), 40 - settled["centre"].toDouble(), 0.001);
    EXPECT_TRUE(says("Converged after"));
    show(R"("kernel": "gauss-seidel", "tolerance": 0.001, "steps": "end")");
    EXPECT_TRUE(says("about 0.41° from the steady state"));
}

TEST_F(HeatPageTest, TheCaptionCountsDownUntilThePlateHasSettled) {
    const auto caption = [this](const QByteArray& steps) {
        show(R"("kernel": "simd", "steps": )" + steps);
        return heat::captionOf(page->session().settings(), page->session().frame()->solvers.front(), 0)
            .figures.back()
            .toStdString();
    };
    // The slowest pattern starts at 32.4 degrees, and loses 2 pi^2 r / 64^2 of itself in each step.
    EXPECT_EQ(caption("0"), "settles in about 6,000 steps");
    EXPECT_EQ(caption("5000"), "settles in about 1,000 steps");
    EXPECT_EQ(caption("6100"), "settled to within 0.1°");
}

TEST_F(HeatPageTest, TheSourceAndARaceFitASmallWindow) {
    window().resize(1024, 768);
    show(R"("kernel": "shared", "rival": "simd", "tab": "source", "steps": 20)");
    keepPicture("heat-small");
    EXPECT_EQ(window().size(), QSize(1024, 768));
    EXPECT_GT(plate().width(), 250);
    EXPECT_FALSE(plate().geometry().intersects(find<heat::PlateView>("rivalPlate").geometry()));
}

TEST(EmulatedPlate, ALaunchThatIsNoLongerWantedEndsBeforeItsDeadlock) {
    const std::stop_source wanted;
    const auto solver = heat::makeEmulatedSolver(heat::furnish(heat::Room{}, 256),
                                                 {heat::Method::HandMadeBarrier, heat::Backend::Emulator},
                                                 {.riskDeadlock = true, .unwanted = wanted.get_token()})
                            .value();
    wanted.request_stop();
    const Result<void> advanced = solver->advance(4);

    ASSERT_FALSE(advanced);
    EXPECT_THAT(advanced.error().cause, testing::StartsWith("The kernel stopped"));
}

TEST(EmulatedPlate, OnlyAStartFromScratchGivesUpTheLaunchInHand) {
    heat::LabThread thread([] {});
    const auto start = [](heat::Lab& lab) {
        lab.start([]() -> Result<heat::Plate> { return heat::furnish(heat::Room{}, 256); },
                  {{{heat::Method::HandMadeBarrier, heat::Backend::Emulator}, {.riskDeadlock = true}}});
    };
    const auto stepAfterPosting = [&](bool fromScratch) {
        thread.post([&thread, fromScratch](heat::Lab& lab) {
            thread.postRun([](heat::Lab&) {}, fromScratch);
            lab.stepOnce();
        });
        return thread.ask([](heat::Lab& lab) { return lab.frame(); })().solvers.at(0);
    };
    thread.postRun(start, true);
    const std::optional<Error> problem = stepAfterPosting(true).problem;
    EXPECT_THAT(problem.value_or(Error{}).cause, testing::StartsWith("The kernel stopped"));

    thread.postRun(
        [](heat::Lab& lab) {
            lab.start([]() -> Result<heat::Plate> { return heat::furnish(heat::Room{}, 256); },
                      {{{heat::Method::Naive, heat::Backend::Emulator}}});
        },
        true);
    EXPECT_EQ(stepAfterPosting(false).now().step, 1);
}

TEST_F(HeatPageTest, ASceneIsGatheredWithoutWaitingForALongLaunch) {
    page->setState(
        {{"kernel", "barrier"}, {"emulate", true}, {"deadlock", true}, {"size", 256}, {"steps", 1}});
    ASSERT_TRUE(waitUntil([&] { return page->session().frame() != nullptr; }));
    QTest::qWait(100);
    const Deferred<QJsonObject> gathered = page->prepareScene();
    QApplication::processEvents();
    EXPECT_FALSE(page->session().frame()->solvers.at(0).problem) << "The launch should still be running.";
    const QJsonObject scene = gathered();
    EXPECT_EQ(scene["snapshots"].toArray().size(), 1);
    EXPECT_EQ(scene["steps"], 1) << "A slide of the deadlock must show it again.";
}

TEST_F(HeatPageTest, AGridBarrierNeedsEveryBlockResident) {
    const QJsonObject fits =
        show(R"("kernel": "barrier", "emulate": true, "size": 128, "steps": 2, "error": "cpu")");
    EXPECT_EQ(fits["resident_blocks"], 64);
    EXPECT_EQ(fits["difference_from_cpu"], 0);
    for (const char* full : {R"("size": 192)", R"("size": 24, "block": "1x1")"})
        EXPECT_EQ(show(QByteArray(R"("kernel": "barrier", "emulate": true, "steps": 1, )") + full)["steps"],
                  1)
            << full;
    EXPECT_EQ(show(R"("kernel": "barrier", "emulate": true, "size": 256, "steps": 1)")["refused"], true);
    click("See the deadlock");
    EXPECT_TRUE(says("144 blocks filled"));
    EXPECT_EQ(page->facts()["deadlocked"], true);
    EXPECT_EQ(fact("waiting_blocks"), 112);
    keepPicture("heat-deadlock");
    click("Let fewer blocks loop");
    EXPECT_TRUE(waitUntil([&] { return fact("steps") > 0; }));
}

TEST_F(HeatPageTest, TheClassicMistakesBreakThePlateAndAreFound) {
    show(R"("size": 32, "tab": "source")");
    for (const char* mistake : {"Drop the barrier", "Update in place"}) {
        choose("Break it", mistake);
        EXPECT_TRUE(says("The edited kernel is off by"));
        EXPECT_TRUE(page->facts()["findings"].toArray().contains("race")) << mistake;
        EXPECT_FALSE(find<CodeEditor>().marks().isEmpty());
        keepPicture(QString("heat-") + mistake[0]);
        click("Put the original back");
        EXPECT_TRUE(waitUntil([&] {
            return page->session().frame() != nullptr && !page->session().settings().emulation.edit;
        }));
    }
}

TEST_F(HeatPageTest, ThePlateFollowsAnEditedKernel) {
    show(R"("size": 32, "kernel": "naive", "tab": "source", "playing": true)");
    auto& editor = find<CodeEditor>();
    ASSERT_TRUE(editor.QPlainTextEdit::find("warmed;"));
    QTest::keyClicks(&editor, "seventy;");
    EXPECT_TRUE(says("\"seventy\" is undefined"));
    ASSERT_TRUE(editor.QPlainTextEdit::find("seventy", QTextDocument::FindBackward));
    QTest::keyClicks(&editor, "70");
    EXPECT_TRUE(waitUntil([&] { return fact("centre") == 70; }));
    click("Pause");

    const QJsonObject scene = window().currentScene();
    show("");
    ASSERT_TRUE(window().openScene(scene) && waitForPicture(window()));
    EXPECT_THAT(editor.text().toStdString(), HasSubstr("centre : 70;"));
}

TEST_F(HeatPageTest, APickedCellNamesItsThread) {
    show(R"("kernel": "shared", "steps": 30, "blocks": true, "warps": true)");
    click("Pick");
    click(plate(), at({35, 18}));
    EXPECT_TRUE(says("Each block loads 18 × 18"));
    keepPicture("heat-pick");
    press(Qt::Key_Right);
    click("Step through thread (4,2) of block (2,1)");
    ASSERT_TRUE(waitUntil([&] { return stepFacts()["variables"].isObject(); }));
    keepPicture("heat-step");
    EXPECT_EQ(stepFacts()["variables"]["col"].toString(), "36");
    EXPECT_EQ(stepFacts()["variables"]["row"].toString(), "18");
}

TEST_F(HeatPageTest, StepComputesTheCellAsThePlateDoesWithEveryKernel) {
    const std::pair<const char*, const char*> kernels[] = {{"simd", "next"},    {"texture", "next"},
                                                           {"barrier", "next"}, {"cooperative", "next"},
                                                           {"jacobi", "next"},  {"red-black", "now"}};
    for (const auto& [kernel, written] : kernels) {
        show(R"("size": 20, "steps": 3, "selected": [17, 1], "probes": [[17, 1]], "kernel": ")" +
             QByteArray(kernel) + '"');
        press(Qt::Key_Return, Qt::ControlModifier);
        ASSERT_TRUE(waitUntil([&] {
            return stepFacts()["kernel"].toString().toStdString() ==
                   heat::factsOf(heat::steppableMethod(page->session().settings().solver)).kernel;
        })) << kernel;
        const QJsonValue facts = stepFacts();
        EXPECT_EQ(facts["findings"].toInt(-1), 0) << kernel;
        ASSERT_TRUE(window().openPage("heat"));
        click("One step");
        EXPECT_FLOAT_EQ(static_cast<float>(facts["results"][written][20 + 17].toDouble()),
                        static_cast<float>(page->facts()["probes"].toArray()[0].toDouble()))
            << kernel;
    }
}

TEST_F(HeatPageTest, StepGetsTheBlocksAroundACellOfALargePlate) {
    show(R"("size": 600, "steps": 2, "selected": [500, 1])");
    press(Qt::Key_Return, Qt::ControlModifier);
    ASSERT_TRUE(waitUntil([&] { return stepFacts()["variables"].isObject(); }));
    EXPECT_EQ(stepFacts()["variables"]["col"].toString(), "20");
    EXPECT_GT(stepFacts()["results"]["now"][49 + 20].toDouble(), 36);
    EXPECT_TRUE(says("cell [1][500]"));
}

TEST_F(HeatPageTest, ASceneKeepsThePlateAndItsPlot) {
    show(R"("room": "ember", "steps": 50, "rival": "naive", "view": [8, 8, 32])");
    click(plate(), at({20, 20}));
    click("One step");
    const QJsonObject facts = page->facts(), state = page->state();
    QJsonObject scene = window().currentScene();
    show(R"("size": 20)");
    ASSERT_TRUE(window().openScene(scene) && waitForPicture(window()));
    EXPECT_EQ(page->facts(), facts);
    EXPECT_EQ(page->state(), state);
    EXPECT_GT(find<heat::LinePlot>().content().series.at(0).points.size(), 40);

    scene["size"] = 64;
    EXPECT_FALSE(window().openScene(scene));
    EXPECT_EQ(page->facts(), facts);
}

TEST_F(HeatPageTest, SavesAndLoadsPlatesProbesAndSeries) {
    const Scratch folder;
    const auto path = [&](const char* name) { return QString::fromStdString(folder / name); };
    show(R"("size": 20, "probes": [[10, 1]])");
    page->session().startRecording(QString::fromStdString(folder / "frame.png"), 2);
    // Probes are read once for each frame, and quick clicks may share one.
    for (std::uint64_t step = 1; step <= 4; ++step) {
        click("One step");
        ASSERT_TRUE(waitUntil([&] { return page->session().frame()->solvers.front().now().step == step; }));
    }
    const double beside = fact("beside_hot_wall");
    page->session().stopRecording();
    EXPECT_EQ(QImage(path("frame-000004.png")).size(), QSize(20, 20));
    page->session().savePlate(path("plate é.csv"));
    ASSERT_TRUE(says("Saved plate é.csv"));
    page->session().saveProbes(path("probes.csv"));
    EXPECT_THAT(readFile(folder / "probes.csv", 1000).value(),
                HasSubstr("step,A (column 10 row 1)\n0,20\n1,36\n"));

    show("");
    ASSERT_TRUE(window().openFile(path("plate é.csv")));
    EXPECT_TRUE(waitUntil([&] { return fact("size") == 20; }));
    EXPECT_EQ(fact("beside_hot_wall"), beside);
    ASSERT_TRUE(window().openFile(QString::fromStdString(folder.write("bad.npy", "no array"))));
    EXPECT_TRUE(says("bad.npy"));
    EXPECT_EQ(fact("size"), 20);
}

TEST_F(HeatPageTest, ThePlateGoesOnWhileItsFileIsWritten) {
    const Scratch folder;
    const std::string pipe = folder / "slow.csv";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    show(R"("size": 20, "steps": 0)");
    page->session().savePlate(QString::fromStdString(pipe));
    click("One step");
    EXPECT_TRUE(waitUntil([&] { return page->session().frame()->solvers.front().now().step == 1; }));

    std::ostringstream written;
    written << std::ifstream(pipe).rdbuf();
    EXPECT_TRUE(says("Saved slow.csv"));
    EXPECT_THAT(written.str(), HasSubstr("100"));
    EXPECT_THAT(written.str(), testing::Not(HasSubstr("36"))) << "It is the plate from before the step.";
}

}  // namespace
}  // namespace warpglass::test
