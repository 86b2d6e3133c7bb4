#pragma once

#include "tests/stress/samples.hpp"

namespace warpglass::stress {

/// Opens files in the real window, and uses what they show.
class FileTrial {
public:
    /// A run that takes longer than `patienceMs` is left for the next file to cancel. Showing takes a hundred
    /// times as long as reading, so of the decks, lessons and recordings only one in `shownOneIn` is shown,
    /// and as few scenes are saved again.
    FileTrial(int patienceMs, std::size_t shownOneIn) : patienceMs_(patienceMs), shownOneIn_(shownOneIn) {}

    WholeWindow& whole() { return whole_; }
    /// The reason if the file is refused. Throws if there is none, if the file has been changed, or if what
    /// was opened cannot be saved and opened again.
    Result<void> open(FileKind kind, const QByteArray& bytes);

private:
    Result<void> openScene(const QString& path, std::size_t choice);
    Result<void> openDeck(const QString& path, std::size_t choice);
    Result<void> openLesson(std::size_t choice);
    Result<void> showScene(const QJsonObject& scene, std::size_t choice);
    bool shows(std::size_t choice) const { return choice / 256 % shownOneIn_ == 0; }
    void look();

    int patienceMs_;
    std::size_t shownOneIn_;
    TemporaryFolder folder_ = TemporaryFolder::create().value();
    WholeWindow whole_;
};

}  // namespace warpglass::stress
