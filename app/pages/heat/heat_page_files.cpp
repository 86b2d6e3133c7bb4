// The page's menu of files, and its dialogs.
#include <QFileInfo>
#include <QInputDialog>
#include <QMenu>
#include <algorithm>

#include "app/pages/heat/heat_controls.hpp"
#include "app/pages/heat/heat_page.hpp"
#include "app/window/dialogs.hpp"
#include "widgets/common/desktop_only.hpp"

namespace warpglass::heat {

void HeatPage::addFileActions() {
    const auto add = [this](const QString& text, const QKeySequence& key, auto act) {
        QAction* action = controls_->fileMenu()->addAction(text, this, act);
        action->setShortcut(key);
        addAction(action);
        return action;
    };
    add(tr("Load a plate…"), {}, [this] {
        const QStringList filters{
            tr("Plates and pictures (*.npy *.csv *.tsv *.txt *.png *.jpg *.jpeg *.bmp *.pnm *.ppm *.pgm "
               "*.tif *.tiff *.webp)"),
            tr("All files (*)")};
        askWhatToOpen(*this, {tr("Load a plate"), filters}, [this](const QString& path) {
            if (const auto opened = openFile(path); !opened)
                tell(QString::fromStdString(opened.error().text()), true);
        });
    });
    add(tr("Save the plate…"), QKeySequence::Save, [this] { askToSavePlate(false); });
    add(tr("Save the probes…"), {}, [this] {
        askWhereToSave(*this, {tr("Save the probes"), {tr("Table (*.csv)")}, "probes"},
                       [this](const QString& path) { session_.saveProbes(path); });
    });
    recordAction_ = onlyOnDesktop(add(tr("Record a series…"), {}, [this] {
        session_.isRecording() ? session_.stopRecording() : askForRecording();
    }));
}

Result<void> HeatPage::openFile(const QString& path) {
    // A page that is not on show yet has its file from the command line, where a bad one should end the
    // program.
    if (!isVisible()) return session_.loadPlateNow(path);
    session_.loadPlate(path);
    return {};
}

void HeatPage::askToSavePlate(bool asPicture) {
    const QStringList numbers{tr("NumPy array (*.npy)"), tr("Table (*.csv)")};
    const QStringList pictures{tr("Portable pixmap (*.pnm *.ppm)"), tr("Picture (*.png)")};
    askWhereToSave(*this,
                   {tr("Save the plate"), asPicture ? pictures + numbers : numbers + pictures, "plate"},
                   [this](const QString& path) { session_.savePlate(path); });
}

void HeatPage::askForRecording() {
    bool accepted = false;
    const int every =
        QInputDialog::getInt(this, tr("Record a series"), tr("Steps from one file to the next:"), 100, 1,
                             1'000'000'000, 1, &accepted);
    if (!accepted) return;
    askWhereToSave(*this,
                   {tr("Name the series; the step is added to each file's name"),
                    {tr("Picture (*.png)"), tr("Portable pixmap (*.pnm *.ppm)"), tr("NumPy array (*.npy)"),
                     tr("Table (*.csv)")},
                    "heat"},
                   [this, every](const QString& path) { session_.startRecording(path, every); });
}

}  // namespace warpglass::heat
