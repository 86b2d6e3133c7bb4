// A web server on this computer, with small wheels that are laid out as NVIDIA's are.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "engine/fetch/releases.hpp"

namespace warpglass::test {

class WheelServer {
public:
    enum class Manner { Proper, IgnoresRanges, DamagesAByte, BreaksOff, Stalls, HangsUp, HasNoSuchFile };
    using Files = std::map<std::string, std::string>;

    WheelServer();
    ~WheelServer();

    /// Serves a wheel with these files, named from the toolkit's folder, and a licence.
    fetch::Wheel addWheel(const std::string& name, const Files& files, bool onlyHeaders = false);
    /// Release 13.0.1. Its nvcc is a script that tells its version, and otherwise runs `whenCompiling`.
    fetch::Release addRelease(const std::string& whenCompiling = "exit 0");

    static constexpr const char* licence = "The terms of the sample licence.";
    static constexpr std::size_t libraryBytes = 200'000;
    std::atomic<Manner> manner = Manner::Proper;
    std::atomic<std::size_t> sentBytes = 0;

private:
    void answer(int connection);

    int listener_;
    int port_ = 0;
    std::mutex mutex_;
    Files wheels_;
    std::jthread thread_;
};

}  // namespace warpglass::test
