#include "app/cli/fetch_command.hpp"

#include <cctype>
#include <cstdio>
#include <filesystem>
#include <iostream>
#include <thread>

#include <fmt/core.h>

#include "core/platform/fetching.hpp"
#include "core/platform/places.hpp"
#include "core/platform/this_process.hpp"
#include "engine/fetch/choice.hpp"
#include "engine/fetch/installation.hpp"
#include "kernels/device/detection.hpp"

namespace warpglass::cli {
namespace {

Result<void> askToAccept(const fetch::Offer& offer) {
    fmt::print("{}\n\n{}\nDo you accept the licence above? Type yes or no: ", offer.licence, offer.summary);
    std::fflush(stdout);
    std::string line, answer;
    if (!std::getline(std::cin, line)) fmt::print("\n");
    for (const unsigned char letter : line)
        if (std::isspace(letter) == 0) answer += static_cast<char>(std::tolower(letter));
    if (answer == "yes" || answer == "y") return {};
    return fail("The licence was not accepted, so nothing was installed.",
                "A script can accept it with --accept-licence.");
}

/// It prints whole lines, so that a log reads as well as a terminal. Ctrl-C stops it in good order.
Result<compile::Toolkit> installWithProgress(const fetch::Offer& offer) {
    platform::outliveInterrupts();
    std::stop_source stop;
    const std::jthread watcher([&stop](const std::stop_token& done) {
        while (!done.stop_requested() && !platform::wasInterrupted())
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        stop.request_stop();
    });
    int shownTenths = -1;
    const auto show = [&shownTenths](double share) {
        const int tenths = static_cast<int>(10 * share);
        if (std::exchange(shownTenths, tenths) == tenths) return;
        fmt::print(stderr, "warpglass: Downloaded {}%.{}\n", 10 * tenths,
                   tenths == 10 ? " Trying it out." : "");
    };
    return fetch::install(offer, show, stop.get_token());
}

class FetchNvccCommand final : public Command {
public:
    std::string name() const override { return "fetch-nvcc"; }
    std::string summary() const override {
        return "Get the CUDA compiler from NVIDIA's own packages, without root";
    }
    std::vector<Option> options() override {
        return {
            flagOption("--accept-licence", accepts_, "Accept NVIDIA's licence without being shown it"),
            flagOption("--list", lists_, "Only print the addresses of the files that this computer needs"),
            textOption("--from", "FOLDER", from_, "Take those files from a folder, and use no network")};
    }

    Result<ExitStatus> run() override {
        if (std::error_code ignored; !from_.empty() && !std::filesystem::is_directory(from_, ignored))
            return fail(fmt::format("--from: {} is not a folder.", from_));
        const auto release = fetch::releaseForThisComputer();
        if (!release) return fail(release.error());
        if (lists_) {
            for (const fetch::Wheel& wheel : release->wheels) fmt::print("{}\n", wheel.url);
            return ExitStatus::Fine;
        }
        const auto toolkit = provide(*release);
        if (!toolkit) return fail(toolkit.error());
        fmt::print("nvcc {} is installed in {}. To remove it, delete that folder.\n", toolkit->version,
                   toolkit->root);
        if (compile::isNvccChosenByUser())
            fmt::print("Warpglass will use it only once WARPGLASS_NVCC is no longer set.\n");
        return ExitStatus::Fine;
    }

private:
    Result<compile::Toolkit> provide(const fetch::Release& release) const {
        const std::string folder = platform::fetchedToolkitFolder();
        if (auto present = compile::examineNvcc(platform::programFile(folder + "/bin/nvcc"));
            !folder.empty() && present && present->version == release.version)
            return present;
        const auto offer = fetch::makeOffer(from_.empty() ? release : fetch::takenFromFolder(release, from_),
                                            folder, gpu::detectGpu().driverVersion);
        if (!offer) return fail(offer.error());
        if (accepts_)
            fmt::print(stderr, "warpglass: {} Its text will be in {}/licences.\n", offer->summary, folder);
        else if (const auto accepted = askToAccept(*offer); !accepted)
            return fail(accepted.error());
        return installWithProgress(*offer);
    }

    bool accepts_ = false, lists_ = false;
    std::string from_;
};

}  // namespace

std::unique_ptr<Command> makeFetchNvccCommand() {
    return std::make_unique<FetchNvccCommand>();
}

}  // namespace warpglass::cli
