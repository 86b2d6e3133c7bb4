#include "app/program/launch_keys.hpp"

#include <QJsonArray>
#include <algorithm>

#include <fmt/core.h>

#include "app/scene/scene_code.hpp"
#include "core/base/say.hpp"
#include "core/ptx/names.hpp"

namespace warpglass::program {
namespace {

QByteArray asByteArray(const std::vector<std::uint8_t>& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), static_cast<qsizetype>(bytes.size())};
}

QString dimsText(Dim3 size) {
    return QString("%1,%2,%3").arg(size.x).arg(size.y).arg(size.z);
}

/// "float[64]". An array of structs is given as the numbers that they are made of.
std::string typeText(const timeline::CapturedArray& array, const timeline::Timeline& timeline) {
    const auto buffer = std::ranges::find(timeline.buffers, array.address, &timeline::Buffer::address);
    const timeline::Element element =
        buffer != timeline.buffers.end() ? buffer->element : timeline::Element{};
    auto type = arguments::findElementType(element.scalar);
    if (!type || array.bytes.size() % type->bytes() != 0)
        type = arguments::findElementType(array.bytes.size() % 4 == 0 ? "unsigned" : "unsigned char");
    return fmt::format("{}[{}]", type->name, array.bytes.size() / type->bytes());
}

QJsonObject bufferKeys(const timeline::CapturedArray& array, const timeline::Timeline& timeline,
                       qsizetype number) {
    const std::string name = !array.symbol.empty()     ? array.symbol
                             : array.info.name.empty() ? fmt::format("buffer{}", number + 1)
                                                       : array.info.name;
    QJsonObject keys{{"name", QString::fromStdString(name)},
                     {"type", QString::fromStdString(typeText(array, timeline))},
                     {"address", QString::number(array.address)},
                     {"data", QString::fromLatin1(asByteArray(array.bytes).toBase64())}};
    if (!array.symbol.empty()) keys["variable"] = true;
    if (array.unwritten.empty()) return keys;
    std::vector<std::uint8_t> written(array.bytes.size(), emulator::holdsValue);
    for (const timeline::Range range : array.unwritten)
        for (std::uint64_t at = range.begin; at < std::min<std::uint64_t>(range.end, written.size()); ++at)
            written[at] = emulator::neverWritten;
    keys["written"] = QString::fromLatin1(asByteArray(written).toBase64());
    return keys;
}

/// The texture that a kernel's argument stands for, if it does.
const emulator::Texture* textureIn(const timeline::Capture& capture, std::size_t argument) {
    const std::vector<std::string> types = ptx::parameterTypes(capture.kernel);
    if (argument >= types.size() || types[argument] != "unsigned long long") return nullptr;
    for (const timeline::CapturedTexture& captured : capture.textures)
        if (emulator::argumentFrom(captured.handle) == capture.arguments[argument]) return &captured.texture;
    return nullptr;
}

/// The Step page's textures take the nearest texel, and clamp at the edges.
Result<QJsonObject> textureKeys(const emulator::Texture& texture, const timeline::Capture& capture,
                                const QString& name) {
    using emulator::Texture;
    const auto array = std::ranges::find_if(capture.arrays, [&](const timeline::CapturedArray& one) {
        const std::uint64_t offset = texture.texels - one.address;
        return offset < one.bytes.size() && texture.totalBytes() <= one.bytes.size() - offset;
    });
    // Without normalised coordinates, wrapping and mirroring clamp too.
    if (array == capture.arrays.end() || texture.linearFilter || texture.normalisedCoordinates ||
        texture.readAsNormalisedFloat || std::ranges::count(texture.edges, Texture::Edge::Border) > 0)
        return fail(
            say("This launch reads a texture with filtering, borders or normalising, which the Step page "
                "cannot set up."));
    QByteArray texels;
    const char* first =
        reinterpret_cast<const char*>(array->bytes.data()) + (texture.texels - array->address);
    for (std::uint32_t row = 0; row < texture.height; ++row)
        texels.append(first + row * texture.pitchBytes, qsizetype{texture.width} * texture.texelBytes());
    const std::string integer = texture.channelBytes == 1   ? "char"
                                : texture.channelBytes == 2 ? "short"
                                                            : "int";
    const std::string scalar = texture.channel == Texture::Channel::Float
                                   ? (texture.channelBytes == 2 ? "half" : "float")
                               : texture.channel == Texture::Channel::Unsigned ? "u" + integer
                                                                               : integer;
    const std::string type = fmt::format(
        "texture:{}{}{}[{}]", scalar, texture.channelCount > 1 ? std::to_string(texture.channelCount) : "",
        texture.height > 1 ? fmt::format("[{}]", texture.height) : "", texture.width);
    return QJsonObject{{"name", name},
                       {"type", QString::fromStdString(type)},
                       {"data", QString::fromLatin1(texels.toBase64())}};
}

/// The files with the source of this PTX first.
SceneCode codeOf(const Recording& recording, const std::string& ptx) {
    SceneCode code{recording.files};
    code.ptx(recording.mode) = ptx;
    const auto sourcesEnd = code.files.begin() + static_cast<std::ptrdiff_t>(recording.sourceCount);
    const auto own = std::find_if(code.files.begin(), sourcesEnd, [&](const SourceFile& file) {
        return ptx.find('"' + file.path + '"') != std::string::npos;
    });
    if (own != sourcesEnd) std::iter_swap(code.files.begin(), own);
    return code;
}

}  // namespace

Result<QJsonObject> stepPageKeys(const Recording& recording, std::size_t launch) {
    if (!recording.run) return fail(say("The program has not run."));
    const auto capture = recording.run->captureOf(launch);
    if (!capture) return fail(capture.error());
    const timeline::Timeline& timeline = recording.run->timeline;
    if (capture->module >= timeline.ptx.size()) return fail(say("The code of this launch was not kept."));

    QJsonArray arguments, buffers;
    for (std::size_t i = 0; i < capture->arguments.size(); ++i) {
        const emulator::Texture* texture = textureIn(*capture, i);
        arguments.append(texture != nullptr
                             ? QString("texture%1").arg(i + 1)
                             : QString::fromLatin1("bytes:" + asByteArray(capture->arguments[i]).toHex()));
        if (texture == nullptr) continue;
        const auto keys = textureKeys(*texture, *capture, arguments.last().toString());
        if (!keys) return keys;
        buffers.append(*keys);
    }
    for (const timeline::CapturedArray& array : capture->arrays)
        buffers.append(bufferKeys(array, timeline, buffers.size()));
    return QJsonObject{{"source", codeValue(codeOf(recording, timeline.ptx[capture->module]))},
                       {"build", recording.mode == BuildMode::Optimised ? "optimised" : "as-written"},
                       {"device", QString::fromStdString(recording.device)},
                       {"kernel", QString::fromStdString(capture->kernel)},
                       {"grid", dimsText(capture->config.grid)},
                       {"block", dimsText(capture->config.block)},
                       {"shared", static_cast<qint64>(capture->config.dynamicSharedBytes)},
                       {"arguments", arguments},
                       {"buffers", buffers}};
}

}  // namespace warpglass::program
