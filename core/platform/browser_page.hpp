// The page on which the program runs in a browser. Only the browser's build has it.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace warpglass::platform {

/// The page's own address, without what follows "#".
std::string pageAddress();

struct PageListener {
    /// A file has been dropped or fetched, and a copy is at this path.
    std::function<void(const std::string& path)> onFile;
    /// The page has been opened, or changed, with this address.
    std::function<void(const std::string& link)> onLink;
    /// A file could not be had.
    std::function<void(const std::string& name, const std::string& cause)> onFailure;
    /// The page is out of sight, and may end without any further word.
    std::function<void()> onLeaving;
    /// The user has left the full screen, by a key that the browser keeps to itself.
    std::function<void()> onFullScreenEnded;
};
void listenToPage(PageListener listener);

/// Takes a link out of the address bar, so that a reload does not go back to it.
void forgetLink();
/// Takes away what the page shows while the program loads.
void showProgram();
void fillScreen(bool fills);

/// Shows the browser's dialog, and calls `use` with the path of a copy of what is chosen. With no suffixes
/// (".cu"), any file can be chosen. A file that is written beside such a copy, in the working folder, is
/// downloaded.
void chooseFile(const std::vector<std::string>& suffixes, std::function<void(const std::string&)> use);
/// Fetches a file of the site, for onFile. An address on any other host leads to onFailure.
void fetchSiteFile(const std::string& address);

/// Runs a command that waits for the window's events, which `main` cannot do in a browser, and ends this
/// child with its status.
void runAsChild(std::function<int()> command);

}  // namespace warpglass::platform
