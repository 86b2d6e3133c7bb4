#include "app/pages/program/program_examples.hpp"

#include <QJsonArray>
#include <QJsonDocument>

#include "core/base/embedded.hpp"

namespace warpglass {

EmbeddedFiles programRecordings();

namespace {

QJsonArray scenesOfExample(const QString& example) {
    const std::string_view text =
        findEmbedded(programRecordings(), example.toStdString() + ".json").value_or("");
    return QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), static_cast<qsizetype>(text.size())))
        .array();
}

}  // namespace

QStringList programExamples() {
    QStringList names;
    for (const EmbeddedFile& file : programRecordings())
        names << QString::fromStdString(std::string(file.name)).section('.', 0, 0);
    return names;
}

QStringList runsOfExample(const QString& example) {
    QStringList titles;
    for (const QJsonValue scene : scenesOfExample(example)) titles << scene["run"].toString();
    return titles;
}

QJsonObject exampleScene(const QString& example, const QString& run) {
    for (const QJsonValue scene : scenesOfExample(example))
        if (run.isEmpty() || scene["run"] == run) return scene.toObject();
    return {};
}

}  // namespace warpglass
