#include "widgets/theme/theme.hpp"

#include <algorithm>

#include "widgets/theme/projector.hpp"

namespace warpglass {
namespace {

void setLightColours(Theme& t) {
    t.window = QColor(0xf4f5f7);
    t.card = QColor(0xffffff);
    t.border = QColor(0xdadee5);
    t.well = QColor(0xedeff3);
    t.text = QColor(0x161a23);
    t.muted = QColor(0x565f70);
    t.faint = QColor(0xa5adbb);
    t.accent = QColor(0x0a5fd2);
    t.accentFill = QColor(0xe4eefc);
    t.good = QColor(0x0b7a55);
    t.goodFill = QColor(0xdcf3ea);
    t.warning = QColor(0x8a5a00);
    t.warningFill = QColor(0xfdf0d0);
    t.bad = QColor(0xc02424);
    t.badFill = QColor(0xfde6e6);
    t.onStrong = QColor(0xffffff);
    t.gridInk = QColor(0xac4c05);
    t.blockInk = t.accent;
    t.keyword = QColor(0x7b2fa8);
    t.type = QColor(0x0b6e75);
    t.literal = QColor(0x0b7a55);
    t.comment = QColor(0x677080);
    t.fills = {QColor(0x8ecdf0), QColor(0xf6c667), QColor(0x7fd1b5),
               QColor(0xe3b0cf), QColor(0xf4ec9a), QColor(0xeea279)};
    t.inks = {QColor(0x0072b2), QColor(0x9a6700), QColor(0x00805d),
              QColor(0xa8467e), QColor(0x756d00), QColor(0xb84f00)};
}

void setDarkColours(Theme& t) {
    t.window = QColor(0x12151b);
    t.card = QColor(0x1c2029);
    t.border = QColor(0x343b49);
    t.well = QColor(0x2a303c);
    t.text = QColor(0xeef1f6);
    t.muted = QColor(0xa3acbc);
    t.faint = QColor(0x5d6678);
    t.accent = QColor(0x6cb0ff);
    t.accentFill = QColor(0x21344f);
    t.good = QColor(0x5fd0a5);
    t.goodFill = QColor(0x193a31);
    t.warning = QColor(0xf2c260);
    t.warningFill = QColor(0x40351a);
    t.bad = QColor(0xff8a85);
    t.badFill = QColor(0x4a2327);
    t.onStrong = QColor(0x12151b);
    t.gridInk = QColor(0xf5a55b);
    t.blockInk = t.accent;
    t.keyword = QColor(0xd0a2f7);
    t.type = QColor(0x6fd3da);
    t.literal = QColor(0x8bdcb4);
    t.comment = QColor(0x8f99ab);
    t.fills = {QColor(0x6fb7e0), QColor(0xe3b04f), QColor(0x62bd9e),
               QColor(0xd096b9), QColor(0xdcd37c), QColor(0xdd8c60)};
    t.inks = {QColor(0x7cc4f0), QColor(0xf0bd59), QColor(0x7fd1b5),
              QColor(0xe3a6cb), QColor(0xe8e08a), QColor(0xf09c6e)};
}

struct Face {
    bool code;
    int pixels;
    QFont::Weight weight;
};

Face faceOf(TextRole role) {
    switch (role) {
        case TextRole::Caption: return {false, 14, QFont::Normal};
        case TextRole::Body: return {false, 16, QFont::Normal};
        case TextRole::Heading: return {false, 16, QFont::DemiBold};
        case TextRole::Statement: return {false, 18, QFont::DemiBold};
        case TextRole::CodeSmall: return {true, 14, QFont::Normal};
        case TextRole::Code: return {true, 16, QFont::Normal};
        case TextRole::CodeLarge: return {true, 20, QFont::Bold};
    }
    return {false, 16, QFont::Normal};
}

}  // namespace

QColor mix(const QColor& from, const QColor& to, double share) {
    const auto between = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {between(from.red(), to.red()), between(from.green(), to.green()),
            between(from.blue(), to.blue())};
}

QColor Theme::faded(const QColor& colour) const {
    return mix(card, colour, mode == ThemeMode::Light ? 0.3 : 0.18);
}

QFont Theme::font(TextRole role) const {
    const Face face = faceOf(role);
    // Each face fills in the symbols that the other lacks.
    const QString sans = QStringLiteral("Warpglass Sans"), mono = QStringLiteral("Warpglass Mono");
    QFont font(face.code ? QStringList{mono, sans} : QStringList{sans, mono});
    font.setPixelSize(std::max(px(face.pixels), leastTextPixels(*this)));
    font.setWeight(face.weight);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    // Coloured fringes suit neither projectors nor saved pictures.
    // Code has no kerning, and shaping it anyway takes a third of the time that a page needs to draw.
    font.setStyleStrategy(static_cast<QFont::StyleStrategy>(QFont::NoSubpixelAntialias |
                                                            (face.code ? QFont::PreferNoShaping : 0)));
    return font;
}

QFont Theme::boldFont(TextRole role) const {
    QFont bold = font(role);
    bold.setWeight(faceOf(role).code ? QFont::Bold : QFont::DemiBold);
    return bold;
}

Theme makeTheme(ThemeMode mode, double scale) {
    Theme made{.mode = mode, .scale = scale, .onFill = QColor(0x10141c)};
    mode == ThemeMode::Light ? setLightColours(made) : setDarkColours(made);
    return made;
}

}  // namespace warpglass
