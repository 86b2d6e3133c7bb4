#pragma once

#include <QColor>
#include <QFont>
#include <QObject>
#include <array>
#include <cstdint>

namespace warpglass {

enum class ThemeMode { Light, Dark };

/// What a piece of text is for. The role decides its face, size and weight.
enum class TextRole {
    Caption,    ///< Legends and axis labels.
    Body,       ///< Sentences and controls.
    Heading,    ///< The title of a card.
    Statement,  ///< The one sentence that says what is happening.
    CodeSmall,  ///< Numbers in cells.
    Code,       ///< Source code.
    CodeLarge,  ///< A formula that is the point of the view.
};

/// Every colour, font and length of the interface, named by meaning.
struct Theme {
    ThemeMode mode = ThemeMode::Light;
    double scale = 1;  ///< Multiplies every font size and length.

    QColor window, card, border;
    QColor well;  ///< An empty cell or track on a card.
    QColor text, muted;
    QColor faint;  ///< Lines that should recede. Too weak for text.
    QColor accent, accentFill;
    QColor good, goodFill, warning, warningFill, bad, badFill;
    QColor onStrong;  ///< Text on a fill of accent, good, warning or bad.
    /// The grid and blockIdx keep one colour on every page, and so do the block and threadIdx.
    QColor gridInk, blockInk;
    QColor keyword, type, literal, comment;

    /// Fills for warps, blocks and SMs: tints of Okabe and Ito's colours, which colour-blind readers can tell
    /// apart.
    std::array<QColor, 6> fills;
    QColor onFill;  ///< Text on one of `fills`.
    /// The same hues, strong enough for lines and text on a card.
    std::array<QColor, 6> inks;

    QColor fill(std::uint64_t index) const { return fills[index % fills.size()]; }
    QColor ink(std::uint64_t index) const { return inks[index % inks.size()]; }
    /// `colour` faded towards the card, as for a lane that is switched off.
    QColor faded(const QColor& colour) const;

    QFont font(TextRole role) const;
    QFont boldFont(TextRole role) const;
    /// A length that is `length` pixels at scale 1.
    int px(double length) const { return qRound(length * scale); }
    int gap() const { return px(12); }
    int padding() const { return px(14); }
};

Theme makeTheme(ThemeMode mode, double scale = 1);

/// `share` of the way from one colour to the other.
QColor mix(const QColor& from, const QColor& to, double share);

/// The theme of the running application.
const Theme& theme();

/// Restyles and repaints every widget. Needs a QApplication.
void applyTheme(const Theme& next);

/// For the few widgets that keep something derived from the theme.
class ThemeEvents : public QObject {
    Q_OBJECT
public:
    static ThemeEvents* instance();
signals:
    void changed();
};

}  // namespace warpglass
