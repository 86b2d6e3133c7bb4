#include "app/scene/scene_limits.hpp"

#include <QCoreApplication>
#include <QJsonArray>
#include <QMap>

namespace warpglass {
namespace {

struct SceneLimits {
    Q_DECLARE_TR_FUNCTIONS(SceneLimits)
};

qsizetype mostEntriesOf(const QString& key) {
    static const QMap<QString, qsizetype> limits{{"before", 1000}, {"breakpoints", 1000}, {"events", 10'000},
                                                 {"files", 500},   {"otherBlocks", 1000}, {"snapshots", 2}};
    return limits.value(key, 200'000);
}

/// Data that are never laid out as text are bounded by the size of the file.
bool isBulkData(const QString& key) {
    static const QStringList keys{"captures", "data", "head",        "held",
                                  "output",   "ptx",  "temperature", "written"};
    return keys.contains(key);
}

qsizetype mostCharactersOf(const QString& key) {
    return key == "text" || key == "input" || key == "arguments" ? mostEditedBytes : 100'000;
}

Result<void> checkSceneValue(const QJsonValue& value, const QString& key, bool isBulk) {
    const auto refuse = [&](const QString& pattern, qsizetype count, qsizetype most) {
        return fail(pattern.arg(key.left(40), QString::number(count), QString::number(most)).toStdString());
    };
    if (const qsizetype length = isBulk ? 0 : value.toString().size(); length > mostCharactersOf(key))
        return refuse(SceneLimits::tr("\"%1\" has %2 characters, and the limit is %3."), length,
                      mostCharactersOf(key));
    const QJsonArray list = value.toArray();
    const QJsonObject object = value.toObject();
    if (const qsizetype count = list.size() + object.size(); count > mostEntriesOf(key))
        return refuse(SceneLimits::tr("\"%1\" has %2 entries, and the limit is %3."), count,
                      mostEntriesOf(key));
    for (const QJsonValue item : list)
        if (auto fits = checkSceneValue(item, key, isBulk); !fits) return fits;
    for (auto entry = object.begin(); entry != object.end(); ++entry)
        if (auto fits = checkSceneValue(*entry, entry.key(), isBulk || isBulkData(entry.key())); !fits)
            return fits;
    return {};
}

}  // namespace

Result<void> checkSceneLimits(const QJsonObject& scene) {
    return checkSceneValue(scene, "scene", false);
}

}  // namespace warpglass
