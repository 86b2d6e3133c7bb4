#include "app/pages/heat/heat_session.hpp"

#include <algorithm>
#include <cmath>

namespace warpglass::heat {
namespace {

enum class Consequence { None, NewSolver, Restart, NewPlate };

Consequence consequenceOf(const HeatSettings& before, const HeatSettings& next) {
    if (next.size != before.size || next.room != before.room || next.loaded != before.loaded)
        return Consequence::NewPlate;
    const auto hasBlocks = [](SolverOption option) {
        return option.hasKernel() || option.method == Method::Relaxed;
    };
    const bool usesBlock = hasBlocks(next.solver) || (next.rival && hasBlocks(*next.rival));
    const bool newSolver = next.solver != before.solver || (usesBlock && next.block != before.block) ||
                           next.relaxation != before.relaxation;
    // Races, sweep counts and broken kernels mean something only from the start.
    if (next.rival != before.rival || next.racesByClock() != before.racesByClock() ||
        next.emulation != before.emulation ||
        (next.error == ErrorBaseline::Cpu && before.error != ErrorBaseline::Cpu && !next.emulation.edit) ||
        (newSolver && (next.rival || next.steady() || before.steady() || next.emulation.edit)))
        return Consequence::Restart;
    return newSolver ? Consequence::NewSolver : Consequence::None;
}

/// Takes away a probe within `reach` of the cell; otherwise puts one there, moving the last if all are in
/// use.
void toggleProbe(Probes& probes, Cell cell, double reach) {
    const auto near = std::ranges::find_if(probes, [&](const std::optional<Cell>& probe) {
        return probe && std::hypot(probe->column - cell.column, probe->row - cell.row) <= reach;
    });
    if (near != probes.end()) return near->reset();
    const auto unused = std::ranges::find(probes, std::optional<Cell>());
    (unused != probes.end() ? *unused : probes.back()) = cell;
}

}  // namespace

HeatSession::HeatSession(bool hasGpu)
    : hasGpu_(hasGpu), settings_{.solver = {fastestMethod(hasGpu)}}, lab_([this] {
          QMetaObject::invokeMethod(this, &HeatSession::takeFrame, Qt::QueuedConnection);
      }) {}

void HeatSession::setDisplay(const Display& display) {
    display_ = display;
    sendControls();
    if (run_ == 0) restart();
}

void HeatSession::change(const std::function<void(HeatSettings&)>& edit) {
    HeatSettings next = settings_;
    edit(next);
    apply(std::move(next));
}

void HeatSession::apply(HeatSettings next) {
    const QString notice = reconcile(settings_, next, hasGpu_);
    const HeatSettings before = std::exchange(settings_, std::move(next));
    const Consequence consequence = consequenceOf(before, settings_);
    sendControls();
    if (settings_.playing != before.playing) lab_.post([](Lab& lab) { lab.runTo(0); });

    if (consequence == Consequence::NewPlate) strokes_.clear();
    if (consequence == Consequence::NewSolver && frame() != nullptr && !frame_.solvers.empty())
        run_ = lab_.postRun(
            [setup = solverSetupsOf(settings_, hasGpu_).front()](Lab& lab) { lab.changeSolver(setup); },
            false);
    else if (consequence != Consequence::None)
        restart();
    emit settingsChanged();
    if (!notice.isEmpty() || consequence != Consequence::None) emit told(notice);
}

void HeatSession::restart() {
    if (display_.isVisible || run_ != 0)
        startAt(0);  // Otherwise setDisplay() does it, once the saved state is in.
}

void HeatSession::startAt(std::uint64_t step) {
    const auto makePlate = [loaded = settings_.loaded, room = settings_.room, size = settings_.size,
                            strokes = strokes_]() -> Result<Plate> {
        if (const auto fits = checkPlateSize(size); !fits) return fail(fits.error());
        Plate plate = loaded ? *loaded : furnish(room, size);
        for (const Stroke& stroke : strokes) paint(plate, stroke);
        return plate;
    };
    run_ = lab_.postRun(
        [makePlate, step, setups = solverSetupsOf(settings_, hasGpu_)](Lab& lab) {
            lab.start(makePlate, setups);
            lab.runTo(step);
        },
        true);
    emit restarted();
}

void HeatSession::stepOnce() {
    change([](HeatSettings& next) { next.playing = false; });
    lab_.post([](Lab& lab) {
        lab.runTo(0);
        lab.stepOnce();
    });
}

void HeatSession::sendControls() {
    lab_.adjust({.running = settings_.playing && display_.isVisible,
                 .stepsPerSecond = settings_.stepsPerSecond,
                 .byClock = settings_.racesByClock(),
                 .rate = settings_.rate,
                 .tolerance = settings_.tolerance,
                 .checkEvery = settings_.checkEvery,
                 .view = settings_.view,
                 .pixels = display_.pixels,
                 .keepOnDevice = display_.hasInterop,
                 .error = settings_.error,
                 .probes = settings_.probes,
                 .selected = settings_.selected});
}

void HeatSession::useTool(Cell from, Cell to, bool isFirst) {
    const double reach = settings_.view.span / 50;
    if (settings_.tool == Tool::Pick) return change([&](HeatSettings& next) { next.selected = to; });
    if (settings_.tool == Tool::Probe) {
        if (isFirst) change([&](HeatSettings& next) { toggleProbe(next.probes, to, reach); });
        return;
    }
    if (!isFirst && from == to) return;
    const Brush brush = settings_.tool == Tool::Heater   ? Brush::Heater
                        : settings_.tool == Tool::Cooler ? Brush::Cooler
                                                         : Brush::Eraser;
    strokes_.push_back({from, to, static_cast<float>(brush == Brush::Eraser ? 2 * reach : reach), brush});
    lab_.post([stroke = strokes_.back()](Lab& lab) { lab.paint(stroke); });
}

void HeatSession::zoom(double factor) {
    change([&](HeatSettings& next) {
        const Viewport view = next.view;
        // Towards the picked cell, if it is in view.
        const auto share = [&](double at, double edge) {
            return std::clamp((at + 0.5 - edge) / view.span, 0.0, 1.0);
        };
        next.view = next.selected ? zoomed(view, factor, share(next.selected->column, view.left),
                                           share(next.selected->row, view.top), next.size)
                                  : zoomed(view, factor, 0.5, 0.5, next.size);
    });
}

void HeatSession::takeOffer(Offer offer) {
    switch (offer) {
        case Offer::None:
        case Offer::SavePicture:
        case Offer::RecordSeries:
        case Offer::Original: return;
        case Offer::PickCell: return change([](HeatSettings& next) { next.tool = Tool::Pick; });
        case Offer::StepThread: return stepThroughThread();
        case Offer::StableRate: change([](HeatSettings& next) { next.rate = defaultRate; }); [[fallthrough]];
        case Offer::StartAgain: return restart();
        case Offer::UseCooperative:
            return change([](HeatSettings& next) { next.solver = {Method::Cooperative}; });
        case Offer::ShowDeadlock:
            return change([](HeatSettings& next) {
                next.solver = {Method::HandMadeBarrier};
                next.rival.reset();
                next.size = largestEmulatedPlate;
                next.block = {16, 16};
                next.emulation.riskDeadlock = next.playing = next.showBlocks = true;
            });
        case Offer::HotWall:
            change([](HeatSettings& next) {
                next.room = Room::HotWall;
                next.loaded.reset();
            });
            return restart({});
    }
}

void HeatSession::restart(std::vector<Stroke> strokes) {
    strokes_ = std::move(strokes);
    restart();
}

void HeatSession::open(const std::shared_ptr<const HeatScene>& scene) {
    settings_ = scene->settings;
    strokes_ = scene->strokes;
    sendControls();
    const std::vector<SolverSetup> setups = solverSetupsOf(settings_, hasGpu_);
    if (scene->snapshots.size() < setups.size())
        startAt(scene->step);
    else
        run_ = lab_.postRun(
            [scene, setups](Lab& lab) {
                lab.resume(scene->snapshots, setups);
                lab.runTo(scene->step);
            },
            true);
    emit settingsChanged();
    emit told({});
}

void HeatSession::goToStep(std::uint64_t step) {
    if (frame() == nullptr || frame_.solvers.empty() || frame_.solvers.front().now().step > step)
        return startAt(step);
    run_ = lab_.postRun([step](Lab& lab) { lab.runTo(step); }, false);
}

Deferred<std::vector<SolverState>> HeatSession::prepareSolverStates() const {
    return lab_.ask([](Lab& lab) { return lab.solverStates(); });
}

void HeatSession::takeFrame() {
    std::optional<LabFrame> taken = lab_.takeFrame();
    if (!taken || taken->run != run_ || run_ == 0) return;
    const bool isFirst = frame() == nullptr;
    frame_ = std::move(*taken);
    emit frameArrived(isFirst);
    if (!isRecording_ || !frame_.recordingProblem) return;
    stopRecording();
    emit told(QString::fromStdString(frame_.recordingProblem->text()), true);
}

}  // namespace warpglass::heat
