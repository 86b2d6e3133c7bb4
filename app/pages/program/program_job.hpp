#pragma once

#include <QObject>
#include <QTimer>
#include <memory>
#include <mutex>
#include <thread>

#include "app/recording/outcome.hpp"

namespace warpglass {

/// Compiles and runs one program off the GUI thread. Destroying it ends the program, and no signal follows.
class ProgramJob : public QObject {
    Q_OBJECT
public:
    explicit ProgramJob(recording::ProgramSetup setup);

    /// finished() still comes, with what ran until then.
    void stop() { worker_.request_stop(); }
    bool isRunning() const { return poll_.isActive(); }

signals:
    /// Some times a second. `output` is all that has been printed.
    void progressed(const QString& activity, const std::string& output);
    void finished(std::shared_ptr<const warpglass::recording::Outcome> outcome);

private:
    void work(const recording::ProgramSetup& setup, const std::stop_token& stop);
    void report();

    std::mutex mutex_;
    QString activity_;
    std::string output_;
    bool hasNews_ = true;
    QTimer poll_;
    std::jthread worker_;  ///< Last, so that it ends before the rest goes.
};

}  // namespace warpglass
