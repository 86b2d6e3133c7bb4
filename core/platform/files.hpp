// Files and streams, where standard C++ does not reach.
#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>

namespace warpglass::platform {

/// As std::fopen, for a path in UTF-8. Children do not inherit the file.
std::FILE* openFile(const std::string& path, std::string mode);
/// Returns once all that was written is on the disk. If false, errno says why.
bool flushToDisk(std::FILE* file);
/// Whether the user may write the file, or into the folder. If not, errno says why.
bool mayWrite(const std::string& path);
/// A new folder for this user alone, whose path starts with `prefix`. If empty, errno says why.
std::string makePrivateFolder(const std::string& prefix);

/// Does `work`, while all that is printed goes to stderr, also what a library or the driver prints.
void withOutputOnStderr(const std::function<void()>& work);

/// Writes at once, with no buffer and no lock, so that it works in a crash too. It is never closed.
class DirectOutput {
public:
    /// Writes nowhere.
    DirectOutput() = default;
    static DirectOutput appendingTo(const std::string& path);
    /// Sends stderr to where stdout goes, and writes there too.
    static DirectOutput joiningStandardStreams();

    bool isOpen() const { return file_ >= 0; }
    void write(std::string_view text) const;

private:
    explicit DirectOutput(int file) : file_(file) {}

    int file_ = -1;
};

}  // namespace warpglass::platform
