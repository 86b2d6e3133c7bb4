// What enters and leaves the session: files, and the thread that the Step page opens on.
#include <QFileInfo>

#include "app/pages/heat/heat_session.hpp"
#include "app/pages/heat/step_request.hpp"
#include "app/plates/plate_files.hpp"
#include "core/base/files.hpp"

namespace warpglass::heat {
namespace {

Result<std::shared_ptr<const Plate>> loadSharedPlate(const QString& path) {
    return loadPlate(path.toStdString(), {}, largestPagePlate).map([](Plate&& plate) {
        return std::make_shared<const Plate>(std::move(plate));
    });
}

}  // namespace

void HeatSession::adoptPlate(const std::shared_ptr<const Plate>& plate) {
    change([&](HeatSettings& next) {
        next.loaded = plate;
        next.size = plate->size;
    });
}

Result<void> HeatSession::loadPlateNow(const QString& path) {
    return loadSharedPlate(path).map(
        [this](const std::shared_ptr<const Plate>& plate) { adoptPlate(plate); });
}

void HeatSession::loadPlate(const QString& path) {
    emit told(tr("Loading…"));
    afterEarlierFiles([path] { return loadSharedPlate(path); },
                      [this](const Result<std::shared_ptr<const Plate>>& plate) {
                          plate ? adoptPlate(*plate)
                                : emit told(QString::fromStdString(plate.error().text()), true);
                      });
}

void HeatSession::savePlate(const QString& path) {
    emit told(tr("Saving…"));
    afterEarlierFiles(
        [taken = lab_.ask([](Lab& lab) { return lab.plate(); }), file = path.toStdString()] {
            return taken().and_then([&](const Plate& plate) { return heat::savePlate(plate, file); });
        },
        [this, path](const Result<void>& saved) { reportSaving(saved, path); });
}

void HeatSession::saveProbes(const QString& path) {
    if (frame() == nullptr || frame_.solvers.empty() || settings_.probes == Probes{})
        emit told(tr("There is no probe to save. Choose Probe, and click the plate."), true);
    else
        reportSaving(
            writeFile(path.toStdString(), probesAsCsv(frame_.solvers.front().readings, settings_.probes)),
            path);
}

void HeatSession::reportSaving(const Result<void>& saved, const QString& path) {
    emit told(saved ? tr("Saved %1.").arg(QFileInfo(path).fileName())
                    : QString::fromStdString(saved.error().text()),
              !saved);
}

void HeatSession::startRecording(const QString& path, std::uint64_t every) {
    if (const auto savable = checkSavable(path.toStdString()); !savable) return reportSaving(savable, {});
    setRecording(SeriesRequest{every, [file = path.toStdString()](const Plate& plate, std::uint64_t step) {
                                   return heat::savePlate(plate, numberedPath(file, step));
                               }});
}

void HeatSession::stopRecording() {
    setRecording(std::nullopt);
}

void HeatSession::setRecording(const std::optional<SeriesRequest>& series) {
    isRecording_ = series.has_value();
    frame_.framesRecorded = 0;
    lab_.post([series](Lab& lab) { lab.record(series); });
    emit recordingChanged();
}

void HeatSession::stepThroughThread() {
    if (!settings_.selected) {
        emit told(tr("Pick a cell first."));
        return;
    }
    const auto answer = lab_.ask([settings = settings_](Lab& lab) {
        return lab.plate().map([&](const Plate& plate) {
            return std::make_shared<const StepRequest>(stepRequest(settings, plate));
        });
    });
    afterEarlierFiles(answer, [this](const Result<std::shared_ptr<const StepRequest>>& request) {
        request ? emit stepRequested(*request)
                : emit told(QString::fromStdString(request.error().text()), true);
    });
}

}  // namespace warpglass::heat
