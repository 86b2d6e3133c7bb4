#include "app/heat/lab.hpp"

#include <algorithm>
#include <new>

#include "app/heat/plate_files.hpp"
#include "core/base/say.hpp"

namespace warpglass::heat {
namespace {

/// Controls can be a moment older or newer than the plate, and so be meant for another size.
LabControls confinedTo(int size, LabControls controls) {
    const auto confine = [&](std::optional<Cell>& cell) {
        if (cell && (cell->column >= size || cell->row >= size)) cell.reset();
    };
    confine(controls.selected);
    std::ranges::for_each(controls.probes, confine);
    controls.view = zoomed(controls.view, 1, 0, 0, size);
    return controls;
}

}  // namespace

void Lab::start(const std::function<Result<Plate>()>& makePlate, const std::vector<Entrant>& entrants) {
    racers_.clear();
    problem_.reset();
    stepsOwed_ = 0;
    goal_ = 0;
    try {
        Result<Plate> plate = makePlate();
        if (!plate) {
            problem_ = plate.error();
            return;
        }
        size_ = plate->size;
        for (std::size_t i = 0; i + 1 < entrants.size(); ++i) addRacer(*plate, entrants[i]);
        addRacer(std::move(*plate), entrants.back());
    } catch (const std::bad_alloc&) {
        racers_.clear();
        problem_ = Error{say("There is not enough memory for this plate."), say("Choose a smaller N.")};
    }
}

void Lab::addRacer(Plate plate, Entrant entrant) {
    entrant.emulation.unwanted = unwanted_;
    racers_.emplace_back(std::move(plate), entrant, confinedTo(size_, controls_));
}

void Lab::resume(const std::vector<Snapshot>& snapshots, const std::vector<Entrant>& entrants) {
    start([&]() -> Result<Plate> { return snapshots.front().plate; }, {entrants.front()});
    if (racers_.empty()) return;
    for (std::size_t i = 0; i < entrants.size(); ++i) {
        if (i > 0) addRacer(snapshots[i].plate, entrants[i]);
        racers_[i].resume(snapshots[i].readings);
    }
}

void Lab::changeSolver(const Entrant& entrant) {
    if (racers_.empty()) return;
    Racer predecessor = std::move(racers_.front());
    start([&] { return predecessor.retire(); }, {entrant});
    if (!racers_.empty()) racers_.front().succeed(predecessor);
}

void Lab::adjust(const LabControls& controls) {
    controls_ = controls;
    for (Racer& racer : racers_) racer.adjust(confinedTo(size_, controls));
}

void Lab::paint(const Stroke& stroke) {
    for (Racer& racer : racers_) racer.paint(stroke);
}

void Lab::record(std::optional<Recording> recording) {
    recording_ = std::move(recording);
    recordingProblem_.reset();
    framesRecorded_ = 0;
}

bool Lab::isRunning() const {
    return isCatchingUp() || (controls_.running && std::ranges::any_of(racers_, &Racer::canAdvance));
}

bool Lab::isEmulating() const {
    return std::ranges::any_of(racers_, &Racer::isEmulated);
}

bool Lab::isCatchingUp() const {
    return std::ranges::any_of(racers_, [this](const Racer& racer) { return isBehind(racer); });
}

void Lab::catchUp(double budget) {
    // Few frames are shown on the way, so the probes are read in between, or their plot would be a straight
    // line.
    constexpr std::uint64_t readings = 100;
    for (const Stopwatch clock; isCatchingUp() && clock.seconds() < budget;)
        for (Racer& racer : racers_) {
            if (!isBehind(racer)) continue;
            const std::uint64_t batch = racer.smallestBatch();
            const std::uint64_t part = std::min(racer.stepsFitting(budget), 1 + racer.steps() / readings);
            advance(racer, std::min(goal_ - racer.steps(), std::max(batch, part / batch * batch)));
            racer.noteProbes();
        }
    if (!isCatchingUp()) goal_ = 0;
}

bool Lab::tick(double elapsed, double budget) {
    if (isCatchingUp()) {
        catchUp(budget);
        return true;
    }
    std::vector<Racer*> active;
    for (Racer& racer : racers_)
        if (racer.canAdvance()) active.push_back(&racer);
    if (active.empty()) return false;

    if (controls_.byClock && racers_.size() > 1) {
        // Whoever has had less time goes next, so both clocks stay level to within one turn.
        for (const Stopwatch clock; clock.seconds() < 0.8 * budget;) {
            Racer& behind = **std::ranges::min_element(active, {}, &Racer::seconds);
            if (!behind.canAdvance()) break;
            advance(behind, behind.stepsFitting(budget / 4));
        }
        return true;
    }

    std::uint64_t count = UINT64_MAX;
    for (const Racer* racer : active)
        count = std::min(count, racer->stepsFitting(budget / static_cast<double>(active.size())));
    const std::uint64_t batch = smallestBatch();
    count = std::max(batch, count / batch * batch);
    if (controls_.stepsPerSecond > 0) {
        // What the solver cannot keep up with is forgiven, or it would rush later.
        stepsOwed_ =
            std::min(stepsOwed_ + elapsed * controls_.stepsPerSecond, static_cast<double>(2 * count));
        count = std::min(count, static_cast<std::uint64_t>(stepsOwed_) / batch * batch);
        stepsOwed_ -= static_cast<double>(count);
    }
    for (Racer* racer : active) advance(*racer, count);
    return count > 0;
}

void Lab::stepOnce() {
    for (Racer& racer : racers_) advance(racer, smallestBatch());
}

std::uint64_t Lab::smallestBatch() const {
    std::uint64_t batch = 1;
    for (const Racer& racer : racers_) batch = std::max(batch, racer.smallestBatch());
    return batch;
}

void Lab::advance(Racer& racer, std::uint64_t count) {
    if (!recording_ || &racer != &racers_.front()) return racer.advance(count);
    // Saving is slow, so it must not hold up the page for more than a moment.
    for (const Stopwatch clock; count > 0 && recording_ && racer.canAdvance();) {
        const std::uint64_t part = std::min(count, recording_->every - racer.steps() % recording_->every);
        racer.advance(part);
        count -= part;
        if (racer.steps() % recording_->every == 0) saveFrame(racer);
        if (racers_.size() == 1 && clock.seconds() > 0.05) return;
    }
    racer.advance(count);
}

void Lab::saveFrame(Racer& racer) {
    const std::string path = numberedPath(recording_->path, racer.steps());
    const Result<void> saved =
        racer.plate().and_then([&](const Plate& plate) { return savePlate(plate, path); });
    if (saved) {
        ++framesRecorded_;
    } else {
        recordingProblem_ = saved.error();
        recording_.reset();
    }
}

LabFrame Lab::frame() {
    LabFrame frame{.problem = problem_,
                   .catchingUp = isCatchingUp(),
                   .framesRecorded = framesRecorded_,
                   .recordingProblem = recordingProblem_};
    for (Racer& racer : racers_) frame.racers.push_back(racer.frame());
    return frame;
}

Result<Plate> Lab::plate(std::size_t racer) {
    if (racer >= racers_.size()) return fail(say("There is no plate yet."));
    return racers_[racer].plate();
}

std::vector<Standing> Lab::standings() {
    std::vector<Standing> all;
    for (Racer& racer : racers_) {
        Result<Plate> plate = racer.plate();
        if (!plate) return {};
        RacerFrame frame = racer.frame();
        const std::uint64_t goal = frame.problem     ? racer.steps() + racer.smallestBatch()
                                   : isBehind(racer) ? goal_
                                                     : 0;
        all.push_back({std::move(frame), std::move(*plate), goal});
    }
    return all;
}

}  // namespace warpglass::heat
