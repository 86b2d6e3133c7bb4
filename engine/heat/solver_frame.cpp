#include <algorithm>
#include <cmath>

#include "core/heat/exact_solution.hpp"
#include "engine/heat/live_solver.hpp"
#include "kernels/heat/gpu_solver.hpp"

namespace warpglass::heat {

SolverFrame LiveSolver::frame() {
    constexpr double shortestLap = 0.4;
    if (steps_ > lapSteps_ && lap_.seconds() >= shortestLap) {
        lapRate_ = static_cast<double>(steps_ - std::exchange(lapSteps_, steps_)) / lap_.seconds();
        lap_.restart();
    }
    SolverFrame frame{
        .choice = choice_,
        .shape = solver_->shape(),
        .picture = {samplesFor(controls_.view, controls_.pixels, size_), scale_},
        .lastChange = lastChange_,
        .stepsPerSecond = canAdvance() ? lapRate_ : 0,
        .verdict = verdict_,
        .smallestChange = test_ ? test_->smallestChange() : 0,
        .estimatedError = test_ && verdict_ != Verdict::Continue ? test_->error() : std::nullopt,
        .checkCost = checkCost_};
    const Result<void> seen = readCells(frame).and_then([&] { return takePicture(frame); }).and_then([&] {
        return reviseForecast();
    });
    if (forecast_) frame.outlook = forecast_->outlook(controls_.rate);
    if (!seen && !problem_) problem_ = seen.error();
    if (history_.readings().empty()) history_.add({});
    frame.readings = history_.readings();
    frame.problem = problem_;
    if (const auto* emulated = dynamic_cast<const EmulatedSolver*>(solver_.get()))
        frame.findings = emulated->findings();
    return frame;
}

Result<void> LiveSolver::reviseForecast() {
    // A revision would make the brush stutter, so it waits for a pause in the painting.
    constexpr double pauseSeconds = 0.3;
    const bool isPainting = sincePainting_ && sincePainting_->seconds() < pauseSeconds;
    if (!forecast_ || !forecast_->wantsRevision() || isPainting || controls_.rate > largestStableRate)
        return {};
    return solver_->plate().map([this](const Plate& plate) { forecast_->revise(plate); });
}

void LiveSolver::noteProbes() {
    SolverFrame unseen;
    if (const auto seen = readCells(unseen); !seen) problem_ = seen.error();
}

/// The probes, the selected cell and the isolines' labels, all in one small copy.
Result<void> LiveSolver::readCells(SolverFrame& frame) {
    std::vector<Cell> cells = labelCells(frame.picture.grid);
    const std::size_t forLabels = cells.size();
    for (const std::optional<Cell>& probe : controls_.probes) cells.push_back(probe.value_or(Cell{}));
    constexpr int mostCellsAcrossCloseUp = 26;
    const SampleGrid& grid = frame.picture.grid;
    const std::size_t closeUpStart = cells.size();
    for (int index = 0;
         grid.stride == 1 && grid.columns <= mostCellsAcrossCloseUp && index < grid.columns * grid.rows;
         ++index)
        cells.push_back(grid.cell(index % grid.columns, index / grid.columns));
    cells.push_back(controls_.selected.value_or(Cell{}));
    return solver_->read(cells).map([&](const std::vector<float>& values) {
        frame.labels = placeLabels(frame.picture.grid, values, scale_);
        frame.overflowed = !std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
        Reading reading{steps_, seconds_};
        for (std::size_t i = 0; i < reading.probes.size(); ++i)
            if (controls_.probes[i]) reading.probes[i] = values[forLabels + i];
        history_.add(reading);
        frame.closeUp.assign(values.data() + closeUpStart, &values.back());
        if (controls_.selected) frame.selectedValue = values.back();
    });
}

Result<void> LiveSolver::takePicture(SolverFrame& frame) {
    Picture& picture = frame.picture;
    const bool compares = correctTwin_ || (controls_.error == ErrorBaseline::ExactSolution && standardWalls_);
    auto* onGpu = dynamic_cast<DeviceSolver*>(solver_.get());
    if (onGpu != nullptr && controls_.keepOnDevice && !compares)
        return freeDeviceBuffer().and_then([&](const std::shared_ptr<float>& buffer) {
            return onGpu->sampleOnDevice(picture.grid, buffer.get()).map([&] { picture.onDevice = buffer; });
        });
    return solver_->sample(picture.grid).and_then([&](std::vector<float> values) {
        picture.values = std::make_shared<const std::vector<float>>(std::move(values));
        return compares ? compare(frame) : Result<void>{};
    });
}

Result<void> LiveSolver::compare(SolverFrame& frame) {
    Picture& picture = frame.picture;
    const bool exact = controls_.error == ErrorBaseline::ExactSolution && standardWalls_;
    if (exact && exactGrid_ != picture.grid) exact_ = exactSteadyState(size_, exactGrid_ = picture.grid);
    Result<std::vector<float>> errors = exact ? exact_ : correctTwin_->sample(picture.grid);
    if (!errors) return fail(errors.error());

    Deviation deviation{exact ? ErrorBaseline::ExactSolution : ErrorBaseline::Cpu};
    double squares = 0;
    for (std::size_t i = 0; i < errors->size(); ++i) {
        const float value = (*picture.values)[i], right = (*errors)[i];
        const bool same = value == right || (std::isnan(value) && std::isnan(right));
        const float error = (*errors)[i] = same ? 0 : value - right;
        deviation.largest = std::max(deviation.largest, std::abs(error));
        squares += static_cast<double>(error) * error;
    }
    deviation.rms = static_cast<float>(std::sqrt(squares / static_cast<double>(errors->size())));
    frame.deviation = deviation;
    if (controls_.error != deviation.from) return {};

    const float reach = roundUpNicely(std::clamp(deviation.largest, 1e-4F, 1000.0F));
    picture.scale = {ColourScale::Kind::Difference, -reach, reach};
    picture.values = std::make_shared<const std::vector<float>>(std::move(*errors));
    frame.labels.clear();
    return {};
}

/// One that no frame on its way to the screen still holds.
Result<std::shared_ptr<float>> LiveSolver::freeDeviceBuffer() {
    for (const std::shared_ptr<float>& buffer : deviceBuffers_)
        if (buffer.use_count() == 1) return buffer;
    return gpu::allocateOnDevice<float>(std::size_t{mostSamplesAcross} * mostSamplesAcross)
        .map([&](gpu::DeviceArray<float> memory) {
            return deviceBuffers_.emplace_back(memory.release(), memory.get_deleter());
        });
}

}  // namespace warpglass::heat
