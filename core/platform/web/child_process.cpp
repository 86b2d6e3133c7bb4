// The only program that a browser can start is this one, in a hidden frame (resources/web/children.js).
#include "core/platform/child_process.hpp"

#include <cstring>

#include "core/platform/places.hpp"
#include "core/platform/web/script.hpp"
#include "core/platform/worker.hpp"

namespace warpglass::platform {
namespace {

class TooOldBrowser final : public std::error_category {
public:
    const char* name() const noexcept override { return "browser"; }
    std::string message(int /*code*/) const override {
        return "this needs a newer browser, with WebAssembly's promise integration (JSPI)";
    }
};

const TooOldBrowser tooOldBrowser;

class FramedChild final : public ChildProcess {
public:
    explicit FramedChild(ChildSetup setup) : setup_(std::move(setup)) {}
    ~FramedChild() override {
        if (!id_.empty()) callHost("removeChild", id_);
    }

    std::error_code start() override {
        if (setup_.program != ownExecutablePath())
            return make_error_code(std::errc::no_such_file_or_directory);
        // Waiting for it takes a task that can pause.
        if (webCanPause() == 0) return {1, tooOldBrowser};
        id_ = callHost("makeChild");
        for (std::size_t word = 1; word < setup_.command.size(); ++word)
            callHost("addChildArgument", id_, setup_.command[word]);
        callHost("startChild", id_);
        return {};
    }

    bool hasEnded() const override { return !callHost("childStatus", id_).empty(); }

    bool exchange(std::chrono::milliseconds wait) override {
        if (wait.count() > 0) waitForOthers();
        const std::string out = callHost("takeChildOutput", id_, "out"),
                          err = callHost("takeChildOutput", id_, "err");
        if (!out.empty()) setup_.onOut(out);
        if (!err.empty()) setup_.onErr(err);
        return !out.empty() || !err.empty();
    }

    ChildEnding end() override {
        const std::string status = callHost("childStatus", id_);
        return status.empty() ? ChildEnding{.status = 1, .crashed = true}
                              : ChildEnding{.status = std::stoi(status)};
    }

private:
    ChildSetup setup_;
    std::string id_;
};

}  // namespace

std::unique_ptr<ChildProcess> makeChildProcess(ChildSetup setup) {
    return std::make_unique<FramedChild>(std::move(setup));
}

std::string crashName(int status) {
    return strsignal(status - 128);
}

bool kernelConfines() {
    return false;
}

std::string kernelConfinementName() {
    return "the desktop program";
}

}  // namespace warpglass::platform
