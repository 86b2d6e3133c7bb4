// For the runtime library: the program's faults and crashes.
#pragma once

#include <cstdint>

namespace warpglass::platform {

enum class Crash : std::uint8_t { BadAddress, BadMapping, Breakpoint, Arithmetic, Abort, IllegalInstruction };

enum class AfterFault : std::uint8_t {
    Retry,
    RetryOneInstruction  ///< And then call `onStepped`.
};

/// Each is called on the thread that faulted, with that thread's frames still on the stack.
struct FaultHandlers {
    /// `kind` is BadAddress or BadMapping.
    AfterFault (*onMemoryFault)(Crash kind, std::uintptr_t address, bool writes);
    /// Also for a breakpoint of the program's own.
    void (*onStepped)();
    void (*onOtherCrash)(Crash kind);
};

void watchFaults(const FaultHandlers& handlers);

/// Ends the process as that crash would have, had nobody watched.
[[noreturn]] void dieOf(Crash kind);

}  // namespace warpglass::platform
