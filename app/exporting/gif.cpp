#include "app/exporting/gif.hpp"

#include <QHash>
#include <algorithm>
#include <vector>

#include <cgif.h>

#include "core/base/say.hpp"

namespace warpglass::exporting {
namespace {

// One entry stays free, to mark the pixels that are as in the frame before.
constexpr std::size_t paletteSize = 255;

int colourDistance(QRgb a, QRgb b) {
    const int red = qRed(a) - qRed(b), green = qGreen(a) - qGreen(b), blue = qBlue(a) - qBlue(b);
    return 2 * red * red + 4 * green * green + blue * blue;
}

/// Takes again and again the colour that is served worst, weighted by its area. So flat fills stay exact.
/// `entries` comes with each colour's count of pixels, and leaves with its place in the palette.
std::vector<std::uint8_t> choosePalette(QHash<QRgb, int>& entries) {
    struct Use {
        QRgb colour;
        std::int64_t pixels, error = INT_MAX;
        int entry = 0;
    };
    std::vector<Use> uses;
    for (auto use = entries.cbegin(); use != entries.cend(); ++use) uses.push_back({use.key(), *use});
    std::ranges::sort(uses, {}, &Use::colour);
    std::vector<std::uint8_t> palette;
    Use* worst = &uses.front();
    for (std::size_t entry = 0; entry < paletteSize && worst->error > 0; ++entry) {
        const QRgb chosen = worst->colour;
        for (const int part : {qRed(chosen), qGreen(chosen), qBlue(chosen)})
            palette.push_back(static_cast<std::uint8_t>(part));
        std::int64_t mostHarm = -1;
        for (Use& use : uses) {
            if (const int error = colourDistance(use.colour, chosen); error < use.error)
                use = {use.colour, use.pixels, error, static_cast<int>(entry)};
            if (use.error * use.pixels <= mostHarm) continue;
            mostHarm = use.error * use.pixels;
            worst = &use;
        }
    }
    for (const Use& use : uses) entries[use.colour] = use.entry;
    return palette;
}

/// Calls `visit` with the colour, start and length of each run of equal pixels.
template <class Visit>
void forEachRun(const QImage& image, Visit visit) {
    const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
    const int count = image.width() * image.height();
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && pixels[end] == pixels[first]) ++end;
        visit(pixels[first], first, end - first);
    }
}

}  // namespace

void GifEncoder::Close::operator()(st_gif* gif) const {
    cgif_close(gif);
}

void GifEncoder::start(QSize size) {
    size_ = size;
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(size.width());
    config.height = static_cast<std::uint16_t>(size.height());
    config.pContext = &bytes_;
    config.pWriteFn = [](void* bytes, const std::uint8_t* data, std::size_t count) {
        static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), count);
        return 0;
    };
    gif_.reset(cgif_newgif(&config));
}

void GifEncoder::add(const QImage& frame, int milliseconds) {
    if (frame.isNull()) return;
    if (!size_.isValid()) start(frame.size());
    if (!gif_) return;
    const QImage image = frame.scaled(size_, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                             .convertedTo(QImage::Format_RGB32);
    QHash<QRgb, int> entries;
    forEachRun(image, [&](QRgb colour, int, int length) { entries[colour] += length; });
    std::vector<std::uint8_t> palette = choosePalette(entries);
    std::vector<std::uint8_t> indices(static_cast<std::size_t>(size_.width()) * size_.height());
    forEachRun(image, [&](QRgb colour, int first, int length) {
        std::fill_n(&indices[first], length, static_cast<std::uint8_t>(entries[colour]));
    });

    CGIF_FrameConfig config{};
    config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    if (!previous_.isNull()) {
        const auto* before = reinterpret_cast<const QRgb*>(previous_.constBits());
        const auto* now = reinterpret_cast<const QRgb*>(image.constBits());
        config.attrFlags |= CGIF_FRAME_ATTR_HAS_SET_TRANS;
        config.transIndex = static_cast<std::uint8_t>(palette.size() / 3);
        palette.resize(palette.size() + 3);
        for (std::size_t pixel = 0; pixel < indices.size(); ++pixel)
            if (before[pixel] == now[pixel]) indices[pixel] = config.transIndex;
    }
    previous_ = image;
    config.pLocalPalette = palette.data();
    config.numLocalPaletteEntries = static_cast<std::uint16_t>(palette.size() / 3);
    config.pImageData = indices.data();
    config.delay = static_cast<std::uint16_t>(milliseconds / 10);
    cgif_addframe(gif_.get(), &config);  // A failure shows on closing.
}

Result<std::string> GifEncoder::finish() {
    if (!gif_ || cgif_close(gif_.release()) != CGIF_OK) return fail(say("The GIF could not be encoded."));
    return std::move(bytes_);
}

}  // namespace warpglass::exporting
