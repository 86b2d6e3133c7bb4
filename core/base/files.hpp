#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/result.hpp"

namespace warpglass {

/// The bytes of a file. One that is larger than `limitBytes` is refused.
Result<std::string> readFile(const std::string& path, std::uint64_t limitBytes = UINT64_MAX);

/// Replaces the file in one step, so that a failure leaves the old one and a reader never sees half.
Result<void> writeFile(const std::string& path, std::string_view contents);

/// A new, private folder that is removed with all it holds when its owner goes.
class TemporaryFolder {
public:
    /// Below `parent`, or below the system's folder for temporary files.
    static Result<TemporaryFolder> create(const std::string& parent = {});

    TemporaryFolder(TemporaryFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
    TemporaryFolder& operator=(TemporaryFolder&& other) noexcept;
    ~TemporaryFolder();

    const std::string& path() const { return path_; }
    std::string operator/(std::string_view name) const { return path_ + "/" + std::string(name); }

private:
    explicit TemporaryFolder(std::string path) : path_(std::move(path)) {}

    std::string path_;
};

}  // namespace warpglass
