#include "app/scene/packed_bytes.hpp"

#include <QtEndian>

#include <zlib.h>

namespace warpglass {

QString packBytes(std::string_view bytes, int level) {
    return qCompress(reinterpret_cast<const uchar*>(bytes.data()), std::ssize(bytes), level).toBase64();
}

// qUncompress takes the count as a hint only, and goes on for as long as the stream does.
std::optional<std::string> unpackBytes(const QString& text, std::size_t mostBytes) {
    constexpr qsizetype countBytes = 4;
    constexpr std::size_t bestRatioOfZlib = 1032;
    const QByteArray packed = QByteArray::fromBase64(text.toLatin1());
    if (packed.size() < countBytes) return {};
    uLongf count = qFromBigEndian<quint32>(packed.constData());
    if (count > mostBytes || count > packed.size() * bestRatioOfZlib) return {};
    std::string bytes(count, 0);
    const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &count,
                                  reinterpret_cast<const Bytef*>(packed.constData()) + countBytes,
                                  packed.size() - countBytes);
    return status == Z_OK && count == bytes.size() ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace warpglass
