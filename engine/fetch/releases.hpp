// The releases of nvcc that can be fetched. scripts/pin_nvcc.py writes their list.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warpglass::fetch {

/// The bytes of a file from `start` up to, but not including, `end`.
struct ByteRange {
    std::uint64_t start = 0, end = 0;

    std::uint64_t size() const { return end - start; }
};

/// One of NVIDIA's packages for Python, which is a zip file with a part of the toolkit in it.
struct Wheel {
    std::string url;
    std::uint64_t bytes = 0;
    std::string sha256;  ///< Of all that is not left out.
    /// Where the libraries lie in a wheel of which only the headers are needed. Otherwise it is empty.
    ByteRange leftOut;

    std::string fileName() const { return url.substr(url.rfind('/') + 1); }
    std::uint64_t downloadBytes() const { return bytes - leftOut.size(); }
};

struct Release {
    std::string version;  ///< "13.0.88"
    int newestGcc = 0;
    std::optional<int> newestGlibcMinor;  ///< 41 if its headers clash with those of glibc 2.42.
    std::vector<Wheel> wheels;            ///< The first is small, and has the licence.

    std::uint64_t downloadBytes() const;
};

/// The oldest comes first.
std::vector<Release> knownReleases();

/// The same release, from copies of its wheels in `folder`.
Release takenFromFolder(Release release, const std::string& folder);

}  // namespace warpglass::fetch
