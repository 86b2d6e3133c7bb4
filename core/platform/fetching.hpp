// What fetching nvcc asks of this system.
#pragma once

#include <string>

namespace warpglass::platform {

/// Where a toolkit that was fetched for this user lies, among the user's data. Empty if there is no such
/// place.
std::string fetchedToolkitFolder();

/// The file of the certificates that this system trusts; empty if none was found.
std::string trustedCertificatesFile();

/// What an administrator types to install g++.
std::string commandThatInstallsHostCompiler();

/// NVIDIA's wheels hold no links. This adds those by which nvcc and CMake find the toolkit's libraries.
void addUsualLibraryNames(const std::string& toolkit);

}  // namespace warpglass::platform
