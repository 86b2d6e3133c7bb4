#include "core/launch/device_profile.hpp"

#include <cctype>
#include <vector>

#include "core/base/say.hpp"

namespace warpglass {
namespace {

constexpr std::uint32_t kib = 1024;
constexpr std::uint32_t mib = 1024 * kib;
constexpr std::uint64_t gib = std::uint64_t{1024} * mib;

}  // namespace

std::span<const DeviceProfile> builtInProfiles() {
    // The H100's limits were read from the device; the other rows are published specifications.
    // clang-format off
    static const std::vector<DeviceProfile> profiles{
    //                                      per SM                             shared per block
    //   id         name        CC      SMs cores threads blocks shared     opt-in     reserved unit memory       L2        clock    memory clock, bus
        {"rtx2070", "RTX 2070", {7, 5}, 36,  64,  1024,   16,    64 * kib,  64 * kib,  0,       256, 8 * gib,     4 * mib,  1620000, 7001000,  256},
        {"t4",      "T4",       {7, 5}, 40,  64,  1024,   16,    64 * kib,  64 * kib,  0,       256, 16 * gib,    4 * mib,  1590000, 5001000,  256},
        {"a100",    "A100",     {8, 0}, 108, 64,  2048,   32,    164 * kib, 163 * kib, kib,     128, 40 * gib,    40 * mib, 1410000, 1215000,  5120},
        {"rtx3060", "RTX 3060", {8, 6}, 28,  128, 1536,   16,    100 * kib, 99 * kib,  kib,     128, 12 * gib,    3 * mib,  1777000, 7501000,  192},
        {"rtx4090", "RTX 4090", {8, 9}, 128, 128, 1536,   24,    100 * kib, 99 * kib,  kib,     128, 24 * gib,    72 * mib, 2520000, 10501000, 384},
        {"h100",    "H100",     {9, 0}, 132, 128, 2048,   32,    228 * kib, 227 * kib, kib,     128, 85017493504, 50 * mib, 1980000, 2619000,  5120},
    };
    // clang-format on
    return profiles;
}

const DeviceProfile& defaultProfile() {
    return builtInProfiles().back();
}

Result<DeviceProfile> findProfile(std::string_view id) {
    std::string wanted;
    for (const unsigned char letter : id)
        if (std::isalnum(letter) != 0) wanted += static_cast<char>(std::tolower(letter));
    std::string known;
    for (const DeviceProfile& profile : builtInProfiles()) {
        if (profile.id == wanted) return profile;
        known += (known.empty() ? "" : ", ") + profile.id;
    }
    return fail(say("There is no device profile \"{}\".", id), say("Choose one of {}.", known));
}

}  // namespace warpglass
