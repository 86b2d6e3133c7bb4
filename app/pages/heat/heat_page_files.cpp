// What enters and leaves the page: files, and the thread that the Step page opens on.
#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <algorithm>

#include "app/heat/plate_files.hpp"
#include "app/pages/heat/heat_controls.hpp"
#include "app/pages/heat/heat_page.hpp"
#include "app/pages/heat/step_request.hpp"
#include "core/base/files.hpp"

namespace warpglass::heat {
namespace {

/// Empty if the user cancels. A name without a suffix gets that of the chosen filter.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& name,
                       const QStringList& filters) {
    QFileDialog dialog(parent, title);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useSuffix = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    useSuffix(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, useSuffix);
    dialog.selectFile(name);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

}  // namespace

void HeatPage::addFileActions() {
    const auto add = [this](const QString& text, const QKeySequence& key, auto act) {
        QAction* action = controls_->fileMenu()->addAction(text, this, act);
        action->setShortcut(key);
        addAction(action);
        return action;
    };
    add(tr("Load a plate…"), {}, [this] {
        const QString path =
            QFileDialog::getOpenFileName(this, tr("Load a plate"), {},
                                         tr("Plates and pictures (*.npy *.csv *.tsv *.txt *.png *.jpg *.jpeg "
                                            "*.bmp *.pnm *.ppm *.pgm);;All files (*)"));
        if (const auto opened = path.isEmpty() ? Result<void>{} : openFile(path); !opened)
            tell(QString::fromStdString(opened.error().text()), true);
    });
    add(tr("Save the plate…"), QKeySequence::Save, [this] { askToSavePlate(false); });
    add(tr("Save the probes…"), {}, [this] {
        const QString path = askWhereToSave(this, tr("Save the probes"), "probes", {tr("Table (*.csv)")});
        if (!path.isEmpty()) saveProbesAs(path);
    });
    recordAction_ = add(tr("Record a series…"), {}, [this] { recording_ ? record({}) : askForRecording(); });
}

Result<void> HeatPage::openFile(const QString& path) {
    const auto adopt = [this](const Result<std::shared_ptr<const Plate>>& plate) {
        if (!plate) return tell(QString::fromStdString(plate.error().text()), true);
        change([&](HeatSettings& next) {
            next.loaded = *plate;
            next.size = (*plate)->size;
        });
    };
    const auto load = [file = path.toStdString()]() -> Result<std::shared_ptr<const Plate>> {
        Result<Plate> plate = loadPlate(file, {}, largestPagePlate);
        if (!plate) return fail(plate.error());
        return std::make_shared<const Plate>(std::move(*plate));
    };
    if (isVisible()) {
        tell(tr("Loading…"));
        inLab([load](Lab&) { return load(); }, adopt);
        return {};
    }
    // From the command line, where a bad file should end the program.
    return load().map(adopt);
}

void HeatPage::askToSavePlate(bool asPicture) {
    const QStringList numbers{tr("NumPy array (*.npy)"), tr("Table (*.csv)")};
    const QStringList pictures{tr("Portable pixmap (*.pnm)"), tr("Picture (*.png)")};
    const QString path = askWhereToSave(this, tr("Save the plate"), "plate",
                                        asPicture ? pictures + numbers : numbers + pictures);
    if (!path.isEmpty()) savePlateAs(path);
}

void HeatPage::savePlateAs(const QString& path) {
    tell(tr("Saving…"));
    inLab(
        [file = path.toStdString()](Lab& lab) {
            return lab.plate().and_then([&](const Plate& plate) { return savePlate(plate, file); });
        },
        [this, path](const Result<void>& saved) { reportSaving(saved, path); });
}

void HeatPage::saveProbesAs(const QString& path) {
    if (frame() == nullptr || frame_.racers.empty() || settings_.probes == Probes{})
        return tell(tr("There is no probe to save. Choose Probe, and click the plate."), true);
    reportSaving(writeFile(path.toStdString(), probesAsCsv(frame_.racers.front().readings, settings_.probes)),
                 path);
}

void HeatPage::reportSaving(const Result<void>& saved, const QString& path) {
    tell(saved ? tr("Saved %1.").arg(QFileInfo(path).fileName())
               : QString::fromStdString(saved.error().text()),
         !saved);
}

void HeatPage::askForRecording() {
    bool accepted = false;
    const int every =
        QInputDialog::getInt(this, tr("Record a series"), tr("Steps from one file to the next:"), 100, 1,
                             1'000'000'000, 1, &accepted);
    if (!accepted) return;
    const QString path = askWhereToSave(this, tr("Name the series; the step is added to each file's name"),
                                        "heat", {tr("Picture (*.png)"), tr("Portable pixmap (*.pnm)")});
    if (!path.isEmpty()) record(Recording{path.toStdString(), static_cast<std::uint64_t>(every)});
}

void HeatPage::record(std::optional<Recording> recording) {
    if (const auto savable = recording ? checkSavable(recording->path) : Result<void>{}; !savable)
        return reportSaving(savable, {});
    recording_ = recording.has_value();
    frame_.framesRecorded = 0;
    recordAction_->setText(recording_ ? tr("Stop recording") : tr("Record a series…"));
    lab_.post([wanted = std::move(recording)](Lab& lab) { lab.record(wanted); });
}

void HeatPage::stepThroughThread() {
    if (!settings_.selected) return tell(tr("Pick a cell first."));
    inLab(
        [settings = settings_](Lab& lab) {
            return lab.plate().map([&](const Plate& plate) { return stepRequest(settings, plate); });
        },
        [this](const Result<QJsonObject>& request) {
            if (!request) return tell(QString::fromStdString(request.error().text()), true);
            emit openRequested("step", *request);
        });
}

}  // namespace warpglass::heat
