#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/files.hpp"

namespace warpglass::test {

/// A folder for one test's files, removed afterwards.
class Scratch {
public:
    Scratch() : folder_(TemporaryFolder::create().value()) {}

    const std::string& path() const { return folder_.path(); }
    std::string operator/(std::string_view name) const { return folder_ / name; }
    /// Writes the file, and any folders above it. Returns its path.
    std::string write(std::string_view name, std::string_view contents) const;

private:
    TemporaryFolder folder_;
};

/// Sets an environment variable until the end of the scope.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::string& value);
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable();

private:
    std::string name_;
    std::optional<std::string> before_;
};

}  // namespace warpglass::test
