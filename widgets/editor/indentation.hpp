#pragma once

class QKeyEvent;
class QTextCursor;

namespace warpglass {

/// The keys that edit more than a character: Enter keeps the indent, } closes it, Tab and Shift+Tab shift
/// lines, and Ctrl+/ comments them out or in. Each is one step of undo. False for any other key.
bool editWithIndentation(const QKeyEvent& key, QTextCursor& cursor);

}  // namespace warpglass
