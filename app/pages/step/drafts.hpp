#pragma once

#include <QDateTime>
#include <QJsonObject>
#include <QList>
#include <memory>

class QLockFile;

namespace warpglass {

/// Unsaved text, with the page's state, in a file of its own. A lock beside it says that a window has it
/// open, so a lock whose process is gone tells of a crash.
class Draft {
public:
    struct Entry {
        QString id;
        QDateTime time;
        QJsonObject state;
        bool crashed = false;
    };

    /// Those that no window has open, newest first.
    static QList<Entry> closedDrafts();

    /// Continues the draft `id`, unless it is empty or open elsewhere.
    explicit Draft(const QString& id = {});
    ~Draft();

    const QString& id() const { return id_; }
    void keep(const QJsonObject& state);
    void discard();

private:
    bool lock();

    QString id_;
    std::unique_ptr<QLockFile> lock_;
};

}  // namespace warpglass
