#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "app/heat/lab.hpp"

namespace warpglass::heat {

/// Runs a Lab off the GUI thread, and offers a frame after every change, about 65 times a second while it
/// runs.
class LabThread {
public:
    using Job = std::function<void(Lab&)>;

    /// `frameReady` is called on the lab's thread, and not again until takeFrame() has been.
    explicit LabThread(std::function<void()> frameReady);
    ~LabThread() { wanted_.request_stop(); }

    /// Lowers the priority of solving, so that it does not starve an OpenGL that draws on the CPU.
    void giveWay();
    void adjust(const LabControls& controls);
    void post(Job job);
    /// Posts a job that makes new solvers, and gives the number that LabFrame::run has from then on.
    /// With `fromScratch`, such jobs that are still waiting are dropped, and the launch in hand is given up.
    std::uint64_t postRun(Job job, bool fromScratch);

    /// The racers once the jobs so far are done. If a long emulated launch holds those up, the racers as they
    /// stood before it, which is what the screen shows.
    std::vector<Standing> standings();
    /// The newest frame; older ones that were never taken are gone.
    std::optional<LabFrame> takeFrame();

private:
    struct Waiting {
        Job job;
        std::uint64_t run = 0;     ///< 0 if it leaves the solvers in place.
        std::stop_token unwanted;  ///< Of the solvers that it makes.
    };

    void work(const std::stop_token& stop);
    bool tick(Lab& lab, std::uint64_t run, double elapsed);
    void offer(LabFrame frame);

    std::function<void()> frameReady_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<Waiting> jobs_;
    std::optional<LabControls> controls_;
    std::optional<LabFrame> frame_;
    std::optional<std::vector<Standing>> beforeLaunch_;  ///< Only while an emulated one runs.
    std::uint64_t runs_ = 0, firstWantedRun_ = 0;
    std::stop_source wanted_;  ///< One for each start from scratch.
    std::jthread thread_;      // Last, so that it ends first.
};

}  // namespace warpglass::heat
