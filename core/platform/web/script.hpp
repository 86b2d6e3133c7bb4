// What the C++ of this folder calls in the page. library.js defines it.
#pragma once

#include <cstdlib>
#include <memory>
#include <string>

extern "C" {

using WebCallback = void (*)(void* context);

int webCanPause();
/// Calls `entry` on the given stack, where it may call webPause(). It returns at the first pause, or at the
/// end.
void webStartOnStack(WebCallback entry, void* context, void* stackTop);
/// The last thing that such an entry calls.
void webLeaveStack();
/// Lets the page go on for at least so long. The caller then restores its own stack pointer.
void webPause(double milliseconds);
void* webStackPointer();
void webSetStackPointer(void* pointer);
void webCallLater(double milliseconds, WebCallback callback, void* context);

/// Calls a method of the page's `Host` (resources/web/host.js) with two texts, and gives its answer as a
/// text, to be freed.
char* webCallHost(const char* method, const char* first, const char* second);
/// Gives the `Host` the function through which it tells of events.
void webListen(void (*listener)(const char* event, const char* first, const char* second));
double webMemoryLimit();
}

namespace warpglass::platform {

inline std::string callHost(const char* method, const std::string& first = {},
                            const std::string& second = {}) {
    const std::unique_ptr<char, decltype(&std::free)> answer(
        webCallHost(method, first.c_str(), second.c_str()), &std::free);
    return answer.get();
}

}  // namespace warpglass::platform
