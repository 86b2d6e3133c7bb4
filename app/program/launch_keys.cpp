#include "app/program/launch_keys.hpp"

#include <QJsonArray>
#include <algorithm>

#include <fmt/core.h>

#include "app/scene/scene_code.hpp"
#include "core/base/source_text.hpp"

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
    if (!recording.run) return fail("The program has not run.");
    const auto capture = recording.run->captureOf(launch);
    if (!capture) return fail(capture.error());
    const timeline::Timeline& timeline = recording.run->timeline;
    if (capture->module >= timeline.ptx.size()) return fail("The code of this launch was not kept.");

    QJsonArray arguments, buffers;
    for (const emulator::Argument& argument : capture->arguments)
        arguments.append(QString::fromLatin1("bytes:" + asByteArray(argument).toHex()));
    for (const timeline::CapturedArray& array : capture->arrays)
        buffers.append(bufferKeys(array, timeline, buffers.size()));
    QJsonObject keys{{"source", codeValue(codeOf(recording, timeline.ptx[capture->module]))},
                     {"build", recording.mode == BuildMode::Optimised ? "optimised" : "as-written"},
                     {"device", QString::fromStdString(recording.device)},
                     {"kernel", QString::fromStdString(capture->kernel)},
                     {"grid", dimsText(capture->config.grid)},
                     {"block", dimsText(capture->config.block)},
                     {"shared", static_cast<qint64>(capture->config.dynamicSharedBytes)},
                     {"arguments", arguments},
                     {"buffers", buffers}};
    return keys;
}

}  // namespace warpglass::program
