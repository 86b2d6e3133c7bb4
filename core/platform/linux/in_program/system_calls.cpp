// The kernel raises no fault for a locked page: it fails the call. So reading a file straight into managed
// memory, or writing one from it, has to be announced.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <dlfcn.h>
#include <sys/types.h>

#include "core/platform/hooks.hpp"

namespace warpglass::platform {
namespace {

template <class Result, class... Arguments>
Result callNext(Result (*&next)(Arguments...), const char* name, Arguments... arguments) {
    if (next == nullptr) next = reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name));
    return next(arguments...);
}

struct Piece {
    const void* memory;
    std::size_t bytes;
};

void announcePieces(const void* pieces, int count, bool areWritten) {
    for (const Piece& piece : std::span(static_cast<const Piece*>(pieces), std::max(count, 0)))
        hooks::systemAccess(piece.memory, piece.bytes, areWritten);
}

}  // namespace

// Named by asm labels, so that they cannot collide with the C library's declarations or fortified wrappers.
ssize_t announcedRead(int file, void* memory, std::size_t bytes) asm("read");
ssize_t announcedRead(int file, void* memory, std::size_t bytes) {
    static decltype(&announcedRead) next;
    hooks::systemAccess(memory, bytes, true);
    return callNext(next, "read", file, memory, bytes);
}

ssize_t announcedCheckedRead(int file, void* memory, std::size_t bytes, std::size_t room) asm("__read_chk");
ssize_t announcedCheckedRead(int file, void* memory, std::size_t bytes, std::size_t room) {
    static decltype(&announcedCheckedRead) next;
    hooks::systemAccess(memory, bytes, true);
    return callNext(next, "__read_chk", file, memory, bytes, room);
}

ssize_t announcedReadAt(int file, void* memory, std::size_t bytes, off_t offset) asm("pread");
ssize_t announcedReadAt(int file, void* memory, std::size_t bytes, off_t offset) {
    static decltype(&announcedReadAt) next;
    hooks::systemAccess(memory, bytes, true);
    return callNext(next, "pread", file, memory, bytes, offset);
}

ssize_t announcedCheckedReadAt(int file, void* memory, std::size_t bytes, off_t offset,
                               std::size_t room) asm("__pread_chk");
ssize_t announcedCheckedReadAt(int file, void* memory, std::size_t bytes, off_t offset, std::size_t room) {
    static decltype(&announcedCheckedReadAt) next;
    hooks::systemAccess(memory, bytes, true);
    return callNext(next, "__pread_chk", file, memory, bytes, offset, room);
}

ssize_t announcedReadPieces(int file, const void* pieces, int count) asm("readv");
ssize_t announcedReadPieces(int file, const void* pieces, int count) {
    static decltype(&announcedReadPieces) next;
    announcePieces(pieces, count, true);
    return callNext(next, "readv", file, pieces, count);
}

ssize_t announcedWriteAt(int file, const void* memory, std::size_t bytes, off_t offset) asm("pwrite");
ssize_t announcedWriteAt(int file, const void* memory, std::size_t bytes, off_t offset) {
    static decltype(&announcedWriteAt) next;
    hooks::systemAccess(memory, bytes, false);
    return callNext(next, "pwrite", file, memory, bytes, offset);
}

// What a program calls that is built with _FILE_OFFSET_BITS=64.
asm(".globl pread64, __pread64_chk, pwrite64\n.set pread64, pread\n.set __pread64_chk, __pread_chk\n.set "
    "pwrite64, pwrite");

ssize_t announcedWrite(int file, const void* memory, std::size_t bytes) asm("write");
ssize_t announcedWrite(int file, const void* memory, std::size_t bytes) {
    static decltype(&announcedWrite) next;
    hooks::systemAccess(memory, bytes, false);
    return callNext(next, "write", file, memory, bytes);
}

ssize_t announcedWritePieces(int file, const void* pieces, int count) asm("writev");
ssize_t announcedWritePieces(int file, const void* pieces, int count) {
    static decltype(&announcedWritePieces) next;
    announcePieces(pieces, count, false);
    return callNext(next, "writev", file, pieces, count);
}

std::size_t announcedFileRead(void* memory, std::size_t size, std::size_t count, void* file) asm("fread");
std::size_t announcedFileRead(void* memory, std::size_t size, std::size_t count, void* file) {
    static decltype(&announcedFileRead) next;
    hooks::systemAccess(memory, size * count, true);
    return callNext(next, "fread", memory, size, count, file);
}

std::size_t announcedCheckedFileRead(void* memory, std::size_t room, std::size_t size, std::size_t count,
                                     void* file) asm("__fread_chk");
std::size_t announcedCheckedFileRead(void* memory, std::size_t room, std::size_t size, std::size_t count,
                                     void* file) {
    static decltype(&announcedCheckedFileRead) next;
    hooks::systemAccess(memory, size * count, true);
    return callNext(next, "__fread_chk", memory, room, size, count, file);
}

std::size_t announcedFileWrite(const void* memory, std::size_t size, std::size_t count,
                               void* file) asm("fwrite");
std::size_t announcedFileWrite(const void* memory, std::size_t size, std::size_t count, void* file) {
    static decltype(&announcedFileWrite) next;
    hooks::systemAccess(memory, size * count, false);
    return callNext(next, "fwrite", memory, size, count, file);
}

}  // namespace warpglass::platform
