#include "core/platform/browser_page.hpp"

#include <utility>

#include "core/platform/web/script.hpp"

namespace warpglass::platform {
namespace {

PageListener pageListener;
std::function<void(const std::string&)> useChosen;

void hearOfEvent(const char* name, const char* first, const char* second) {
    const std::string_view event = name;
    if (event == "file") pageListener.onFile(first);
    if (event == "link") pageListener.onLink(first);
    if (event == "failure") pageListener.onFailure(first, second);
    if (event == "leaving") pageListener.onLeaving();
    if (event == "fullScreenEnded") pageListener.onFullScreenEnded();
    if (event == "chosen" && useChosen) std::exchange(useChosen, {})(first);
}

}  // namespace

std::string pageAddress() {
    return callHost("address");
}

void listenToPage(PageListener listener) {
    pageListener = std::move(listener);
    webListen(hearOfEvent);
}

void forgetLink() {
    callHost("forgetLink");
}

void showProgram() {
    callHost("showProgram");
}

void fillScreen(bool fills) {
    callHost(fills ? "enterFullScreen" : "leaveFullScreen");
}

void chooseFile(const std::vector<std::string>& suffixes, std::function<void(const std::string&)> use) {
    std::string list;
    for (const std::string& suffix : suffixes) list += (list.empty() ? "" : ",") + suffix;
    useChosen = std::move(use);
    callHost("chooseFile", list);
}

void fetchSiteFile(const std::string& address) {
    callHost("fetchSiteFile", address);
}

}  // namespace warpglass::platform
