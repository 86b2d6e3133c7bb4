#include "core/base/files.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include <fmt/core.h>

#include "core/base/say.hpp"
#include "core/platform/files.hpp"
#include "core/platform/places.hpp"
#include "core/platform/this_process.hpp"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Error> failToRead(const std::string& path) {
    return fail(say("{} could not be read: {}.", path, std::strerror(errno)));
}

tl::unexpected<Error> failToWrite(const std::string& path) {
    return fail(say("{} could not be written: {}.", path, std::strerror(errno)));
}

bool writeDirectly(const std::string& path, std::string_view contents, bool toDisk = false) {
    std::FILE* file = platform::openFile(path, "wb");
    if (file == nullptr) return false;
    const bool written = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size() &&
                         (!toDisk || platform::flushToDisk(file));
    return std::fclose(file) == 0 && written;
}

}  // namespace

Result<std::string> readFile(const std::string& path, std::uint64_t limitBytes) {
    const auto closeFile = [](std::FILE* open) { std::fclose(open); };
    const std::unique_ptr<std::FILE, decltype(closeFile)> file(platform::openFile(path, "rb"));
    if (!file) return failToRead(path);
    const auto refuse = [&] {
        return fail(say("{} is larger than the limit of {} bytes.", path, limitBytes));
    };
    std::error_code hasNoSize;
    if (fs::file_size(path, hasNoSize) > limitBytes && !hasNoSize) return refuse();
    std::string contents;
    std::array<char, 65536> buffer;
    while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
        contents.append(buffer.data(), count);
        if (contents.size() > limitBytes) return refuse();
    }
    if (std::ferror(file.get()) != 0) return failToRead(path);
    return contents;
}

Result<void> writeFile(const std::string& path, std::string_view contents) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    // A device or a pipe, such as /dev/stdout, must not be replaced by a file.
    if (fs::exists(old) && !fs::is_regular_file(old))
        return writeDirectly(path, contents) ? Result<void>{} : failToWrite(path);
    if (fs::exists(old) && !platform::mayWrite(path)) return failToWrite(path);

    static std::atomic<unsigned> serial;
    const std::string target = fs::exists(old) ? fs::canonical(path, ignored).string() : path;
    const std::string draft = fmt::format("{}.{}-{}.part", target, platform::processId(), serial++);
    // Otherwise a power cut soon after the renaming could leave neither the old contents nor the new.
    if (writeDirectly(draft, contents, fs::exists(old))) {
        if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
        if (std::rename(draft.c_str(), target.c_str()) == 0) return {};
    }
    auto failure = failToWrite(path);
    fs::remove(draft, ignored);
    return failure;
}

Result<TemporaryFolder> TemporaryFolder::create(const std::string& parent) {
    std::error_code problem;
    fs::path below = parent.empty() ? fs::temp_directory_path(problem) : fs::path(parent);
    if (problem) below = platform::plainTemporaryFolder();
    std::string path = platform::makePrivateFolder(fs::absolute(below, problem) / "warpglass-");
    if (path.empty())
        return fail(say("A folder in {} could not be made: {}.", below.string(), std::strerror(errno)));
    return TemporaryFolder(std::move(path));
}

TemporaryFolder& TemporaryFolder::operator=(TemporaryFolder&& other) noexcept {
    std::swap(path_, other.path_);
    return *this;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    if (!path_.empty()) fs::remove_all(path_, ignored);
}

}  // namespace warpglass
