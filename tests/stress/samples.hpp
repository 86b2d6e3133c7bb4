// Sound files of each kind that the window opens, made by the program itself.
#pragma once

#include <QByteArray>
#include <QString>
#include <vector>

#include "tests/stress/sandbox.hpp"

namespace warpglass::stress {

enum class FileKind { Scene, Deck, Lesson, Field };

/// A lesson travels as one input: its JSON, this, and its Markdown.
inline constexpr const char* lessonDivider = "\n\f\n";

struct Sample {
    QString name;
    QByteArray bytes;
};

/// Scenes are those of the lessons, and what each page saves of one of them.
std::vector<Sample> samplesOf(FileKind kind, WholeWindow& whole);

}  // namespace warpglass::stress
