#include "app/scene/data_folder.hpp"

#include <QDateTime>
#include <QStandardPaths>

namespace warpglass {

QDir dataFolder(const QString& name) {
    return {QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + '/' + name};
}

QString unusedDataPath(const QString& folder, const QString& suffix) {
    const QDir place = dataFolder(folder);
    place.mkpath(".");
    QString name = QDateTime::currentDateTime().toString("yyyy-MM-dd-HHmmss");
    const auto path = [&] { return place.filePath(name + '.' + suffix); };
    while (QFile::exists(path())) name += '+';
    return path();
}

}  // namespace warpglass
