// Scenes in order, with notes. docs/file-formats.md describes the file. All texts are plain.
#pragma once

#include <QJsonObject>
#include <vector>

#include "app/course/lesson.hpp"
#include "core/base/embedded.hpp"
#include "core/base/result.hpp"

namespace warpglass {

EmbeddedFiles deckFiles();

namespace presenting {

inline constexpr const char* deckSuffix = "warpdeck";
inline constexpr int deckFormat = 1, mostSlides = 500, mostSlideSteps = 1000;

struct Slide {
    QString title, question, answer, notes;
    QJsonObject scene;
    QJsonObject answerScene;  ///< Empty if the picture stays as it is.
    int steps = 0;            ///< How many of the page's steps the clicker plays.
    int view = 0;             ///< The view that fills the screen, from 1; 0 for the whole page.

    bool hasAnswer() const { return !answer.isEmpty() || !answerScene.isEmpty(); }
    bool operator==(const Slide&) const = default;
};

struct Deck {
    QString title;
    std::vector<Slide> slides;
    bool operator==(const Deck&) const = default;
};

/// A place in a deck.
struct Screen {
    std::size_t slide = 0;
    bool isRevealed = false;
    bool operator==(const Screen&) const = default;
};

/// Each slide, and after it its answer.
std::vector<Screen> screensOf(const Deck& deck);
const QJsonObject& sceneAt(const Deck& deck, Screen screen);

bool isDeckFile(const QString& path);
Result<Deck> parseDeck(const QByteArray& bytes, const QString& fileName);
/// A file, or the name of a built-in deck.
Result<Deck> readDeck(const QString& pathOrName);
QJsonObject deckValue(const Deck& deck);

/// The titles by name.
QMap<QString, QString> builtInDecks();

/// A slide for each step and variant. The lesson's text becomes the notes.
Deck deckOf(const course::Lesson& lesson);
/// Where a step of the lesson begins in that deck.
std::size_t slideOfStep(const course::Lesson& lesson, std::size_t step);
/// The place in the lesson that a screen of that deck shows.
course::Stop stopOfScreen(const course::Lesson& lesson, Screen screen);

}  // namespace presenting
}  // namespace warpglass
