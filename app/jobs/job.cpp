#include "app/jobs/job.hpp"

#include <QCoreApplication>

#include "core/platform/worker.hpp"

namespace warpglass {

struct JobBase::State {
    std::stop_source stopped, cancelled;
    int resultsDue = 0;
    QObject receiver;  ///< It lives on the GUI thread, and what is posted to it is dropped when it goes.
    platform::Worker worker;  ///< Last, so that its work ends first.
};

std::function<void(double)> JobContext::progress(std::function<void(int percent)> show) const {
    return [poster = post, show = std::move(show), shown = -1](double share) mutable {
        const int percent = static_cast<int>(100 * share);
        if (std::exchange(shown, percent) != percent) poster([show, percent] { show(percent); });
    };
}

JobBase::JobBase() : state_(std::make_unique<State>()) {}

JobBase::~JobBase() {
    cancel();
}

void JobBase::stop() {
    std::exchange(state_->stopped, {}).request_stop();
}

void JobBase::cancel() {
    std::exchange(state_->cancelled, {}).request_stop();
    stop();
    state_->resultsDue = 0;
}

bool JobBase::isBusy() const {
    return state_->resultsDue > 0;
}

bool JobBase::finishWithin(std::chrono::milliseconds patience) {
    if (!isBusy()) return true;
    if (!state_->worker.finishWithin(patience)) return false;
    QCoreApplication::sendPostedEvents(&state_->receiver, QEvent::MetaCall);
    return true;
}

void JobBase::add(Task task, WhenCancelled whenCancelled) {
    State* state = state_.get();
    const std::stop_token cancelled = state->cancelled.get_token();
    const JobContext context(state->stopped.get_token(), [state, cancelled](std::function<void()> action) {
        const auto runIfWanted = [cancelled, action = std::move(action)] {
            if (!cancelled.stop_requested()) action();
        };
        QMetaObject::invokeMethod(&state->receiver, runIfWanted, Qt::QueuedConnection);
    });
    ++state->resultsDue;
    state->worker.post([state, cancelled, context, whenCancelled, task = std::move(task)] {
        if (whenCancelled == WhenCancelled::RunAnyway || !cancelled.stop_requested())
            context.post([state, deliver = task(context)] {
                --state->resultsDue;
                deliver();
            });
    });
}

}  // namespace warpglass
