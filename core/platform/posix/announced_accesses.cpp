#include "core/platform/announced_accesses.hpp"

namespace warpglass::platform {

// The compiler puts in the calls that ThreadSanitizer needs, and in_program/announced_accesses.cpp receives
// them in that library's place. The functions on blocks of memory have to stay calls, to be wrapped.
std::string announcingCompilerFlag() {
    return "-Xcompiler=-fsanitize=thread,-U__SANITIZE_THREAD__,-Wno-tsan,-U_FORTIFY_SOURCE,"
           "-fno-builtin-memcpy,-fno-builtin-memmove,-fno-builtin-memset,-fno-builtin-memcmp";
}

std::string announcingLinkerFlag() {
    return "-Xlinker=--wrap=memcpy,--wrap=memmove,--wrap=memset,--wrap=memcmp";
}

}  // namespace warpglass::platform
