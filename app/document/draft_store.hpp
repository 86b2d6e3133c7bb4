#pragma once

#include <QTimer>
#include <map>
#include <memory>
#include <mutex>

#include "app/document/draft.hpp"
#include "core/platform/worker.hpp"

class QLockFile;

namespace warpglass {

/// The drafts of all pages, a file each. They are written at once, in the background. One that cannot
/// be written stays in memory, and is tried again. A lock beside a draft keeps other windows from changing
/// it.
class DraftStore : public QObject {
    Q_OBJECT
public:
    /// With no folder, drafts last as long as the store.
    explicit DraftStore(const QString& folder = {});
    ~DraftStore() override;

    /// Newest first.
    std::vector<Draft> list(const QString& pageId) const;
    std::optional<Draft> find(const QString& id) const;
    void put(Draft draft);
    void remove(const QString& id);

    /// False if another window has the draft open.
    bool claim(const QString& id);
    void release(const QString& id);

    /// Returns once all is written, or has failed.
    void flush();
    /// Why the last writing failed, if it did.
    std::optional<Error> problem() const;
    /// The names of the documents in the drafts that are not written.
    QStringList unwrittenNames() const;

signals:
    /// Another draft than the last was put, or one was removed.
    void workMoved();
    void problemChanged();

private:
    /// By id. A null draft is one to remove.
    using Changes = std::map<QString, std::shared_ptr<const Draft>>;

    QString pathOf(const QString& id, const char* suffix) const;
    Changes unwritten() const;
    void change(const QString& id, std::shared_ptr<const Draft> draft);
    void startWriting();
    void writeChanges();
    Result<void> writeChange(const QString& id, const Draft* draft) const;

    const QString folder_;
    QString lastPut_;
    std::map<QString, std::unique_ptr<QLockFile>> locks_;
    QTimer retry_;

    mutable std::mutex mutex_;  ///< Guards the next two.
    Changes unwritten_;
    std::optional<Error> problem_;
    platform::Worker writer_;  ///< Last, so that it ends first.
};

}  // namespace warpglass
