// Unsaved text that something else has replaced on the page.
#include <QMenu>

#include "app/pages/program/program_page.hpp"
#include "app/scene/data_folder.hpp"
#include "app/scene/scene_file.hpp"
#include "app/window/dialogs.hpp"

namespace warpglass {
namespace {

constexpr qsizetype mostDraftsInTheMenu = 10;
constexpr const char* olderDraftsFolder = "older-programs";

}  // namespace

void ProgramPage::keepDraft() {
    drafts_.prepend(workInHand());
    // One that cannot be written stays in the menu.
    for (qsizetype index = drafts_.size() - 1; index >= mostDraftsInTheMenu; --index) {
        QJsonObject keys = drafts_[index].toObject();
        for (const char* key : {"paths", "edited"}) keys.remove(key);
        if (writeScene(unusedDataPath(olderDraftsFolder, sceneSuffix), makeScene("program", keys)))
            drafts_.removeAt(index);
    }
}

void ProgramPage::listDrafts(QMenu& menu) {
    for (qsizetype index = 0; index < drafts_.size(); ++index)
        menu.addAction(
            tr("Back to unsaved %1").arg(drafts_.at(index)["source"]["name"].toString().replace('&', "&&")),
            this, [this, index] { takeUp(drafts_.takeAt(index).toObject()); });
    const QDir older = dataFolder(olderDraftsFolder);
    if (older.isEmpty(QDir::Files)) return;
    const auto open = [this](const QString& path) {
        const Result<void> opened =
            readScene(path).and_then([this](const QJsonObject& scene) { return openScene(scene); });
        if (!opened) showErrorBox(*this, tr("Open"), opened.error());
    };
    menu.addAction(tr("Older unsaved text…"), this, [this, older, open] {
        askWhatToOpen(*this, {tr("Open"), {tr("Scenes (*.%1)").arg(sceneSuffix)}, older.path()}, open);
    });
}

}  // namespace warpglass
