#pragma once

namespace warpglass {

/// What the keyboard does alike in every window:
/// - From the first Tab until the next click, a ring marks the focus.
/// - Tab passes through an editor until another key is pressed in it. Ctrl+Tab always does.
/// - Enter presses a button, the arrows choose within a row of choices, and they move a divider.
/// Calling it again starts afresh.
void guideKeyboard();

}  // namespace warpglass
