#include "core/platform/open_gl.hpp"

#include <cstdlib>

#include <dlfcn.h>

namespace warpglass::platform {
namespace {

template <class Function>
Function* functionOf(void* library, const char* name) {
    return reinterpret_cast<Function*>(dlsym(library, name));
}

/// The libraries are looked for at run time, because the runtime of users' programs contains this folder too.
bool offersGlxWithNoDriver() {
    void* x11 = dlopen("libX11.so.6", RTLD_LAZY);
    void* glx = dlopen("libGLX.so.0", RTLD_LAZY);
    if (x11 == nullptr || glx == nullptr) return false;
    void* display = functionOf<void*(const char*)>(x11, "XOpenDisplay")(nullptr);
    if (display == nullptr) return false;
    int errorBase = 0, eventBase = 0, count = 0;
    const bool offers =
        functionOf<int(void*, int*, int*)>(glx, "glXQueryExtension")(display, &errorBase, &eventBase) != 0;
    if (offers) {
        const int screen = functionOf<int(void*)>(x11, "XDefaultScreen")(display);
        if (void* formats =
                functionOf<void*(void*, int, int*)>(glx, "glXGetFBConfigs")(display, screen, &count))
            functionOf<int(void*)>(x11, "XFree")(formats);
    }
    functionOf<int(void*)>(x11, "XCloseDisplay")(display);
    return offers && count == 0;
}

}  // namespace

void ruleOutBrokenOpenGl() {
    if (std::getenv("DISPLAY") == nullptr || !offersGlxWithNoDriver()) return;
    setenv("QT_XCB_GL_INTEGRATION", "none", 0);
    // The off-screen platform uses the display's OpenGL too.
    setenv("QT_QPA_OFFSCREEN_NO_GLX", "1", 0);
}

}  // namespace warpglass::platform
