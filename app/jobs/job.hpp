// The one way in which the window does work in the background.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>
#include <utility>

namespace warpglass {

/// Slow work that has copied all that it needs, so that any thread can do it later.
template <class T>
using Deferred = std::function<T()>;

/// For a result that is already there.
template <class T>
Deferred<T> alreadyDone(T result) {
    return [result = std::move(result)] { return result; };
}

/// What a job's work is given. It is the only way in which the work should reach the window.
class JobContext {
public:
    /// Runs a function on the GUI thread, unless the job has been cancelled by then.
    using Post = std::function<void(std::function<void()>)>;

    JobContext(std::stop_token stopToken, Post poster)
        : stop(std::move(stopToken)), post(std::move(poster)) {}

    /// A function that the work calls with the share that it has done, from 0 to 1. Each time that makes
    /// another whole percent, `show` is called on the GUI thread.
    std::function<void(double)> progress(std::function<void(int percent)> show) const;

    const std::stop_token stop;
    const Post post;
};

/// The part of a Job that does not depend on its result. Only the GUI thread may call it.
class JobBase {
public:
    JobBase();
    /// Cancels the work, and waits until it has ended.
    ~JobBase();

    /// Asks the work to end soon. Its result still arrives.
    void stop();
    /// Asks the work to end soon. Nothing more is heard of it.
    void cancel();
    /// Whether a result is still to arrive.
    bool isBusy() const;
    /// Waits this long at most for the work, and hands its result over at once. Says whether it could.
    bool finishWithin(std::chrono::milliseconds patience);

protected:
    /// It does the work, and gives back what is then to be done on the GUI thread.
    using Task = std::function<std::function<void()>(const JobContext&)>;
    enum class WhenCancelled { Skip, RunAnyway };

    void add(Task task, WhenCancelled whenCancelled);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Does one piece of work at a time on a Worker of its own, and hands each result to the GUI thread. Make it
/// the last member of its owner, so that the work has ended before anything that it uses is destroyed.
template <class T>
class Job : public JobBase {
public:
    using Work = std::function<T(const JobContext&)>;
    using Done = std::function<void(const T&)>;

    /// Cancels the earlier work, and starts this as soon as that has ended.
    void start(Work work, Done done) {
        cancel();
        add(taskOf(std::move(work), std::move(done)), WhenCancelled::Skip);
    }

    /// Does this after the earlier work, even if the job is cancelled or destroyed first. It is for work that
    /// must not be lost, such as writing a file.
    void enqueue(Work work, Done done) {
        add(taskOf(std::move(work), std::move(done)), WhenCancelled::RunAnyway);
    }

private:
    static Task taskOf(Work work, Done done) {
        return [work = std::move(work), done = std::move(done)](const JobContext& context) {
            return [done, result = std::make_shared<const T>(work(context))] { done(*result); };
        };
    }
};

}  // namespace warpglass
