#include "app/cli/render_command.hpp"

#include <QApplication>
#include <QFileInfo>
#include <algorithm>

#include <fmt/core.h>

#include "app/course/course_reader.hpp"
#include "app/exporting/gif.hpp"
#include "app/exporting/motion.hpp"
#include "app/exporting/pictures.hpp"
#include "app/language/language.hpp"
#include "app/pages/course/course_page.hpp"
#include "app/pages/course/lesson_panel.hpp"
#include "app/pages/page_list.hpp"
#include "app/presenting/handout.hpp"
#include "app/presenting/lesson_slides.hpp"
#include "app/presenting/presenter.hpp"
#include "app/window/application.hpp"
#include "app/window/main_window.hpp"
#include "core/base/files.hpp"

namespace warpglass::cli {
namespace {

constexpr std::uint32_t leastPictureSide = 200, mostPictureSide = 8192;
constexpr std::uint64_t usualFrames = 60, mostFrames = 1000;
constexpr int slideFrameMs = 2500;

class RenderCommand final : public Command {
public:
    std::string name() const override { return "render"; }
    std::string summary() const override {
        return "Draw a scene, a lesson or a deck as PNG, SVG, GIF or PDF.";
    }

    std::vector<Option> options() override {
        return {textOption("scene", "SCENE", file_, "A scene, a deck, or any file that the window opens"),
                textOption("--lesson", "ID", lesson_, "A lesson"),
                textOption("--lessons", "FOLDER", folder_, "Your own folder of lessons"),
                textOption("--deck", "NAME", deckName_,
                           "A built-in deck: threads, memory, heat, or week-1 to week-14"),
                countOption("--slide", "N", slide_, "Which slide of a deck, or step of a lesson (1)"),
                flagOption("--answers", answers_, "Reveal a deck's answers, and print its notes in a PDF"),
                dimsOption("--size", size_, "The window's size (1280x720)"),
                choiceOption("--theme", {"light", "dark"}, theme_, "The colours"),
                flagOption("--present", present_, "As presenter mode shows it"),
                countOption("--view", "N", view_, "Only the page's view N, from 1; 0 is the whole page"),
                countOption("--frames", "N", frames_, "The most steps of a page in a GIF (60)"),
                textOption("--out", "F", out_, "A .png, .svg, .gif or .pdf file").required()};
    }

    Result<ExitStatus> run() override {
        if (const auto checked = checkOptions(); !checked) return fail(checked.error());
        const auto application = startApplication(DisplayNeed::None);
        if (!application) return fail(application.error());
        const Translation language;
        MainWindow window(allPages());
        QObject::connect(&window, &MainWindow::valuesIgnored, [](const QString& warning) {
            fmt::print(stderr, "warpglass: warning: {}\n", warning.toStdString());
        });
        if (theme_ == "dark") applyTheme(makeTheme(ThemeMode::Dark));
        const Dim3 size = size_.value_or(Dim3{1280, 720});
        window.setFixedSize(static_cast<int>(size.x), static_cast<int>(size.y));
        window.showNormal();
        QApplication::processEvents();
        return draw(window).map([] { return ExitStatus::Fine; });
    }

private:
    QString format() const { return QFileInfo(out_.c_str()).suffix().toLower(); }
    bool isDeck() const { return !deckName_.empty() || presenting::isDeckFile(file_.c_str()); }

    Result<void> checkOptions() const {
        if (std::ranges::count(std::array{file_.empty(), lesson_.empty(), deckName_.empty()}, false) != 1)
            return fail("Name one thing to draw: a scene, --lesson or --deck.");
        if (!QStringList{"png", "svg", "gif", "pdf"}.contains(format()))
            return fail(out_ + " is not a kind of file that render writes.",
                        "End the name in .png, .svg, .gif or .pdf.");
        if ((format() == "pdf" || slide_) && !isDeck() && lesson_.empty())
            return fail("A PDF and --slide need a deck or a lesson.", "Draw a scene as .png, .svg or .gif.");
        if (size_ && (std::min(size_->x, size_->y) < leastPictureSide ||
                      std::max(size_->x, size_->y) > mostPictureSide || size_->z != 1))
            return fail(fmt::format("--size takes a width and a height from {} to {}.", leastPictureSide,
                                    mostPictureSide),
                        "Write it as 1280x720.");
        if (frames_ && (*frames_ < 1 || *frames_ > mostFrames))
            return fail(fmt::format("--frames takes a number from 1 to {}.", mostFrames));
        return {};
    }

    Result<void> draw(MainWindow& window) const {
        if (isDeck())
            return presenting::readDeck((file_ + deckName_).c_str())
                .and_then([&](const presenting::Deck& deck) {
                    return drawDeck(window, deck, slide_.value_or(1), answers_);
                });
        if (lesson_.empty()) return drawFile(window);
        const auto all = course::readCourse(folder_.c_str());
        if (!all) return fail(all.error());
        const course::Lesson* lesson = all->findLesson(lesson_.c_str());
        if (lesson == nullptr) return fail(course::unknownLesson(*all, lesson_.c_str()));
        return drawLesson(window, *lesson);
    }

