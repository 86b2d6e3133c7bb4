#include "engine/fetch/unpacking.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>

#include <zip.h>

#include "core/base/files.hpp"
#include "core/base/say.hpp"
#include "engine/fetch/download.hpp"

namespace warpglass::fetch {
namespace {

namespace fs = std::filesystem;
using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

/// All the wheels of CUDA 13 share this folder, which is laid out as a toolkit is.
constexpr std::string_view toolkitInWheel = "nvidia/cu13/";

Result<Archive> openWheel(const std::string& path) {
    Archive archive(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard);
    if (!archive) return fail(say("{} is not a zip file.", fs::path(path).filename().string()));
    return archive;
}

std::vector<std::string> entryNames(const Archive& archive) {
    std::vector<std::string> names;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index)
        if (const char* name = zip_get_name(archive.get(), index, 0)) names.emplace_back(name);
    return names;
}

Result<std::string> readEntry(const Archive& archive, const std::string& name) {
    zip_stat_t status;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(archive.get(), name.c_str(), 0),
                                                                 zip_fclose);
    if (file && zip_stat(archive.get(), name.c_str(), 0, &status) == 0) {
        std::string bytes(status.size, '\0');
        if (zip_fread(file.get(), bytes.data(), bytes.size()) == std::ssize(bytes)) return bytes;
    }
    return fail(say("{} could not be unpacked.", name));
}

/// It also makes the folders above the file.
Result<void> place(const fs::path& path, const std::string& bytes) {
    std::error_code problem;
    fs::create_directories(path.parent_path(), problem);
    if (auto written = writeFile(path, bytes); !written) return written;
    if (path.parent_path().filename() == "bin")
        fs::permissions(path, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                        fs::perm_options::add, problem);
    if (problem) return fail(say("{} could not be prepared: {}.", path.string(), problem.message()));
    return {};
}

}  // namespace

Result<std::string> licenceIn(const std::string& path) {
    const Result<Archive> archive = openWheel(path);
    if (!archive) return fail(archive.error());
    for (const std::string& name : entryNames(*archive))
        if (name.find(".dist-info/") != std::string::npos && name.ends_with("/License.txt"))
            return readEntry(*archive, name);
    return fail(say("{} holds no licence.", fs::path(path).filename().string()));
}

Result<void> unpack(const Wheel& wheel, const std::string& path, const std::string& folder,
                    const std::stop_token& stop) {
    const Result<Archive> archive = openWheel(path);
    if (!archive) return fail(archive.error());
    const std::string wanted = std::string(toolkitInWheel) + (wheel.leftOut.size() > 0 ? "include/" : "");
    for (const std::string& name : entryNames(*archive)) {
        if (stop.stop_requested()) return fail(cancellation());
        if (!name.starts_with(wanted) || name.ends_with('/')) continue;
        const fs::path below = fs::path(name.substr(toolkitInWheel.size())).lexically_normal();
        if (below.has_root_path() || *below.begin() == "..")
            return fail(say("{} has a file that lies outside the toolkit: {}", wheel.fileName(), name));
        auto placed = readEntry(*archive, name).and_then([&](const std::string& bytes) {
            return place(folder / below, bytes);
        });
        if (!placed) return placed;
    }
    const std::string package = wheel.fileName().substr(0, wheel.fileName().find('-'));
    return licenceIn(path).and_then([&](const std::string& licence) {
        return place(fs::path(folder) / "licences" / (package + ".txt"), licence);
    });
}

}  // namespace warpglass::fetch
