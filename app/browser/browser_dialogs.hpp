#pragma once

#include "app/window/dialogs.hpp"

namespace warpglass {

/// Opening takes a copy of a file that the user picks, and saving asks for a name and downloads the file.
std::unique_ptr<FileDialogs> makeBrowserDialogs();

}  // namespace warpglass
