#include "app/pages/course/start_tiles.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QPushButton>

#include "core/heat/method.hpp"
#include "core/heat/rooms.hpp"
#include "core/heat/simd_solver.hpp"
#include "core/trace/overview.hpp"
#include "engine/launch/examples.hpp"
#include "engine/launch/run.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/editor/code_editor.hpp"
#include "widgets/heat/plate_view.hpp"
#include "widgets/launch/grid_view.hpp"
#include "widgets/step/picture_view.hpp"
#include "widgets/step/step_views.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass::course {
namespace {

constexpr int tickMs = 100, tilePlateSize = 96;
constexpr std::uint64_t ticksForAThread = 4, ticksForAPhase = 12, ticksUntilPlateRestarts = 400;

}  // namespace

StartTiles::StartTiles()
    : row_(new QHBoxLayout(this)), plateView_(new heat::PlateView), code_(new CodeEditor) {
    row_->setContentsMargins({});
    launch_.setRecord(
        std::make_shared<LaunchRecord>(LaunchSetup{.config = {{2, 2}, {4, 4}}, .data = Dim3{7, 8}}));
    launch_.setColouring(Colouring::Block);
    plateView_->setViewport(tilePlateSize, heat::wholePlate(tilePlateSize));
    plateView_->setMarks({.showBlocks = true});
    code_->setEditable(false);
    code_->setCenterOnScroll(true);
    code_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    code_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    followTheme(this, [this](const Theme& t) {
        code_->setFont(sizedFont(t.font(TextRole::CodeSmall), t.px(11), t));
        row_->setSpacing(t.px(10));
    });
    addTile(Tile::Launch, new GridView(launch_), tr("Launch a grid"), tr("Which thread gets what?"));
    addTile(Tile::Heat, plateView_, tr("Watch heat flow"), tr("A real kernel, running live."));
    addTile(Tile::TiledProduct, makePictureView(trace::View::Data, product_), tr("Multiply in tiles"),
            tr("See an algorithm at work."));
    addTile(Tile::OwnCode, code_, tr("Open my code"), tr("Step it, and find its bugs."));
    connect(&timer_, &QTimer::timeout, this, &StartTiles::moveOn);
    connect(&product_, &StepSelection::changed, this, &StartTiles::followLine);
}

StartTiles::~StartTiles() {
    // The pictures look at the members, so they must go first.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void StartTiles::addTile(Tile tile, QWidget* picture, const QString& title, const QString& detail) {
    QPushButton* button = makeButton({});
    button->setObjectName(QString("start %1").arg(static_cast<int>(tile)));
    button->setAccessibleName(title);
    button->setAccessibleDescription(detail);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    auto* column = new QVBoxLayout(button);
    column->setSpacing(2);
    picture->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    column->addWidget(picture, 1);
    for (Label* label :
         {new Label(title, TextRole::Statement), new Label(detail, TextRole::Caption, &Theme::muted)}) {
        label->setWordWrap(true);
        column->addWidget(label);
    }
    for (QWidget* part : button->findChildren<QWidget*>()) {
        part->installEventFilter(this);
        part->setFocusPolicy(Qt::NoFocus);
        part->setCursor(Qt::PointingHandCursor);
    }
    connect(button, &QPushButton::clicked, this, [this, tile] { emit chosen(tile); });
    row_->addWidget(button, 1);
}

bool StartTiles::eventFilter(QObject* /*part*/, QEvent* event) {
    // A picture leaves the mouse to the button that it lies on.
    if (event->isPointerEvent()) event->ignore();
    return event->isPointerEvent();
}

void StartTiles::resizeEvent(QResizeEvent* /*event*/) {
    setFixedHeight(std::min(width() / 4 + theme().px(30), window()->height() * 45 / 100));
}

void StartTiles::showEvent(QShowEvent* /*event*/) {
    if (!plate_) {
        warmPlate(600);
        runProduct();
    }
    timer_.start(tickMs);
}

void StartTiles::hideEvent(QHideEvent* /*event*/) {
    timer_.stop();
}

void StartTiles::runProduct() {
    engine::Setup setup{.code = engine::exampleCode("matmul").value(), .launch = {.title = "Tiles of 4"}};
    code_->setPlainText(QString::fromStdString(setup.source().text));
    running_.start(
        [setup](const JobContext& job) { return engine::makeRun(setup, {.stop = job.stop}).trace; },
        [this](const std::shared_ptr<const trace::Trace>& recorded) {
            const auto overview = recorded ? trace::overviewOf(trace::Cursor(recorded)) : std::nullopt;
            if (!overview) return;
            product_.setUnit(overview->unit);
            product_.setTrace(recorded, false);
            product_.selectThread(overview->thread);
            product_.moveTo(overview->cursor);
        });
}

void StartTiles::followLine() {
    QList<LineMark> marks;
    for (const emulator::LineId line : product_.use().lines)
        marks << LineMark{product_.trace()->lines[line].line, LineMark::Kind::Current};
    code_->setMarks(marks);
    if (!marks.isEmpty()) code_->showLine(marks.front().line);
}

void StartTiles::warmPlate(std::uint64_t steps) {
    if (ticks_ % ticksUntilPlateRestarts == 0)
        plate_ = heat::makeSimdSolver(heat::furnish(heat::Room::Stove, tilePlateSize), heat::defaultRate, 1);
    const heat::SampleGrid grid{{}, 1, tilePlateSize, tilePlateSize};
    auto values = plate_->advance(steps).and_then([&] { return plate_->sample(grid); });
    if (!values) return;
    plateView_->setPicture({grid, {}, std::make_shared<const std::vector<float>>(std::move(*values))});
    plateView_->present();
}

void StartTiles::moveOn() {
    // Reduced motion stops the text cursor from blinking, and these pictures with it.
    if (QApplication::cursorFlashTime() == 0 || visibleRegion().isEmpty()) return;
    ++ticks_;
    warmPlate(10);
    if (ticks_ % ticksForAThread == 0)
        launch_.select(launch_.mapping().threadAt(ticks_ / ticksForAThread % launch_.mapping().threads()));
    if (ticks_ % ticksForAPhase != 0 || product_.trace() == nullptr) return;
    trace::Cursor cursor = product_.cursor();
    cursor.seek(product_.unit(), cursor.number(product_.unit()) % (cursor.count(product_.unit()) - 1) + 1);
    product_.moveTo(cursor);
}

}  // namespace warpglass::course
