#include <cstdlib>

#include <pthread.h>

#include "core/platform/hooks.hpp"

extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void __libc_free(void*);
}

namespace warpglass::platform {
namespace {

std::mutex mutexOfHeap;

// A child must not inherit the lock from a thread that does not exist there.
[[gnu::constructor]] void guardAgainstForks() {
    pthread_atfork([] { mutexOfHeap.lock(); }, [] { mutexOfHeap.unlock(); }, [] { mutexOfHeap.unlock(); });
}

void* announced(void* memory, std::size_t bytes) {
    hooks::allocated(memory, bytes);
    return memory;
}

}  // namespace

std::mutex& heapMutex() {
    return mutexOfHeap;
}

extern "C" void* malloc(std::size_t bytes) noexcept {
    return announced(__libc_malloc(bytes), bytes);
}

extern "C" void* calloc(std::size_t count, std::size_t bytes) noexcept {
    return announced(__libc_calloc(count, bytes), count * bytes);
}

extern "C" void* realloc(void* memory, std::size_t bytes) noexcept {
    hooks::reallocating(memory);
    return announced(__libc_realloc(memory, bytes), bytes);
}

extern "C" void free(void* memory) noexcept {
    __libc_free(hooks::freeing(memory));
}

}  // namespace warpglass::platform
