#include "app/menus/deck_store.hpp"

#include "app/scene/data_folder.hpp"
#include "app/scene/scene_file.hpp"
#include "core/platform/machine.hpp"

namespace warpglass::menus {

DeckStore::DeckStore(const QString& origin) : origin_(origin) {
    if (path().isEmpty()) return;
    const QFileInfo file(origin);
    origin_ = file.absoluteFilePath();
    modified_ = file.lastModified();
    bytes_ = file.size();
}

bool DeckStore::isLasting() const {
    return !path().isEmpty() && (platform::isDesktop() || QFileInfo(path()).dir() == dataFolder("decks"));
}

QString DeckStore::place() const {
    if (platform::isDesktop()) return path();
    return isLasting() ? tr("this browser, under Recent files") : tr("your downloads");
}

bool DeckStore::hasChangedOnDisk() const {
    const QFileInfo file(path());
    return file.exists() && (file.lastModified() != modified_ || file.size() != bytes_);
}

Result<void> DeckStore::saveAs(const presenting::Deck& deck, const QString& path) {
    return writeScene(path, deckValue(deck)).map([&] { *this = DeckStore(path); });
}

Result<std::optional<Error>> DeckStore::save(const presenting::Deck& deck) {
    std::optional<Error> obstacle;
    if (hasChangedOnDisk()) {
        obstacle = Error{tr("%1 was changed by another program.").arg(path()).toStdString()};
    } else if (isLasting()) {
        const Result<void> saved = saveAs(deck, path());
        if (saved) return std::nullopt;
        obstacle = saved.error();
    }
    return saveAs(deck, unusedDataPath("decks", presenting::deckSuffix)).map([&] { return obstacle; });
}

}  // namespace warpglass::menus
