#include "app/pages/step/document.hpp"

#include <QFileInfo>
#include <QScopedValueRollback>

#include "app/pages/step/drafts.hpp"
#include "app/pages/step/notice.hpp"
#include "core/base/files.hpp"
#include "widgets/editor/code_editor.hpp"

namespace warpglass {
namespace {

// Short, because the next key cancels the compiler: nothing shows before it has had time to finish.
constexpr int typingPauseMs = 120;
// Other editors save in several steps.
constexpr int diskSettleMs = 80;

std::optional<QString> textOnDisk(const QString& path) {
    const auto source = readSource(path.toStdString());
    return source ? std::optional(QString::fromStdString(source->text)) : std::nullopt;
}

}  // namespace

Document::Document(CodeEditor& editor, Notice& notice, std::function<QJsonObject()> stateNow, QObject* parent)
    : QObject(parent), editor_(editor), notice_(notice), stateNow_(std::move(stateNow)), draft_(new Draft) {
    for (QTimer* timer : {&pause_, &settle_}) timer->setSingleShot(true);

    connect(&editor, &CodeEditor::textChanged, this, [this] {
        // A change of theme highlights the text anew, which comes here too.
        const QString text = editor_.text();
        if (std::exchange(lastText_, text) == text || replacing_) return;
        pause_.start(typingPauseMs);
        emit typed();
    });
    connect(&pause_, &QTimer::timeout, this, [this] {
        emit edited();
        keepDraft();
        emit renamed();
    });
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { settle_.start(diskSettleMs); });
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] { settle_.start(diskSettleMs); });
    connect(&settle_, &QTimer::timeout, this, &Document::checkDisk);
}

Document::~Document() = default;

void Document::replace(const SourceFile& source, const QJsonObject& origin) {
    pause_.stop();
    draft_.reset();
    draft_ = std::make_unique<Draft>(origin["draft"].toString());
    path_ = origin["path"].toString();
    example_ = origin["example"].toString();
    name_ = QFileInfo(QString::fromStdString(source.path)).fileName();
    headers_.clear();
    {
        const QScopedValueRollback quiet(replacing_, true);
        editor_.setPlainText(QString::fromStdString(source.text));
    }
    cleanText_ = origin.contains("draft") ? textOnDisk(path_) : editor_.text();
    watch();
    emit renamed();
}

QJsonObject Document::origin() const {
    QJsonObject origin{{"path", path_}, {"example", example()}};
    if (isUnsaved()) origin["draft"] = draft_->id();
    return origin;
}

bool Document::isUnsaved() const {
    return cleanText_ != editor_.text();
}

void Document::flush() {
    if (!pause_.isActive()) return;
    pause_.stop();
    emit edited();
    emit renamed();
}

void Document::keepDraft() {
    if (!name_.isEmpty()) isUnsaved() ? draft_->keep(stateNow_()) : draft_->discard();
}

Result<void> Document::saveAs(const QString& path) {
    const QString text = editor_.text();
    const bool hadCrLf =
        readFile(path.toStdString(), maxSourceBytes).value_or("").find("\r\n") != std::string::npos;
    const auto written =
        writeFile(path.toStdString(), (hadCrLf ? QString(text).replace("\n", "\r\n") : text).toStdString());
    if (!written) return written;
    const bool moved =
        std::exchange(path_, QFileInfo(path).absoluteFilePath()) != QFileInfo(path).absoluteFilePath();
    name_ = QFileInfo(path).fileName();
    example_.clear();
    cleanText_ = text;
    draft_->discard();
    watch();
    if (moved) emit edited();
    emit renamed();
    return {};
}

void Document::watchHeaders(const SceneCode& code) {
    if (path_.isEmpty()) return;
    headers_.assign(code.files.begin() + 1, code.files.end());
    watch();
}

void Document::watch() {
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty())
        watcher_.removePaths(old);
    if (path_.isEmpty()) return;
    // The folder tells when a file that was replaced, or removed, is there again.
    QStringList paths{path_, QFileInfo(path_).absolutePath()};
    for (const SourceFile& header : headers_) paths << QString::fromStdString(header.path);
    watcher_.addPaths(paths);
}

void Document::checkDisk() {
    watch();
    if (std::ranges::any_of(headers_, [](const SourceFile& header) {
            return readSource(header.path).value_or(header).text != header.text;
        }))
        emit edited();

    const std::optional<QString> text = textOnDisk(path_);
    if (!text || text == cleanText_) return;
    const bool wasEdited = isUnsaved() && text != editor_.text();
    cleanText_ = text;
    const auto reload = [this] {
        editor_.replaceText(cleanText_.value_or(editor_.text()));
        flush();
        keepDraft();
    };
    if (!wasEdited) return reload();
    notice_.say(tr("%1 has changed on disk, and you have edited it here.").arg(name_), Notice::Tone::Warning,
                {{tr("Reload"), reload}, {tr("Keep mine"), {}}});
}

}  // namespace warpglass
