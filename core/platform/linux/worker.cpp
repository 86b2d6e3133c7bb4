#include "core/platform/worker.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

namespace warpglass::platform {

struct Worker::State {
    using Clock = std::chrono::steady_clock;

    std::mutex mutex;
    std::condition_variable changed;
    std::deque<Task> waiting;
    Task whenIdle;
    Clock::time_point idleUntil;
    bool isUnderWay = false, isEnding = false;
    std::thread thread;  ///< It starts with the first task.

    void wake() {
        if (!thread.joinable() && !isEnding) thread = std::thread([this] { serve(); });
        changed.notify_all();
    }

    void serve() {
        std::unique_lock lock(mutex);
        while (!waiting.empty() || !isEnding) {
            if (!waiting.empty())
                runNext(lock);
            else if (!whenIdle)
                changed.wait(lock);
            else if (Clock::now() < idleUntil)
                changed.wait_until(lock, idleUntil);
            else
                waiting.push_back(std::exchange(whenIdle, {}));
        }
    }

    void runNext(std::unique_lock<std::mutex>& lock) {
        Task task = std::move(waiting.front());
        waiting.pop_front();
        isUnderWay = true;
        lock.unlock();
        std::exchange(task, {})();
        lock.lock();
        isUnderWay = false;
        changed.notify_all();
    }
};

Worker::Worker() : state_(std::make_shared<State>()) {}

Worker::~Worker() {
    {
        const std::scoped_lock lock(state_->mutex);
        state_->isEnding = true;
        state_->changed.notify_all();
    }
    if (state_->thread.joinable()) state_->thread.join();
}

void Worker::post(Task task) {
    const std::scoped_lock lock(state_->mutex);
    state_->whenIdle = {};
    state_->waiting.push_back(std::move(task));
    state_->wake();
}

void Worker::postIfIdleFor(Seconds delay, Task task) {
    const std::scoped_lock lock(state_->mutex);
    if (!state_->waiting.empty()) return;
    state_->whenIdle = std::move(task);
    state_->idleUntil = State::Clock::now() + std::chrono::duration_cast<State::Clock::duration>(delay);
    state_->wake();
}

bool Worker::finishWithin(Seconds patience) {
    std::unique_lock lock(state_->mutex);
    return state_->changed.wait_for(lock, patience,
                                    [this] { return state_->waiting.empty() && !state_->isUnderWay; });
}

void letOthersRun() {}

bool waitForOthers() {
    return false;
}

}  // namespace warpglass::platform
