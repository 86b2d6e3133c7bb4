#pragma once

#include <deque>
#include <future>
#include <mutex>
#include <stop_token>

#include "core/heat/stopwatch.hpp"
#include "core/platform/worker.hpp"
#include "engine/heat/lab.hpp"

namespace warpglass::heat {

/// Runs a Lab off the GUI thread, and offers a frame after every change, about 65 times a second while it
/// runs.
class LabThread {
public:
    using Order = std::function<void(Lab&)>;

    /// `frameReady` is called on the lab's thread, and not again until takeFrame() has been.
    explicit LabThread(std::function<void()> frameReady);
    ~LabThread() { wanted_.request_stop(); }

    /// Lowers the priority of solving, so that it does not starve an OpenGL that draws on the CPU.
    void giveWay();
    void adjust(const LabControls& controls);
    void post(Order order);
    /// Posts an order that makes new solvers, and gives the number that LabFrame::run has from then on.
    /// With `fromScratch`, such orders that are still waiting are dropped, and the launch in hand is given
    /// up.
    std::uint64_t postRun(Order order, bool fromScratch);

    /// Does `question` on the lab's thread, after all that has been posted so far. It gives a function that
    /// waits for the answer. Do not call that on the GUI thread, since one emulated launch can take seconds.
    template <class Question>
    auto ask(const Question& question) {
        const auto task =
            std::make_shared<std::packaged_task<std::invoke_result_t<Question, Lab&>(Lab&)>>(question);
        post([task](Lab& lab) { (*task)(lab); });
        return [answer = task->get_future().share()] { return platform::resultOf(answer); };
    }

    /// The newest frame; older ones that were never taken are gone.
    std::optional<LabFrame> takeFrame();

private:
    struct Waiting {
        Order order;
        std::uint64_t run = 0;     ///< 0 if it leaves the solvers in place.
        std::stop_token unwanted;  ///< Of the solvers that it makes.
    };

    void takeTurn();
    void offer(LabFrame frame);

    std::function<void()> frameReady_;
    std::mutex mutex_;
    std::deque<Waiting> orders_;
    std::optional<LabControls> controls_;
    std::optional<LabFrame> frame_;
    std::uint64_t runs_ = 0;
    std::stop_source wanted_;  ///< One for each start from scratch.

    // Only the worker touches these.
    Lab lab_;
    std::uint64_t run_ = 0;
    Stopwatch sinceTick_;
    platform::Worker worker_;  // Last, so that it ends first.
};

}  // namespace warpglass::heat
