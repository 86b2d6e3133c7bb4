#include "app/exporting/render_job.hpp"

#include "app/scene/scene_file.hpp"

namespace warpglass::exporting {

RenderJob::RenderJob(const QString& program) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    process_.setProcessEnvironment(environment);
    process_.setProgram(program);
    QObject::connect(&process_, &QProcess::finished, [this](int status, QProcess::ExitStatus how) {
        if (status == 0 && how == QProcess::NormalExit) return finish({});
        const QByteArray said = process_.readAllStandardError().trimmed();
        finish(fail((said.isEmpty() ? process_.errorString().toUtf8() : said).toStdString()));
    });
    QObject::connect(&process_, &QProcess::errorOccurred, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) finish(fail(process_.errorString().toStdString()));
    });
}

void RenderJob::start(const QJsonObject& document, const QString& suffix, const QStringList& options,
                      Done done) {
    cancel();
    done_ = std::move(done);
    if (!folder_.isValid()) return finish(fail(folder_.errorString().toStdString()));
    const QString input = scratchPath("input." + suffix);
    if (const auto written = writeScene(input, document); !written) return finish(written);
    process_.setArguments(QStringList{"render", input} + options);
    process_.start();
}

void RenderJob::cancel() {
    done_ = nullptr;
    if (process_.state() == QProcess::NotRunning) return;
    process_.kill();
    process_.waitForFinished();
}

void RenderJob::finish(const Result<void>& result) {
    if (const Done done = std::exchange(done_, nullptr)) done(result);
}

}  // namespace warpglass::exporting
