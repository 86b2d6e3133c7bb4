#include "app/pages/program/program_sources.hpp"

#include <QBoxLayout>
#include <QTimer>
#include <filesystem>

#include "app/scene/scene_code.hpp"
#include "core/base/files.hpp"
#include "widgets/editor/code_editor.hpp"
#include "widgets/editor/find_bar.hpp"

namespace warpglass {

ProgramSources::ProgramSources() {
    // Editors replace a file in several steps.
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this](const QString& path) {
        QTimer::singleShot(100, this, [this, path] { readAgain(path); });
    });
}

void ProgramSources::setFiles(const std::vector<SourceFile>& files, bool isOnDisk) {
    documents_.clear();
    while (count() > 0) delete widget(0);
    if (!watcher_.files().isEmpty()) watcher_.removePaths(watcher_.files());
    isOnDisk_ = isOnDisk;
    for (const SourceFile& file : files) addDocument(file, false);
    emit filesChanged();
}

void ProgramSources::addDocument(const SourceFile& file, bool isReadOnly) {
    auto* editor = new CodeEditor;
    editor->setAccessibleName(tr("The program's source"));
    editor->setPlainText(QString::fromStdString(file.text));
    editor->document()->setModified(false);
    editor->setReadOnly(isReadOnly);
    connect(editor->document(), &QTextDocument::contentsChange, this, [this](int, int removed, int added) {
        if (removed + added > 0) QTimer::singleShot(0, this, &ProgramSources::edited);
    });
    documents_.push_back({file.path, editor, new FindBar(*editor)});
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->addWidget(editor, 1);
    column->addWidget(documents_.back().finder);
    addWidget(page);
    if (!isOnDisk_) return;
    documents_.back().textOnDisk = readSource(file.path).value_or(file).text;
    watcher_.addPath(QString::fromStdString(file.path));
}

void ProgramSources::addFile(const SourceFile& file) {
    SourceFile added = file;
    if (!isOnDisk_) added.path = portablePath(file.path, {});
    const QString name = QString::fromStdString(portablePath(added.path, documents_.front().path));
    if (editorOf(name) == nullptr) addDocument(added, false);
    showFile(name);
    emit filesChanged();
}

void ProgramSources::showHeaders(const std::vector<SourceFile>& compiled) {
    for (const SourceFile& file : compiled)
        if (editorOf(QString::fromStdString(portablePath(file.path, compiled.front().path))) == nullptr)
            addDocument(file, true);
    emit filesChanged();
}

void ProgramSources::readAgain(const QString& path) {
    const auto document = std::ranges::find(documents_, path.toStdString(), &Document::path);
    const auto file = readSource(path.toStdString());
    if (document == documents_.end() || !file) return;
    if (!watcher_.files().contains(path)) watcher_.addPath(path);
    if (document->editor->document()->isModified()) return;
    document->editor->replaceText(QString::fromStdString(file->text));
    document->editor->document()->setModified(false);
    document->textOnDisk = file->text;
}

void ProgramSources::reload() {
    for (const Document& document : documents_) {
        if (!isOnDisk_ || !readSource(document.path)) continue;
        document.editor->document()->setModified(false);
        readAgain(QString::fromStdString(document.path));
    }
    emit filesChanged();
}

std::vector<SourceFile> ProgramSources::files() const {
    std::vector<SourceFile> all;
    for (const Document& document : documents_)
        if (!document.editor->isReadOnly())
            all.push_back({document.path, document.editor->text().toStdString()});
    return all;
}

bool ProgramSources::isEdited() const {
    return std::ranges::any_of(
        documents_, [](const Document& document) { return document.editor->document()->isModified(); });
}

void ProgramSources::markEdited() {
    for (const Document& document : documents_) document.editor->document()->setModified(true);
    emit filesChanged();
}

bool ProgramSources::matches(const std::vector<SourceFile>& compiled) const {
    return std::ranges::all_of(compiled, [&](const SourceFile& file) {
        const CodeEditor* editor =
            editorOf(QString::fromStdString(portablePath(file.path, compiled.front().path)));
        if (editor == nullptr) return &file != &compiled.front();
        return editor->text().toStdString() == file.text;
    });
}

Result<void> ProgramSources::save(const std::string& mainPath) {
    namespace fs = std::filesystem;
    std::vector<std::string> paths;
    for (const Document& document : documents_) {
        const bool stays = mainPath.empty() || (isOnDisk_ && !paths.empty());
        paths.push_back(stays           ? document.path
                        : paths.empty() ? mainPath
                                        : (fs::path(mainPath).parent_path() / document.path).string());
        if (stays && document.editor->document()->isModified())
            if (const auto now = readSource(document.path); now && now->text != document.textOnDisk)
                return fail(tr("%1 has changed on disk since you began to edit it.")
                                .arg(document.path.c_str())
                                .toStdString(),
                            tr("Save as… keeps your text, and Reload takes the other.").toStdString());
        // Only the main file's name was chosen, so no other may replace anything.
        const auto other = stays || paths.size() == 1 ? fail("") : readSource(paths.back());
        if (other && other->text != document.editor->text().toStdString())
            return fail(tr("Another %1 is there already.").arg(paths.back().c_str()).toStdString(),
                        tr("Choose another folder.").toStdString());
    }
    for (std::size_t index = 0; index < paths.size(); ++index) {
        Document& document = documents_[index];
        std::error_code ignored;
        if (paths[index] == document.path && !document.editor->document()->isModified() &&
            fs::exists(document.path, ignored))
            continue;
        fs::create_directories(fs::path(paths[index]).parent_path(), ignored);
        if (auto written = writeFile(paths[index], document.editor->text().toStdString()); !written)
            return written;
    }
    for (std::size_t index = 0; index < paths.size(); ++index) {
        documents_[index].path = paths[index];
        documents_[index].textOnDisk = documents_[index].editor->text().toStdString();
        documents_[index].editor->document()->setModified(false);
        watcher_.addPath(QString::fromStdString(paths[index]));
    }
    isOnDisk_ = true;
    emit filesChanged();
    return {};
}

QStringList ProgramSources::names() const {
    QStringList all;
    for (const Document& document : documents_)
        all << QString::fromStdString(portablePath(document.path, documents_.front().path));
    return all;
}

CodeEditor* ProgramSources::editorOf(const QString& name) const {
    const qsizetype index = names().indexOf(name);
    return index < 0 ? nullptr : documents_[index].editor;
}

void ProgramSources::showFile(const QString& name) {
    if (const qsizetype index = names().indexOf(name); index >= 0) setCurrentIndex(static_cast<int>(index));
}

void ProgramSources::find() {
    documents_[currentIndex()].finder->open();
}

}  // namespace warpglass
