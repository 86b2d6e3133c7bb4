// Tasks take turns with the window on the page's one thread.
#include "core/platform/worker.hpp"

#include <algorithm>
#include <cstdio>
#include <deque>
#include <utility>
#include <vector>

#include "core/platform/browser_page.hpp"
#include "core/platform/web/script.hpp"

namespace warpglass::platform {
namespace {

using TurnClock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds turnLength{12};
constexpr std::size_t stackBytes = std::size_t{4} << 20;
constexpr double waitingMilliseconds = 2;

/// The tasks of one Worker.
struct TaskQueue : std::enable_shared_from_this<TaskQueue> {
    std::deque<Worker::Task> waiting;
    std::uint64_t posts = 0;
    bool isUnderWay = false, isGone = false;
    /// It stands for the window's own thread, which pauses only where it waits.
    bool isForeground = false;
};

/// Unwinds a task whose Worker has gone.
struct Abandoned {};

struct alignas(16) TaskStack {
    std::byte bytes[stackBytes];
};

std::vector<TaskQueue*> allQueues;
std::vector<std::unique_ptr<TaskStack>> spareStacks;
/// The queue whose task is running, if that can pause.
TaskQueue* pausable = nullptr;
TurnClock::time_point turnEnds;

void callLater(double milliseconds, std::function<void()> action) {
    using Action = std::function<void()>;
    webCallLater(
        milliseconds, [](void* context) { (*std::unique_ptr<Action>(static_cast<Action*>(context)))(); },
        new Action(std::move(action)));
}

void pauseFor(double milliseconds) {
    TaskQueue* const paused = std::exchange(pausable, nullptr);
    void* const stack = webStackPointer();
    webPause(milliseconds);
    webSetStackPointer(stack);
    pausable = paused;
    turnEnds = TurnClock::now() + turnLength;
    if (paused->isGone) throw Abandoned();
}

void runWaitingTasks(TaskQueue& queue) {
    while (!queue.waiting.empty()) {
        const Worker::Task task = std::move(queue.waiting.front());
        queue.waiting.pop_front();
        task();
    }
}

struct Run {
    std::shared_ptr<TaskQueue> queue;
    std::unique_ptr<TaskStack> stack;
};

[[gnu::noinline]] void runPausably(Run* started) {
    const std::unique_ptr<Run> run(started);
    try {
        runWaitingTasks(*run->queue);
    } catch (const Abandoned&) {
        run->queue->waiting.clear();
    }
    run->queue->isUnderWay = false;
    pausable = nullptr;
    spareStacks.push_back(std::move(run->stack));
}

/// It has no variables in memory, so nothing moves the stack pointer back after webLeaveStack().
void enterStack(void* run) {
    runPausably(static_cast<Run*>(run));
    webLeaveStack();
}

/// Runs the waiting tasks until they are done or one pauses. False if there are none, or one is under way.
bool start(TaskQueue& queue) {
    if (queue.isUnderWay || queue.waiting.empty()) return false;
    queue.isUnderWay = true;
    if (webCanPause() == 0) {
        runWaitingTasks(queue);
        queue.isUnderWay = false;
        return true;
    }
    if (spareStacks.empty()) spareStacks.emplace_back(new TaskStack);
    auto* run = new Run{queue.shared_from_this(), std::move(spareStacks.back())};
    spareStacks.pop_back();
    TaskQueue* const caller = std::exchange(pausable, &queue);
    turnEnds = TurnClock::now() + turnLength;
    webStartOnStack(enterStack, run, run->stack.get() + 1);
    pausable = caller;
    return true;
}

void addTask(TaskQueue& queue, Worker::Task task) {
    ++queue.posts;
    queue.waiting.push_back(std::move(task));
    if (!queue.isUnderWay && queue.waiting.size() == 1)
        callLater(0, [kept = queue.shared_from_this()] { start(*kept); });
}

}  // namespace

struct Worker::State : TaskQueue {};

Worker::Worker() : state_(std::make_shared<State>()) {
    allQueues.push_back(state_.get());
}

Worker::~Worker() {
    start(*state_);
    state_->isGone = true;
    std::erase(allQueues, state_.get());
}

void Worker::post(Task task) {
    addTask(*state_, std::move(task));
}

void Worker::postIfIdleFor(Seconds delay, Task task) {
    if (!state_->waiting.empty()) return;
    callLater(1000 * delay.count(), [state = state_, posts = ++state_->posts, task = std::move(task)] {
        if (state->isGone || state->posts != posts) return;
        state->waiting.push_back(task);
        start(*state);
    });
}

bool Worker::finishWithin(Seconds /*patience*/) {
    // A task that has paused goes on only once the caller has returned to the page, so waiting would not
    // help.
    start(*state_);
    return !state_->isUnderWay;
}

void letOthersRun() {
    if (pausable != nullptr && !pausable->isForeground && TurnClock::now() >= turnEnds) pauseFor(0);
}

bool waitForOthers() {
    if (pausable == nullptr)
        return std::ranges::any_of(std::vector(allQueues), [](TaskQueue* queue) { return start(*queue); });
    pauseFor(waitingMilliseconds);
    return true;
}

void runAsChild(std::function<int()> command) {
    const auto queue = std::make_shared<TaskQueue>();
    queue->isForeground = true;
    addTask(*queue, [command = std::move(command)] {
        const int status = command();
        std::fflush(nullptr);
        callHost("exit", std::to_string(status));
    });
}

}  // namespace warpglass::platform
