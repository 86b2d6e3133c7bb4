#pragma once

#include <QFileSystemWatcher>
#include <QJsonObject>
#include <QTimer>
#include <functional>
#include <memory>

#include "app/scene/scene_code.hpp"

namespace warpglass {

class CodeEditor;
class Draft;
class Notice;

/// The text in the editor as a file: where it is saved, whether it is, and what happens to it on disk.
class Document : public QObject {
    Q_OBJECT

public:
    /// `stateNow` gives what a draft is to hold.
    Document(CodeEditor& editor, Notice& notice, std::function<QJsonObject()> stateNow, QObject* parent);
    ~Document() override;

    /// Shows other code. `origin` is an origin(), or just its "example" or "path".
    void replace(const SourceFile& source, const QJsonObject& origin);
    /// Where the text came from, and its draft.
    QJsonObject origin() const;

    const QString& path() const { return path_; }  ///< Empty for text that is in no file.
    QString name() const { return name_; }
    /// The example that the text still is, if any.
    QString example() const { return isUnsaved() ? QString() : example_; }
    bool isUnsaved() const;

    /// Emits edited() now, if it is due.
    void flush();
    void keepDraft();
    Result<void> saveAs(const QString& path);
    void watchHeaders(const SceneCode& code);

signals:
    void typed();
    /// After a pause in typing, or when a header has changed.
    void edited();
    /// Its name, or whether it is saved.
    void renamed();

private:
    void watch();
    void checkDisk();

    CodeEditor& editor_;
    Notice& notice_;
    std::function<QJsonObject()> stateNow_;
    QString path_, name_, example_, lastText_;
    std::optional<QString> cleanText_;  ///< Empty if no file or example holds it.
    std::vector<SourceFile> headers_;
    std::unique_ptr<Draft> draft_;
    QTimer pause_, settle_;
    QFileSystemWatcher watcher_;
    bool replacing_ = false;
};

}  // namespace warpglass
