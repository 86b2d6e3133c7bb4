#include "app/scene/scene_code.hpp"

#include <QDir>
#include <QJsonArray>

#include <fmt/core.h>

#include "core/ptx/names.hpp"

namespace warpglass {
namespace {

constexpr std::pair<BuildMode, const char*> buildKeys[] = {{BuildMode::AsWritten, "as-written"},
                                                           {BuildMode::Optimised, "optimised"}};

// In PTX's quotes, a quote, a backslash or a byte outside printable ASCII is a backslash and three octal
// digits.
std::string unescapedName(std::string_view quoted) {
    std::string name;
    for (std::size_t i = 0; i < quoted.size(); ++i) {
        const bool escape = quoted[i] == '\\' && i + 3 < quoted.size();
        name +=
            escape
                ? static_cast<char>((quoted[i + 1] & 3) << 6 | (quoted[i + 2] & 7) << 3 | (quoted[i + 3] & 7))
                : quoted[i];
        if (escape) i += 3;
    }
    return name;
}

std::string escapedName(std::string_view name) {
    std::string quoted;
    for (const char letter : name) {
        const bool plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
        quoted +=
            plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
    }
    return quoted;
}

std::string portablePtx(std::string ptx, const std::string& sourcePath) {
    constexpr auto none = std::string::npos;
    for (std::size_t at = ptx.find(".file"); at != none; at = ptx.find(".file", at + 1)) {
        const std::size_t open = ptx.find_first_not_of(" \t0123456789", at + 5);
        if (open == none || ptx[open] != '"') continue;
        const std::size_t close = ptx.find('"', open + 1);
        if (close == none) break;
        const std::size_t length = close - open - 1;
        const std::string name = unescapedName(std::string_view(ptx).substr(open + 1, length));
        ptx.replace(open + 1, length, escapedName(portablePath(name, sourcePath)));
    }
    return ptx;
}

QJsonObject fileValue(const SourceFile& file, const std::string& sourcePath) {
    return {{"name", QString::fromStdString(portablePath(file.path, sourcePath))},
            {"text", QString::fromStdString(file.text)}};
}

SourceFile readSceneFile(const QJsonValue& value) {
    const std::string name = value["name"].toString().toStdString();
    return {name.empty() ? "kernel.cu" : portablePath(name, {}), value["text"].toString().toStdString()};
}

}  // namespace

std::string portablePath(const std::string& path, const std::string& sourcePath) {
    const std::size_t include = path.rfind("/include/");
    if (include != std::string::npos && ptx::kindOfFile(path) != ptx::FileKind::User)
        return "toolkit/targets" +
               QDir::cleanPath(QString::fromStdString(path.substr(include))).toStdString();
    QString name = QDir::cleanPath(QString::fromStdString(path));
    const QString source = QDir::cleanPath(QString::fromStdString(sourcePath));
    const QString folder = source.left(source.lastIndexOf('/') + 1);
    if (name.startsWith(folder)) name.remove(0, folder.size());
    if (name.startsWith('/') || name.startsWith("../")) name = name.section('/', -1);
    return name == ".." ? "kernel.cu" : name.toStdString();
}

QJsonObject codeValue(const SceneCode& code) {
    const std::string& sourcePath = code.files.front().path;
    QJsonObject value = fileValue(code.files.front(), sourcePath);
    QJsonArray others;
    for (std::size_t i = 1; i < code.files.size(); ++i) others << fileValue(code.files[i], sourcePath);
    if (!others.isEmpty()) value["files"] = others;
    QJsonObject builds;
    for (const auto& [mode, key] : buildKeys)
        if (!code.ptx(mode).empty())
            builds[key] = QString::fromStdString(portablePtx(code.ptx(mode), sourcePath));
    if (!builds.isEmpty()) value["ptx"] = builds;
    return value;
}

std::optional<SceneCode> readCode(const QJsonValue& value) {
    if (!value["text"].isString()) return std::nullopt;
    SceneCode code{.files = {readSceneFile(value)}};
    for (const QJsonValue other : value["files"].toArray()) code.files.push_back(readSceneFile(other));
    for (const auto& [mode, key] : buildKeys) code.ptx(mode) = value["ptx"][key].toString().toStdString();
    return code;
}

}  // namespace warpglass
