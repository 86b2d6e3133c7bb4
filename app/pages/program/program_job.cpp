#include "app/pages/program/program_job.hpp"

namespace warpglass {

ProgramJob::ProgramJob(recording::ProgramSetup setup) : activity_(tr("Compiling…")) {
    connect(&poll_, &QTimer::timeout, this, &ProgramJob::report);
    poll_.start(150);
    worker_ =
        std::jthread([this, setup = std::move(setup)](const std::stop_token& stop) { work(setup, stop); });
}

void ProgramJob::work(const recording::ProgramSetup& setup, const std::stop_token& stop) {
    const auto tell = [this](const QString& activity, std::string_view output) {
        const std::scoped_lock lock(mutex_);
        activity_ = activity;
        output_ += output;
        hasNews_ = true;
    };
    program::RunRequest listeners;
    listeners.onTick = [&, hasStarted = false]() mutable {
        if (!std::exchange(hasStarted, true)) tell(tr("Running…"), {});
    };
    listeners.onProgress = [&](const timeline::Progress& progress) {
        tell(tr("Running %1: block %2 of %3…")
                 .arg(QString::fromStdString(progress.kernel))
                 .arg(progress.finishedBlocks)
                 .arg(progress.totalBlocks),
             {});
    };
    listeners.onOutput = [&](std::string_view output) { tell(tr("Running…"), output); };
    const auto made = std::make_shared<const recording::Outcome>(recording::runSetup(setup, listeners, stop));
    QMetaObject::invokeMethod(this, [this, made] {
        poll_.stop();
        emit finished(made);
    });
}

void ProgramJob::report() {
    std::unique_lock lock(mutex_);
    if (!std::exchange(hasNews_, false)) return;
    const QString activity = activity_;
    const std::string output = output_;
    lock.unlock();
    emit progressed(activity, output);
}

}  // namespace warpglass
