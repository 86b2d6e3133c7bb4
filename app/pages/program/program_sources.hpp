#pragma once

#include <QFileSystemWatcher>
#include <QStackedWidget>
#include <vector>

#include "core/base/source_text.hpp"

namespace warpglass {

class CodeEditor;
class FindBar;

/// The files of one program, each in its own editor. Files go by their portable names.
class ProgramSources : public QStackedWidget {
    Q_OBJECT
public:
    ProgramSources();

    /// The first is the main one. Those on disk are read again when they change, unless they have been
    /// edited.
    void setFiles(const std::vector<SourceFile>& files, bool isOnDisk);
    void addFile(const SourceFile& file);
    /// The headers that a compilation found on disk, to be read but not edited.
    void showHeaders(const std::vector<SourceFile>& compiled);
    /// Without such headers.
    std::vector<SourceFile> files() const;
    bool isOnDisk() const { return isOnDisk_; }
    bool isEdited() const;
    void markEdited();
    /// Whether each file is as it is in `compiled`.
    bool matches(const std::vector<SourceFile>& compiled) const;

    /// Writes the edited files. With `mainPath`, it writes all of them, there and beside it. Without, it
    /// refuses to replace what another program has written since the editing began.
    Result<void> save(const std::string& mainPath = {});
    /// Takes each file as it is on disk now. Undo brings the edits back.
    void reload();

    QStringList names() const;
    /// Null if there is none of that name.
    CodeEditor* editorOf(const QString& name) const;
    void showFile(const QString& name);
    void find();

signals:
    void filesChanged();
    void edited();

private:
    struct Document {
        std::string path;
        CodeEditor* editor = nullptr;
        FindBar* finder = nullptr;
        std::string textOnDisk;  ///< When it was last read or saved.
    };

    void addDocument(const SourceFile& file, bool isReadOnly);
    void readAgain(const QString& path);

    std::vector<Document> documents_;
    bool isOnDisk_ = false;
    QFileSystemWatcher watcher_;
};

}  // namespace warpglass
