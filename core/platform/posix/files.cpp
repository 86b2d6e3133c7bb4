#include "core/platform/files.hpp"

#include <cerrno>
#include <cstdlib>

#include <fcntl.h>
#include <unistd.h>

namespace warpglass::platform {

std::FILE* openFile(const std::string& path, std::string mode) {
    return std::fopen(path.c_str(), (mode += 'e').c_str());
}

bool flushToDisk(std::FILE* file) {
    // Some file systems cannot be asked.
    return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP);
}

bool mayWrite(const std::string& path) {
    return access(path.c_str(), W_OK) == 0;
}

std::string makePrivateFolder(const std::string& prefix) {
    std::string path = prefix + "XXXXXX";
    return mkdtemp(path.data()) != nullptr ? path : std::string();
}

void withOutputOnStderr(const std::function<void()>& work) {
    const int out = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    work();
    std::fflush(stdout);
    dup2(out, STDOUT_FILENO);
    close(out);
}

DirectOutput DirectOutput::appendingTo(const std::string& path) {
    return DirectOutput(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

DirectOutput DirectOutput::joiningStandardStreams() {
    const DirectOutput output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3));
    dup2(STDOUT_FILENO, STDERR_FILENO);
    return output;
}

void DirectOutput::write(std::string_view text) const {
    while (!text.empty()) {
        const ssize_t count = ::write(file_, text.data(), text.size());
        if (count <= 0) return;
        text.remove_prefix(count);
    }
}

}  // namespace warpglass::platform
