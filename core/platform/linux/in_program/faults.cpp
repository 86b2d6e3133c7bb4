#include "core/platform/faults.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <ucontext.h>

namespace warpglass::platform {
namespace {

// Of x86-64.
constexpr greg_t trapFlag = 0x100;
constexpr greg_t writeFault = 2;

/// In the order of Crash.
constexpr std::array crashSignals{SIGSEGV, SIGBUS, SIGTRAP, SIGFPE, SIGABRT, SIGILL};

FaultHandlers faultHandlers;

Crash crashOf(int signalNumber) {
    return static_cast<Crash>(std::ranges::find(crashSignals, signalNumber) - crashSignals.begin());
}

greg_t* registersIn(void* context) {
    return static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
}

void onMemoryFault(int signalNumber, siginfo_t* fault, void* context) {
    greg_t* registers = registersIn(context);
    const int savedErrno = errno;
    const AfterFault next =
        faultHandlers.onMemoryFault(crashOf(signalNumber), reinterpret_cast<std::uintptr_t>(fault->si_addr),
                                    (registers[REG_ERR] & writeFault) != 0);
    if (next == AfterFault::RetryOneInstruction) registers[REG_EFL] |= trapFlag;
    errno = savedErrno;
}

void onStepped(int, siginfo_t*, void* context) {
    registersIn(context)[REG_EFL] &= ~trapFlag;
    faultHandlers.onStepped();
}

void onOtherCrash(int signalNumber, siginfo_t*, void*) {
    faultHandlers.onOtherCrash(crashOf(signalNumber));
}

void handle(int signalNumber, void (*handler)(int, siginfo_t*, void*), int flags) {
    struct sigaction action {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | flags;
    sigaction(signalNumber, &action, nullptr);
}

}  // namespace

void watchFaults(const FaultHandlers& handlers) {
    faultHandlers = handlers;
    // A stack of its own, since the program's may be what has run out.
    static std::array<char, 1 << 20> stack;
    const stack_t alternative{.ss_sp = stack.data(), .ss_size = stack.size()};
    sigaltstack(&alternative, nullptr);
    for (const int signalNumber : {SIGSEGV, SIGBUS}) handle(signalNumber, onMemoryFault, 0);
    handle(SIGTRAP, onStepped, 0);
    for (const int signalNumber : {SIGFPE, SIGABRT, SIGILL})
        handle(signalNumber, onOtherCrash, SA_NODEFER | static_cast<int>(SA_RESETHAND));
}

void dieOf(Crash kind) {
    const int signalNumber = crashSignals[static_cast<std::size_t>(kind)];
    std::signal(signalNumber, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    std::raise(signalNumber);
    std::_Exit(128 + signalNumber);
}

}  // namespace warpglass::platform
