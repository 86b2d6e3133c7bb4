#include "app/fetch/nvcc_strip.hpp"

#include "app/window/main_window.hpp"
#include "core/platform/fetching.hpp"
#include "core/platform/machine.hpp"
#include "engine/fetch/choice.hpp"
#include "kernels/device/detection.hpp"

namespace warpglass {
namespace {

Result<fetch::Offer> offerForThisComputer(const std::stop_token& stop) {
    return fetch::releaseForThisComputer().and_then([&](const fetch::Release& release) {
        return fetch::makeOffer(release, platform::fetchedToolkitFolder(), gpu::detectGpu().driverVersion,
                                stop);
    });
}

}  // namespace

NvccStrip::NvccStrip(MainWindow& window, FetchDialog::MakeOffer makeOffer)
    : Notice("nvcc"), window_(window), makeOffer_(std::move(makeOffer)) {
    compile::setMissingToolkitListener(
        [this] { QMetaObject::invokeMethod(this, &NvccStrip::offer, Qt::QueuedConnection); });
}

NvccStrip::~NvccStrip() {
    compile::setMissingToolkitListener({});
}

void NvccStrip::offer() {
    const QString question =
        tr("Your own code needs nvcc, NVIDIA's compiler. Warpglass can download it for you.");
    if (isDeclined_ || text() == question) return;
    say(question, Tone::Warning,
        {{tr("Get nvcc…"), [this] { openDialog(); }}, {tr("Not now"), [this] { isDeclined_ = true; }}});
}

void NvccStrip::openDialog() {
    auto* dialog = new FetchDialog(window_, makeOffer_);
    connect(dialog, &QDialog::rejected, this, &NvccStrip::offer);
    connect(dialog, &FetchDialog::installed, this, [this] {
        say(tr("nvcc is installed, so your own code can run now."), Tone::Good, {{tr("OK"), {}}});
        if (Page* page = window_.currentPage()) page->compileAgain();
    });
    dialog->open();
}

void offerToFetchNvcc(MainWindow& window) {
    if (platform::isDesktop() && !compile::isNvccChosenByUser())
        window.addStrip(new NvccStrip(window, offerForThisComputer));
}

}  // namespace warpglass
