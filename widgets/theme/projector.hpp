// What a washed-out projector asks of a theme.
#pragma once

#include "widgets/theme/theme.hpp"

namespace warpglass {

/// WCAG's ratio, from 1 to 21.
double contrast(const QColor& a, const QColor& b);

/// Every colour of text has a contrast of 7:1 or more with the cards, the window and the fills.
Theme makeProjectorTheme(ThemeMode mode, double scale);

/// No font of a theme is smaller than this many pixels. It is 0, except while presenting.
int smallestText();
/// Takes effect with the next applyTheme().
void setSmallestText(int pixels);
inline bool isProjected() {
    return smallestText() > 0;
}

/// What does not fit at this size is left out, not shrunk.
int leastTextPixels(const Theme& theme);
/// The font at `pixels`, or at the least size if that is more.
QFont sizedFont(QFont font, double pixels, const Theme& theme);

}  // namespace warpglass
