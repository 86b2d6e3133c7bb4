#include "engine/fetch/installation.hpp"

#include <chrono>
#include <filesystem>

#include "core/base/files.hpp"
#include "core/base/say.hpp"
#include "core/base/source_text.hpp"
#include "core/platform/fetching.hpp"
#include "core/platform/places.hpp"
#include "engine/fetch/choice.hpp"
#include "engine/fetch/download.hpp"
#include "engine/fetch/unpacking.hpp"
#include "engine/process/process.hpp"

namespace warpglass::fetch {
namespace {

namespace fs = std::filesystem;

/// A folder on the same disk as `destination`, so that what is put together there can be moved in one step.
Result<TemporaryFolder> makeStage(const fs::path& destination) {
    std::error_code problem;
    fs::create_directories(destination.parent_path(), problem);
    if (problem)
        return fail(
            say("{} could not be prepared: {}.", destination.parent_path().string(), problem.message()));
    // A fetch that was killed has left its stage behind. A younger one may still be in use.
    const auto longAgo = fs::file_time_type::clock::now() - std::chrono::hours(24);
    for (const fs::directory_entry& entry : fs::directory_iterator(destination.parent_path(), problem))
        if (fs::exists(entry.path() / "unfinished-toolkit", problem) &&
            entry.last_write_time(problem) < longAgo)
            fs::remove_all(entry.path(), problem);
    return TemporaryFolder::create(destination.parent_path());
}

Result<void> gatherWheels(const Release& release, const TemporaryFolder& stage, const std::string& toolkit,
                          const std::function<void(double)>& onProgress, const std::stop_token& stop) {
    std::uint64_t earlierBytes = 0;
    const OnBytes onBytes = [&](std::uint64_t bytes) {
        onProgress(static_cast<double>(earlierBytes + bytes) / static_cast<double>(release.downloadBytes()));
    };
    for (const Wheel& wheel : release.wheels) {
        const std::string path = stage / wheel.fileName();
        auto added =
            download(wheel, path, onBytes, stop).and_then([&] { return unpack(wheel, path, toolkit, stop); });
        if (!added) return added;
        std::error_code ignored;
        fs::remove(path, ignored);
        earlierBytes += wheel.downloadBytes();
    }
    onProgress(1);
    return {};
}

/// An nvcc that answers can still disagree with the host's compiler, or with its headers.
Result<void> tryOut(const std::string& toolkit, const TemporaryFolder& stage, const std::stop_token& stop) {
    auto written =
        writeFile(stage / "trial.cu", "__global__ void trial() {}\nint main() { trial<<<1, 1>>>(); }\n");
    if (!written) return written;
    const auto built = runProcess({.command = {platform::programFile(toolkit + "/bin/nvcc"), "trial.cu"},
                                   .workingDirectory = stage.path(),
                                   .environment = {{"TMPDIR", "."}, {"LC_ALL", "C"}},
                                   .timeout = std::chrono::minutes(5)},
                                  stop);
    if (stop.stop_requested()) return fail(cancellation());
    if (built && built->succeeded()) return {};
    return fail(
        say("The nvcc that was downloaded cannot build a small program here, so it was not installed: {}",
            built ? lineOf(built->err + built->out, 1) : built.error().cause));
}

Result<void> moveIntoPlace(const std::string& toolkit, const TemporaryFolder& stage,
                           const std::string& folder) {
    // The earlier toolkit goes into the stage, and is removed with that.
    std::error_code ignored, problem;
    fs::rename(folder, stage / "earlier", ignored);
    fs::rename(toolkit, folder, problem);
    if (!problem) return {};
    fs::rename(stage / "earlier", folder, ignored);
    return fail(say("{} could not be prepared: {}.", folder, problem.message()));
}

}  // namespace

Result<Offer> makeOffer(const Release& release, const std::string& folder, int driverVersion,
                        const std::stop_token& stop) {
    if (folder.empty()) return fail(say("There is no home folder to install nvcc in."));
    // nvcc pastes its own path into shell commands, in double quotes, and into lists that a colon divides.
    if (const std::size_t at = folder.find_first_of("$`\"\\:"); at != std::string::npos)
        return fail(say("nvcc cannot work in {}, because that path has a {} in it.", folder, folder[at]),
                    say("Install the CUDA toolkit in another folder, and set WARPGLASS_NVCC to its nvcc."));
    const auto scratch = TemporaryFolder::create();
    if (!scratch) return fail(scratch.error());
    const std::string path = *scratch / release.wheels.front().fileName();
    const std::string summary =
        joined(say("This downloads nvcc {} from NVIDIA's own packages ({} MB), and installs it in {}. It is "
                   "NVIDIA's "
                   "software, under NVIDIA's licence.",
                   release.version, (release.downloadBytes() + 999'999) / 1'000'000, folder),
               driverWarning(release, driverVersion));
    return download(release.wheels.front(), path, {}, stop)
        .and_then([&] { return licenceIn(path); })
        .map([&](std::string licence) {
            return Offer{release, folder, summary, std::move(licence)};
        });
}

Result<compile::Toolkit> install(const Offer& offer, const std::function<void(double)>& onProgress,
                                 const std::stop_token& stop) {
    const auto stage = makeStage(offer.folder);
    if (!stage) return fail(stage.error());
    const std::string toolkit = *stage / "unfinished-toolkit";
    return gatherWheels(offer.release, *stage, toolkit, onProgress, stop)
        .and_then([&] {
            platform::addUsualLibraryNames(toolkit);
            return tryOut(toolkit, *stage, stop);
        })
        .and_then([&] { return moveIntoPlace(toolkit, *stage, offer.folder); })
        .and_then([&] { return compile::examineNvcc(platform::programFile(offer.folder + "/bin/nvcc")); });
}

}  // namespace warpglass::fetch
