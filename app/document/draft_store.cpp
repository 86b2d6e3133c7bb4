#include "app/document/draft_store.hpp"

#include <QDir>
#include <QJsonDocument>
#include <QLockFile>
#include <QSet>
#include <algorithm>
#include <filesystem>

#include "core/base/files.hpp"
#include "core/base/say.hpp"

namespace warpglass {
namespace {

constexpr int draftRetryMs = 3000;

}  // namespace

DraftStore::DraftStore(const QString& folder) : folder_(folder) {
    connect(&retry_, &QTimer::timeout, this, &DraftStore::startWriting);
    connect(this, &DraftStore::problemChanged, this,
            [this] { problem() ? retry_.start(draftRetryMs) : retry_.stop(); });
}

DraftStore::~DraftStore() = default;

QString DraftStore::pathOf(const QString& id, const char* suffix) const {
    return folder_ + '/' + id + suffix;
}

DraftStore::Changes DraftStore::unwritten() const {
    const std::scoped_lock lock(mutex_);
    return unwritten_;
}

std::vector<Draft> DraftStore::list(const QString& pageId) const {
    QSet<QString> ids;
    for (const auto& [id, draft] : unwritten())
        if (id.startsWith(pageId + '/')) ids << id;
    if (!folder_.isEmpty())
        for (const QFileInfo& file : QDir(pathOf(pageId, "")).entryInfoList({"*.json"}, QDir::Files))
            ids << pageId + '/' + file.completeBaseName();
    std::vector<Draft> drafts;
    for (const QString& id : ids)
        if (auto draft = find(id)) drafts.push_back(std::move(*draft));
    std::ranges::sort(drafts, [](const Draft& one, const Draft& other) { return one.time > other.time; });
    return drafts;
}

std::optional<Draft> DraftStore::find(const QString& id) const {
    const Changes changes = unwritten();
    if (const auto found = changes.find(id); found != changes.end())
        return found->second ? std::optional(*found->second) : std::nullopt;
    if (folder_.isEmpty()) return std::nullopt;
    const std::string text = readFile(pathOf(id, ".json").toStdString()).value_or("");
    return readDraft(id, QJsonDocument::fromJson(QByteArray::fromStdString(text)).object());
}

void DraftStore::put(Draft draft) {
    const QString id = draft.id;
    change(id, std::make_shared<const Draft>(std::move(draft)));
    if (std::exchange(lastPut_, id) != id) emit workMoved();
}

void DraftStore::remove(const QString& id) {
    change(id, nullptr);
    emit workMoved();
}

void DraftStore::change(const QString& id, std::shared_ptr<const Draft> draft) {
    {
        const std::scoped_lock lock(mutex_);
        unwritten_[id] = std::move(draft);
    }
    startWriting();
}

bool DraftStore::claim(const QString& id) {
    if (folder_.isEmpty() || locks_.contains(id)) return true;
    QDir().mkpath(QFileInfo(pathOf(id, ".lock")).path());
    auto lock = std::make_unique<QLockFile>(pathOf(id, ".lock"));
    lock->setStaleLockTime(0);  // Only the end of its process frees it.
    // Where no lock can be written, no draft can, and that is reported.
    if (!lock->tryLock(0)) return lock->error() != QLockFile::LockFailedError;
    locks_[id] = std::move(lock);
    return true;
}

void DraftStore::release(const QString& id) {
    writer_.finish();  // Otherwise the next window could take up an older text.
    locks_.erase(id);
}

void DraftStore::flush() {
    startWriting();
    writer_.finish();
}

std::optional<Error> DraftStore::problem() const {
    const std::scoped_lock lock(mutex_);
    return problem_;
}

QStringList DraftStore::unwrittenNames() const {
    QStringList names;
    for (const auto& [id, draft] : unwritten())
        if (draft) names << draft->documents.front().path.section('/', -1);
    names.removeDuplicates();
    return names;
}

void DraftStore::startWriting() {
    if (!folder_.isEmpty()) writer_.post([this] { writeChanges(); });
}

void DraftStore::writeChanges() {
    std::optional<Error> failure;
    for (const auto& [id, draft] : unwritten()) {
        const Result<void> written = writeChange(id, draft.get());
        const std::scoped_lock lock(mutex_);
        if (!written)
            failure = written.error();
        else if (unwritten_[id] == draft)
            unwritten_.erase(id);
    }
    const std::scoped_lock lock(mutex_);
    if (std::exchange(problem_, failure).has_value() != failure.has_value())
        QMetaObject::invokeMethod(this, &DraftStore::problemChanged, Qt::QueuedConnection);
}

Result<void> DraftStore::writeChange(const QString& id, const Draft* draft) const {
    const QString path = pathOf(id, ".json");
    if (draft == nullptr) {
        QFile file(path);
        if (file.remove() || !file.exists()) return {};
        return fail(tr("%1 could not be removed: %2.").arg(path, file.errorString()).toStdString());
    }
    const std::string folder = QFileInfo(path).path().toStdString();
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (failure) return fail(say("{} could not be written: {}.", folder, failure.message()));
    return writeFile(path.toStdString(),
                     QJsonDocument(draftValue(*draft)).toJson(QJsonDocument::Compact).toStdString());
}

}  // namespace warpglass
