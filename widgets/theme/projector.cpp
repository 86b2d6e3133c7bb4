#include "widgets/theme/projector.hpp"

#include <algorithm>
#include <cmath>

namespace warpglass {
namespace {

constexpr double textContrast = 7, lineContrast = 3;

int smallestTextPixels = 0;

double luminance(const QColor& colour) {
    const auto linear = [](double v) {
        return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
           0.0722 * linear(colour.blueF());
}

/// Keeps the hue, and moves towards black or white only as far as it must.
void strengthen(QColor& ink, double ratio, const Theme& t) {
    const QColor start = ink, extreme = t.mode == ThemeMode::Light ? Qt::black : Qt::white;
    QList<QColor> grounds{t.card, t.window, t.well, t.accentFill, t.goodFill, t.warningFill, t.badFill};
    for (const QColor& fill : t.fills) grounds << t.faded(fill);
    for (const QColor& ground : grounds)
        for (int percent = 1; percent <= 100 && contrast(ink, ground) < ratio; ++percent)
            ink = mix(start, extreme, percent / 100.0);
}

}  // namespace

double contrast(const QColor& a, const QColor& b) {
    const double first = luminance(a) + 0.05, second = luminance(b) + 0.05;
    return std::max(first, second) / std::min(first, second);
}

Theme makeProjectorTheme(ThemeMode mode, double scale) {
    Theme t = makeTheme(mode, scale);
    for (QColor* ink : {&t.text, &t.muted, &t.accent, &t.good, &t.warning, &t.bad, &t.gridInk, &t.blockInk,
                        &t.keyword, &t.type, &t.literal, &t.comment})
        strengthen(*ink, textContrast, t);
    for (QColor& ink : t.inks) strengthen(ink, textContrast, t);
    strengthen(t.faint, lineContrast, t);
    t.border = mix(t.border, t.faint, 0.4);
    return t;
}

int smallestText() {
    return smallestTextPixels;
}

int leastTextPixels(const Theme& theme) {
    constexpr int leastAtDesk = 10;
    return isProjected() ? smallestTextPixels : std::max(leastAtDesk, theme.px(leastAtDesk));
}

QFont sizedFont(QFont font, double pixels, const Theme& theme) {
    font.setPixelSize(std::max(static_cast<int>(std::clamp(pixels, 1.0, 1e4)), leastTextPixels(theme)));
    return font;
}

void setSmallestText(int pixels) {
    smallestTextPixels = pixels;
}

}  // namespace warpglass
