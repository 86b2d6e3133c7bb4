#pragma once

#include <QCoreApplication>
#include <QDateTime>
#include <optional>

#include "app/presenting/deck.hpp"

namespace warpglass::menus {

/// The file that an edited deck is kept in. It never overwrites what another program has written there.
class DeckStore {
    Q_DECLARE_TR_FUNCTIONS(DeckStore)
public:
    /// `origin` is the file that was just read, the name of a built-in deck, or empty.
    explicit DeckStore(const QString& origin = {});

    const QString& origin() const { return origin_; }
    /// Empty until there is a file.
    QString path() const { return presenting::isDeckFile(origin_) ? origin_ : QString(); }
    /// Whether there is a file that changes can go to. In a browser, one that was opened or downloaded is
    /// only a copy.
    bool isLasting() const;
    /// Where the user finds the file.
    QString place() const;
    bool hasChangedOnDisk() const;

    Result<void> saveAs(const presenting::Deck& deck, const QString& path);
    /// Into its file or, if there is none or that fails, into a new one in the user's data folder. After such
    /// a failure, the value says why it moved.
    Result<std::optional<Error>> save(const presenting::Deck& deck);

private:
    QString origin_;
    QDateTime modified_;
    qint64 bytes_ = 0;
};

}  // namespace warpglass::menus
