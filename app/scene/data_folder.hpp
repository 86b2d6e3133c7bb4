// Where the program keeps, by itself, what a user has not given a place.
#pragma once

#include <QDir>

namespace warpglass {

/// Such as "decks". It need not exist yet.
QDir dataFolder(const QString& name);

/// A path in that folder that is named after the time, and that no file has. It makes the folder.
QString unusedDataPath(const QString& folder, const QString& suffix);

}  // namespace warpglass
