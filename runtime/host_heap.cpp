#include "runtime/host_heap.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>

#include <pthread.h>
#include <sys/mman.h>

#include "runtime/host_access.hpp"
#include "runtime/host_pages.hpp"

extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void __libc_free(void*);
}

namespace warpglass::runtime {
namespace {

/// A program with more live blocks than this is building a data structure, and should not be slowed down.
constexpr std::size_t mostBlocks = 20'000;
constexpr std::size_t largeBlockBytes = 4096;

constexpr std::size_t largestHeldBackBytes = std::size_t{8} << 20;

// Any other model of thread-local storage may call malloc.
[[gnu::tls_model("initial-exec")]] thread_local bool insideRuntime = false;

std::mutex heapMutex;
std::map<std::uintptr_t, HeapBlock>* heapBlocks = nullptr;
std::uint64_t heapSerial = 0;
std::array<HeapBlock, 32> heldBack;
std::size_t nextHeldBack = 0;

// A child must not inherit the lock from a thread that does not exist there.
[[gnu::constructor]] void guardAgainstForks() {
    pthread_atfork([] { heapMutex.lock(); }, [] { heapMutex.unlock(); }, [] { heapMutex.unlock(); });
}

void* remember(void* memory, std::size_t bytes) {
    if (insideRuntime || memory == nullptr) return memory;
    const InsideRuntime inside;
    const std::lock_guard lock(heapMutex);
    if (heapBlocks == nullptr) heapBlocks = new std::map<std::uintptr_t, HeapBlock>;
    const auto address = reinterpret_cast<std::uintptr_t>(memory);
    if (heapBlocks->size() < mostBlocks || bytes >= largeBlockBytes)
        (*heapBlocks)[address] = {address, bytes, ++heapSerial};
    return memory;
}

std::optional<HeapBlock> forgetBlock(void* memory) {
    if (insideRuntime || memory == nullptr) return std::nullopt;
    const InsideRuntime inside;
    const std::lock_guard lock(heapMutex);
    if (heapBlocks == nullptr) return std::nullopt;
    const auto entry = heapBlocks->extract(reinterpret_cast<std::uintptr_t>(memory));
    return entry ? std::optional(entry.mapped()) : std::nullopt;
}

/// Keeps the block from being used again for a while, and gives the one whose time is up.
void* holdBack(const HeapBlock& block) {
    const std::lock_guard lock(heapMutex);
    return reinterpret_cast<void*>(std::exchange(heldBack[nextHeldBack++ % heldBack.size()], block).address);
}

}  // namespace

std::optional<HeapBlock> heapBlockAt(std::uintptr_t address) {
    const std::lock_guard lock(heapMutex);
    if (heapBlocks == nullptr) return std::nullopt;
    const auto after = heapBlocks->upper_bound(address);
    if (after == heapBlocks->begin()) return std::nullopt;
    const HeapBlock& block = std::prev(after)->second;
    return address - block.address < block.bytes ? std::optional(block) : std::nullopt;
}

bool wasJustFreed(std::uintptr_t address) {
    const std::lock_guard lock(heapMutex);
    return std::ranges::any_of(heldBack,
                               [=](const HeapBlock& block) { return address - block.address < block.bytes; });
}

bool isMapped(std::uintptr_t address) {
    constexpr std::uintptr_t pageBytes = 4096;
    unsigned char resident = 0;
    return mincore(reinterpret_cast<void*>(address / pageBytes * pageBytes), 1, &resident) == 0 ||
           errno != ENOMEM;
}

InsideRuntime::InsideRuntime(bool inside) : before_(std::exchange(insideRuntime, inside)) {}

InsideRuntime::~InsideRuntime() {
    insideRuntime = before_;
}

extern "C" void* malloc(std::size_t bytes) noexcept {
    return remember(__libc_malloc(bytes), bytes);
}

extern "C" void* calloc(std::size_t count, std::size_t bytes) noexcept {
    return remember(__libc_calloc(count, bytes), count * bytes);
}

extern "C" void* realloc(void* memory, std::size_t bytes) noexcept {
    forgetBlock(memory);
    return remember(__libc_realloc(memory, bytes), bytes);
}

extern "C" void free(void* memory) noexcept {
    const auto address = reinterpret_cast<std::uintptr_t>(memory);
    if (emulator::deviceWindow.holds(address) || hostPagesWindow.holds(address)) crashInFree(address);
    const auto block = forgetBlock(memory);
    if (!block && !insideRuntime && wasJustFreed(address)) crashInFree(address);
    __libc_free(block && block->bytes <= largestHeldBackBytes ? holdBack(*block) : memory);
}

}  // namespace warpglass::runtime