    Result<void> drawFile(MainWindow& window) const {
        if (const auto opened = window.openFile(file_.c_str()); !opened) return fail(opened.error());
        presenting::Presenter presenter(window);
        if (present_) presenter.start({});
        if (format() != "gif") return saveStill(window);
        return subject(window).and_then([&](QWidget* view) {
            const auto grab = [view] { return exporting::imageOf(*view); };
            return save(
                exporting::animatePage(window, static_cast<int>(frames_.value_or(usualFrames)), grab));
        });
    }

    Result<void> drawLesson(MainWindow& window, const course::Lesson& lesson) const {
        if (slide_.value_or(1) - 1 >= lesson.steps.size())
            return fail(fmt::format("--slide takes a number from 1 to {}.", lesson.steps.size()));
        const auto step = static_cast<std::size_t>(slide_.value_or(1) - 1);
        const std::vector<course::Stop> stops = course::stopsOf(lesson);
        if (present_ || format() == "pdf") {
            const std::size_t slide = presenting::pictureOfStep(lesson, step);
            return drawDeck(window, presenting::deckOf(lesson), slide + 1, answers_ || format() != "pdf");
        }
        const auto page = course::CoursePage::openIn(window);
        if (!page) return fail(page.error());
        const auto opened =
            (*page)->useFolder(folder_.c_str()).and_then([&] { return (*page)->openLesson(lesson.id); });
        if (!opened) return opened;
        course::LessonPanel& panel = (*page)->panel();
        if (format() != "gif")
            return panel.goTo({step, lesson.steps[step].prediction.has_value()}).and_then([&] {
                return saveStill(window);
            });
        return saveFilm(window, stops.size(), [&](std::size_t index) { return panel.goTo(stops[index]); });
    }

    Result<void> drawDeck(MainWindow& window, const presenting::Deck& deck, std::uint64_t slide,
                          bool revealed) const {
        if (deck.slides.empty()) return fail("The deck has no slides.");
        if (slide - 1 >= deck.slides.size())
            return fail(fmt::format("--slide takes a number from 1 to {}.", deck.slides.size()));
        if (format() == "pdf") return save(presenting::handoutOf(window, deck, revealed));
        presenting::Presenter presenter(window);
        const auto first = static_cast<std::size_t>(slide - 1);
        const auto started = presenter.start(deck, {first, revealed && deck.slides[first].hasAnswer()});
        if (!started) return started;
        if (format() != "gif") return saveStill(window);
        std::vector<presenting::Screen> screens = screensOf(deck);
        if (!revealed) std::erase_if(screens, [](presenting::Screen screen) { return screen.isRevealed; });
        return saveFilm(window, screens.size(),
                        [&](std::size_t index) { return presenter.goTo(screens[index]); });
    }

    /// Waits for the picture, and gives the part of the window that is asked for.
    Result<QWidget*> subject(MainWindow& window) const {
        if (const auto drawn = waitForPicture(window); !drawn) return fail(drawn.error());
        if (!view_) return &window;
        if (window.cover() != nullptr) return window.cover();
        if (*view_ == 0) return window.currentPage();
        const QList<exporting::View> views = exporting::viewsOf(*window.currentPage());
        if (*view_ <= static_cast<std::uint64_t>(views.size())) return views[*view_ - 1].widget;
        QStringList known{"0 (the whole page)"};
        for (const exporting::View& view : views)
            known << QString("%1 (%2)").arg(known.size()).arg(view.name);
        return fail(fmt::format("The page has no view {}.", *view_),
                    "Choose " + known.join(", ").toStdString() + ".");
    }

    Result<void> saveStill(MainWindow& window) const {
        return subject(window).and_then(
            [&](QWidget* view) { return exporting::preparePicture(*view, out_.c_str())(); });
    }

    Result<void> saveFilm(MainWindow& window, std::size_t count,
                          const std::function<Result<void>(std::size_t)>& show) const {
        exporting::GifEncoder gif;
        for (std::size_t index = 0; index < count; ++index) {
            const auto view = show(index).and_then([&] { return subject(window); });
            if (!view) return fail(view.error());
            gif.add(exporting::imageOf(**view), slideFrameMs);
        }
        return save(gif.finish());
    }

    Result<void> save(const Result<std::string>& bytes) const {
        return bytes ? writeFile(out_, *bytes) : fail(bytes.error());
    }

    std::string file_, lesson_, folder_, deckName_, theme_, out_;
    std::optional<Dim3> size_;
    std::optional<std::uint64_t> slide_, view_, frames_;
    bool present_ = false, answers_ = false;
};

}  // namespace

std::unique_ptr<Command> makeRenderCommand() {
    return std::make_unique<RenderCommand>();
}

}  // namespace warpglass::cli
