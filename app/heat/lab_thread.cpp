#include "app/heat/lab_thread.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include "core/platform/this_process.hpp"

namespace warpglass::heat {
namespace {

constexpr double framePeriod = 0.015;

}  // namespace

LabThread::LabThread(std::function<void()> frameReady)
    : frameReady_(std::move(frameReady)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void LabThread::adjust(const LabControls& controls) {
    const std::scoped_lock lock(mutex_);
    controls_ = controls;
    wake_.notify_one();
}

void LabThread::post(Job job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back({std::move(job)});
    wake_.notify_one();
}

void LabThread::giveWay() {
    post([](Lab&) { platform::lowerThreadPriority(); });
}

std::vector<Standing> LabThread::standings() {
    constexpr std::chrono::milliseconds patience(300);
    const auto promise = std::make_shared<std::promise<std::vector<Standing>>>();
    std::future<std::vector<Standing>> answer = promise->get_future();
    post([promise](Lab& lab) { promise->set_value(lab.standings()); });
    while (answer.wait_for(patience) == std::future_status::timeout)
        if (const std::scoped_lock lock(mutex_); beforeLaunch_) return *beforeLaunch_;
    return answer.get();
}

std::uint64_t LabThread::postRun(Job job, bool fromScratch) {
    const std::scoped_lock lock(mutex_);
    while (fromScratch && !jobs_.empty() && jobs_.back().run != 0) jobs_.pop_back();
    if (fromScratch) {
        std::exchange(wanted_, {}).request_stop();
        firstWantedRun_ = runs_ + 1;
        beforeLaunch_.reset();
    }
    jobs_.push_back({std::move(job), ++runs_, wanted_.get_token()});
    wake_.notify_one();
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

bool LabThread::tick(Lab& lab, std::uint64_t run, double elapsed) {
    if (lab.isEmulating()) {
        std::vector<Standing> before = lab.standings();
        if (const std::scoped_lock lock(mutex_); run >= firstWantedRun_) beforeLaunch_ = std::move(before);
    }
    const bool hasStepped = lab.tick(elapsed, framePeriod);
    const std::scoped_lock lock(mutex_);
    beforeLaunch_.reset();
    return hasStepped;
}

void LabThread::work(const std::stop_token& stop) {
    Lab lab;
    std::uint64_t run = 0;
    Stopwatch sinceTick;
    while (!stop.stop_requested()) {
        const bool wasRunning = lab.isRunning();
        std::unique_lock lock(mutex_);
        const auto hasWork = [&] { return controls_ || !jobs_.empty(); };
        if (wasRunning)
            wake_.wait_for(lock, stop, std::chrono::duration<double>(framePeriod - sinceTick.seconds()),
                           hasWork);
        else
            wake_.wait(lock, stop, hasWork);
        const std::optional<LabControls> controls = std::exchange(controls_, std::nullopt);
        const std::deque<Waiting> jobs = std::exchange(jobs_, {});
        lock.unlock();

        if (controls) lab.adjust(*controls);
        const std::uint64_t runBefore = run;
        for (const Waiting& waiting : jobs) {
            if (waiting.run != 0) lab.giveUpOn(waiting.unwanted);
            waiting.job(lab);
            run = std::max(run, waiting.run);
        }
        bool changed = controls || !jobs.empty();
        if (!wasRunning || run != runBefore) {
            sinceTick.restart();
        } else if (const double elapsed = sinceTick.seconds(); lab.isRunning() && elapsed >= framePeriod) {
            sinceTick.restart();
            changed |= tick(lab, run, elapsed);
        }
        if (!changed) continue;
        LabFrame frame = lab.frame();
        frame.run = run;
        offer(std::move(frame));
    }
}

}  // namespace warpglass::heat
