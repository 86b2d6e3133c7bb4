// Work that goes on beside the window. A desktop gives it threads. A browser has one thread for everything,
// so there the tasks and the window take turns.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>

namespace warpglass::platform {

/// Does one task at a time, in the order in which they were posted.
class Worker {
public:
    using Task = std::function<void()>;
    using Seconds = std::chrono::duration<double>;

    Worker();
    /// Waits for what has been posted. A browser cannot wait for a task that is under way, and unwinds it.
    ~Worker();

    void post(Task task);
    /// Does `task` after the delay, unless another one is posted first, or the worker ends.
    void postIfIdleFor(Seconds delay, Task task);
    /// Waits this long at most for all that has been posted, and says whether it is done.
    bool finishWithin(Seconds patience);
    void finish() { finishWithin(std::chrono::hours(24)); }

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// Long work calls this often, and holds no lock meanwhile. Where tasks take turns, it may pause the caller.
void letOthersRun();

/// Where tasks take turns, it lets the others have one, and returns true. Where it returns false, the caller
/// may block.
bool waitForOthers();

/// The result of another worker's task.
template <class T>
T resultOf(const std::shared_future<T>& future) {
    while (future.wait_for(std::chrono::seconds(0)) != std::future_status::ready && waitForOthers()) {
    }
    return future.get();
}

}  // namespace warpglass::platform
