// The programs of resources/programs, as the build recorded them.
#pragma once

#include <QJsonObject>
#include <QStringList>

namespace warpglass {

QStringList programExamples();
QStringList runsOfExample(const QString& example);

/// That run, or the first if `run` is empty, as a scene. Empty if there is none.
QJsonObject exampleScene(const QString& example, const QString& run);

}  // namespace warpglass
