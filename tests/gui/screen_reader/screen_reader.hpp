#pragma once

namespace warpglass::test {

/// Qt sends accessibility events only while it believes that a screen reader runs.
void pretendScreenReader(bool isRunning);

}  // namespace warpglass::test
