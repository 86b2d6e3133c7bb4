#include "app/pages/step/drafts.hpp"

#include <QJsonDocument>
#include <QLockFile>
#include <QUuid>

#include "app/scene/data_folder.hpp"
#include "core/base/files.hpp"

namespace warpglass {
namespace {

constexpr int mostDraftsListed = 20;

QString draftPath(const QString& id, const char* suffix) {
    return dataFolder("drafts").filePath(id + suffix);
}

std::unique_ptr<QLockFile> takeDraftLock(const QString& id) {
    auto lock = std::make_unique<QLockFile>(draftPath(id, ".lock"));
    lock->setStaleLockTime(0);
    if (!lock->tryLock(0)) lock.reset();
    return lock;
}

}  // namespace

QList<Draft::Entry> Draft::closedDrafts() {
    QList<Entry> entries;
    for (const QFileInfo& file : dataFolder("drafts").entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        const QString id = file.completeBaseName();
        const bool wasLocked = QFile::exists(draftPath(id, ".lock"));
        if (wasLocked && !takeDraftLock(id)) continue;
        const auto text = QByteArray::fromStdString(readFile(file.filePath().toStdString()).value_or(""));
        if (const QJsonObject state = QJsonDocument::fromJson(text).object(); !state.isEmpty())
            entries.append({id, file.lastModified(), state, wasLocked});
        if (entries.size() == mostDraftsListed) break;
    }
    return entries;
}

Draft::Draft(const QString& id) : id_(id) {
    if (QUuid::fromString(id).isNull() || !lock()) id_ = QUuid::createUuid().toString(QUuid::WithoutBraces);
}

Draft::~Draft() = default;

bool Draft::lock() {
    if (!lock_ && dataFolder("drafts").mkpath(".")) lock_ = takeDraftLock(id_);
    return lock_ != nullptr;
}

void Draft::keep(const QJsonObject& state) {
    if (!lock()) return;
    const QByteArray text = QJsonDocument(state).toJson(QJsonDocument::Compact);
    if (const auto written = writeFile(draftPath(id_, ".json").toStdString(), text.toStdString()); !written)
        qWarning("%s", written.error().text().c_str());
}

void Draft::discard() {
    if (lock_) QFile::remove(draftPath(id_, ".json"));
    lock_.reset();
}

}  // namespace warpglass
