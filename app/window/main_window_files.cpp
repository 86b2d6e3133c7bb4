// How the window opens files and scenes, and saves scenes.
#include <QDragEnterEvent>
#include <QFileInfo>
#include <QMimeData>

#include "app/scene/link.hpp"
#include "app/scene/scene_file.hpp"
#include "app/scene/state_values.hpp"
#include "app/window/dialogs.hpp"
#include "app/window/main_window.hpp"
#include "app/window/source_kind.hpp"
#include "core/base/source_text.hpp"

namespace warpglass {
namespace {

bool isSceneFile(const QString& path) {
    return QFileInfo(path).suffix().toLower() == sceneSuffix;
}

bool isProject(const QString& path) {
    const QFileInfo file(path);
    return file.isDir() || file.fileName().endsWith("makefile", Qt::CaseInsensitive) ||
           file.fileName() == "CMakeLists.txt";
}

QString pageForSource(const QString& path) {
    const auto source = readSource(path.toStdString());
    return source && definesMain(source->text) ? "program" : "step";
}

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.isEmpty() ? QString() : urls.front().toLocalFile();
}

QString droppedLink(const QDropEvent& event) {
    const QString text = event.mimeData()->text().trimmed();
    return looksLikeLink(text) ? text : QString();
}

}  // namespace

Result<Page*> MainWindow::openFile(const QString& path, const QString& pageId) {
    Result<Page*> page = openByKind(path, pageId);
    if (page) emit fileUsed(path);
    return page;
}

void MainWindow::addFileKind(const QString& suffix,
                             const std::function<Result<Page*>(const QString&)>& open) {
    openers_[suffix] = open;
}

Result<Page*> MainWindow::openByKind(const QString& path, const QString& pageId) {
    if (const auto open = openers_.value(QFileInfo(path).suffix().toLower())) return open(path);
    if (isSceneFile(path))
        return readScene(path).and_then([this](const QJsonObject& scene) { return openScene(scene); });
    const PageEntry* entry = entryFor(path, pageId);
    if (entry == nullptr)
        return fail(tr("%1 is not a kind of file that Warpglass opens.").arg(path).toStdString());
    Page* page = showPage(static_cast<std::size_t>(entry - entries_.data()));
    return page->openFile(path).map([page] { return page; });
}

Result<Page*> MainWindow::openScene(const QJsonObject& scene) {
    return openPage(scene["page"].toString()).and_then([&](Page* page) {
        const IgnoredValues ignored;
        return page->openScene(scene).map([&] {
            if (!ignored.sentences().isEmpty()) emit valuesIgnored(ignored.sentences().join('\n'));
            return page;
        });
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedLink(*event).isEmpty() || canOpen(droppedFile(*event))) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    const QString link = droppedLink(*event);
    link.isEmpty() ? openOrComplain(droppedFile(*event)) : emit linkDropped(link);
}

bool MainWindow::canOpen(const QString& path) const {
    return isSceneFile(path) || openers_.contains(QFileInfo(path).suffix().toLower()) ||
           entryFor(path) != nullptr;
}

void MainWindow::askToOpen() {
    QStringList suffixes = QStringList{sceneSuffix} + openers_.keys();
    for (const PageEntry& entry : entries_) suffixes << entry.fileSuffixes;
    suffixes.removeDuplicates();
    askWhatToOpen(*this, {tr("Open"), {tr("Scenes, code and data (*.%1)").arg(suffixes.join(" *."))}},
                  [this](const QString& path) { openOrComplain(path); });
}

const PageEntry* MainWindow::entryFor(const QString& path, const QString& pageId) const {
    const QString suffix = QFileInfo(path).suffix().toLower();
    const PageEntry* found = nullptr;
    for (const PageEntry& entry : entries_) {
        if (entry.id == "program" && isProject(path)) return &entry;
        if (!entry.fileSuffixes.contains(suffix)) continue;
        if (entry.id == pageId.toLower()) return &entry;
        if (found == nullptr || entry.id == pageForSource(path)) found = &entry;
    }
    return found;
}

void MainWindow::openOrComplain(const QString& path) {
    if (!isSceneFile(path)) {
        if (const auto opened = openFile(path); !opened) showError(tr("Open"), opened.error());
        return;
    }
    inBackground<Result<QJsonObject>>(
        tr("Opening…"), [path] { return readScene(path); }, this,
        [this, path](const Result<QJsonObject>& scene) {
            scene ? showDecodedScene(path, *scene) : showError(tr("Open"), scene.error());
        });
}

void MainWindow::showDecodedScene(const QString& path, const QJsonObject& scene) {
    const Result<Page*> page = openPage(scene["page"].toString());
    if (!page) return showError(tr("Open"), page.error());
    using Decoded = std::pair<Result<Page::SceneChange>, QStringList>;
    const auto decode = [page = *page, scene] {
        const IgnoredValues ignored;
        auto change = page->decodeScene(scene);
        return Decoded(std::move(change), ignored.sentences());
    };
    inBackground<Decoded>(tr("Opening…"), decode, this, [this, path, page = *page](const Decoded& decoded) {
        const IgnoredValues ignored;
        const auto shown =
            decoded.first.and_then([&](const Page::SceneChange& change) { return page->showScene(change); });
        if (!shown) return showError(tr("Open"), shown.error());
        if (const QStringList all = decoded.second + ignored.sentences(); !all.isEmpty())
            emit valuesIgnored(all.join('\n'));
        emit fileUsed(path);
    });
}

Deferred<QJsonObject> MainWindow::prepareScene() const {
    return [id = currentPageId(), keys = currentPage()->prepareScene()] { return makeScene(id, keys()); };
}

void MainWindow::askToSaveScene() {
    askWhereToSave(*this, {tr("Save the scene"), {tr("Scenes (*.%1)").arg(sceneSuffix)}},
                   [this](const QString& path) { saveSceneAs(path); });
}

void MainWindow::saveSceneAs(const QString& path) {
    const auto write = [path, scene = prepareScene()] { return writeScene(path, scene()); };
    inBackground<Result<void>>(tr("Saving…"), write, this, [this, path](const Result<void>& saved) {
        if (!saved) return showError(tr("Save"), saved.error());
        emit fileUsed(path);
    });
}

}  // namespace warpglass
