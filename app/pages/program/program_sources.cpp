#include "app/pages/program/program_sources.hpp"

#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>

#include "app/document/draft_keeper.hpp"
#include "app/scene/code_json.hpp"
#include "widgets/common/notice.hpp"
#include "widgets/editor/code_editor.hpp"
#include "widgets/editor/find_bar.hpp"

namespace warpglass {

void ProgramSources::setFiles(const std::vector<DocumentContents>& files) {
    files_.clear();
    while (count() > 0) {
        QWidget* page = widget(0);
        removeWidget(page);
        page->setParent(nullptr);
        page->deleteLater();  // A click in its notice may have led here.
    }
    for (const DocumentContents& file : files) addEditor(file, false);
    emit filesChanged();
}

void ProgramSources::addEditor(const DocumentContents& contents, bool isReadOnly) {
    auto* editor = new CodeEditor;
    editor->setAccessibleName(tr("The program's source"));
    editor->setEditable(!isReadOnly);
    auto* notice = new Notice("document");
    auto* finder = new FindBar(*editor);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->addWidget(notice);
    column->addWidget(editor, 1);
    column->addWidget(finder);

    files_.push_back({editor, finder, std::make_unique<SourceDocument>(*editor, *notice)});
    SourceDocument& document = *files_.back().document;
    document.open(contents);
    connect(&document, &SourceDocument::changed, this, &ProgramSources::edited, Qt::QueuedConnection);
    if (!isReadOnly) drafts_.follow(document);
    addWidget(page);
}

void ProgramSources::addFile(DocumentContents file) {
    if (!isOnDisk()) {
        file.origin = DocumentOrigin::Carried;
        file.path = QFileInfo(file.path).fileName();
    }
    const QString name =
        QString::fromStdString(portablePath(file.path.toStdString(), mainDocument().path().toStdString()));
    if (editorOf(name) == nullptr) addEditor(file, false);
    drafts_.keep();
    showFile(name);
    emit filesChanged();
}

void ProgramSources::showHeaders(const std::vector<SourceFile>& compiled) {
    for (const SourceFile& file : compiled) {
        if (editorOf(QString::fromStdString(portablePath(file.path, compiled.front().path))) != nullptr)
            continue;
        const bool wasReadFromDisk = isOnDisk() && QDir::isAbsolutePath(QString::fromStdString(file.path));
        addEditor(wasReadFromDisk ? lastSeenOwnFile(file) : carriedCode(file), true);
    }
    emit filesChanged();
}

void ProgramSources::reload() {
    for (const File& file : files_) file.document->reload();
}

std::vector<SourceFile> ProgramSources::files() const {
    std::vector<SourceFile> all;
    for (const File& file : files_)
        if (file.editor->isEditable()) all.push_back(file.document->source());
    return all;
}

std::vector<SourceFile> ProgramSources::savedFiles() const {
    std::vector<SourceFile> all;
    for (const File& file : files_)
        if (file.editor->isEditable()) all.push_back(file.document->savedSource());
    return all;
}

bool ProgramSources::isEdited() const {
    return std::ranges::any_of(
        files_, [](const File& file) { return file.editor->isEditable() && file.document->isUnsaved(); });
}

bool ProgramSources::matches(const std::vector<SourceFile>& compiled) const {
    return std::ranges::all_of(compiled, [&](const SourceFile& file) {
        const CodeEditor* editor =
            editorOf(QString::fromStdString(portablePath(file.path, compiled.front().path)));
        if (editor == nullptr) return &file != &compiled.front();
        return editor->text().toStdString() == file.text;
    });
}

void ProgramSources::save() {
    for (int index = 0; index < std::ssize(files_); ++index)
        if (files_[index].editor->isEditable() && !files_[index].document->save()) setCurrentIndex(index);
}

Result<void> ProgramSources::saveAs(const QString& mainPath) {
    if (isOnDisk()) return mainDocument().saveAs(mainPath).map([this] { save(); });
    QStringList paths{QFileInfo(mainPath).absoluteFilePath()};
    for (std::size_t index = 1; index < files_.size(); ++index) {
        const SourceDocument& document = *files_[index].document;
        const QFileInfo place(QFileInfo(mainPath).absoluteDir(),
                              QString::fromStdString(portablePath(document.path().toStdString(), {})));
        // Only the main file's name was chosen, so no other may replace anything.
        const auto other = place.isFile() ? readOwnFile(place.filePath()) : fail("");
        const bool isFree =
            (!place.exists() && !place.isSymLink()) || (other && other->text == document.text());
        if (!isFree || paths.contains(place.filePath()))
            return fail(tr("Another %1 is there already.").arg(place.filePath()).toStdString(),
                        tr("Choose another folder.").toStdString());
        paths << place.filePath();
    }
    // All are written before any becomes the user's own, so that a failure leaves the program as it was.
    for (qsizetype index = 0; index < paths.size(); ++index) {
        if (index > 0 && QFileInfo::exists(paths[index])) continue;
        QDir().mkpath(QFileInfo(paths[index]).path());
        if (auto written = files_[index].document->saveCopy(paths[index]); !written) return written;
    }
    for (qsizetype index = 0; index < paths.size(); ++index)
        files_[index].document->open(
            lastSeenOwnFile({paths[index].toStdString(), files_[index].document->source().text}),
            SourceDocument::Undo::LeadsBack);
    drafts_.keep();
    emit filesChanged();
    return {};
}

QStringList ProgramSources::names() const {
    QStringList all;
    for (const File& file : files_)
        all << QString::fromStdString(
            portablePath(file.document->path().toStdString(), mainDocument().path().toStdString()));
    return all;
}

CodeEditor* ProgramSources::editorOf(const QString& name) const {
    const qsizetype index = names().indexOf(name);
    return index < 0 ? nullptr : files_[index].editor;
}

void ProgramSources::showFile(const QString& name) {
    if (const qsizetype index = names().indexOf(name); index >= 0) setCurrentIndex(static_cast<int>(index));
}

void ProgramSources::find() {
    files_[currentIndex()].finder->open();
}

}  // namespace warpglass
