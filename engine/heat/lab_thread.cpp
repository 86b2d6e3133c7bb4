#include "engine/heat/lab_thread.hpp"

#include <algorithm>
#include <utility>

#include "core/platform/this_process.hpp"

namespace warpglass::heat {
namespace {

constexpr double framePeriod = 0.015;

}  // namespace

LabThread::LabThread(std::function<void()> frameReady) : frameReady_(std::move(frameReady)) {}

void LabThread::adjust(const LabControls& controls) {
    const std::scoped_lock lock(mutex_);
    controls_ = controls;
    worker_.post([this] { takeTurn(); });
}

void LabThread::post(Order order) {
    const std::scoped_lock lock(mutex_);
    orders_.push_back({std::move(order)});
    worker_.post([this] { takeTurn(); });
}

void LabThread::giveWay() {
    post([](Lab&) { platform::lowerThreadPriority(); });
}

std::uint64_t LabThread::postRun(Order order, bool fromScratch) {
    const std::scoped_lock lock(mutex_);
    while (fromScratch && !orders_.empty() && orders_.back().run != 0) orders_.pop_back();
    if (fromScratch) std::exchange(wanted_, {}).request_stop();
    orders_.push_back({std::move(order), ++runs_, wanted_.get_token()});
    worker_.post([this] { takeTurn(); });
    return runs_;
}

std::optional<LabFrame> LabThread::takeFrame() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(frame_, std::nullopt);
}

void LabThread::offer(LabFrame frame) {
    std::optional<LabFrame> untaken = std::move(frame);
    {
        const std::scoped_lock lock(mutex_);
        frame_.swap(untaken);
    }
    if (!untaken) frameReady_();
}

void LabThread::takeTurn() {
    std::unique_lock lock(mutex_);
    const std::optional<LabControls> controls = std::exchange(controls_, std::nullopt);
    const std::deque<Waiting> orders = std::exchange(orders_, {});
    lock.unlock();

    const bool wasRunning = lab_.isRunning();
    const std::uint64_t runBefore = run_;
    if (controls) lab_.adjust(*controls);
    for (const Waiting& waiting : orders) {
        if (waiting.run != 0) lab_.giveUpOn(waiting.unwanted);
        waiting.order(lab_);
        run_ = std::max(run_, waiting.run);
    }
    bool changed = controls || !orders.empty();
    if (!wasRunning || run_ != runBefore) {
        sinceTick_.restart();
    } else if (const double elapsed = sinceTick_.seconds(); lab_.isRunning() && elapsed >= framePeriod) {
        sinceTick_.restart();
        changed |= lab_.tick(elapsed, framePeriod);
    }
    if (changed) {
        LabFrame frame = lab_.frame();
        frame.run = run_;
        offer(std::move(frame));
    }
    if (lab_.isRunning())
        worker_.postIfIdleFor(platform::Worker::Seconds(framePeriod - sinceTick_.seconds()),
                              [this] { takeTurn(); });
}

}  // namespace warpglass::heat
