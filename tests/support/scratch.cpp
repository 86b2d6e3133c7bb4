#include "tests/support/scratch.hpp"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace warpglass::test {

std::string Scratch::write(std::string_view name, std::string_view contents) const {
    std::string file = folder_ / name;
    std::filesystem::create_directories(std::filesystem::path(file).parent_path());
    if (const auto written = writeFile(file, contents); !written)
        throw std::runtime_error(written.error().text());
    return file;
}

ScopedVariable::ScopedVariable(std::string name, const std::string& value) : name_(std::move(name)) {
    if (const char* before = std::getenv(name_.c_str())) before_ = before;
    setenv(name_.c_str(), value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
    if (before_)
        setenv(name_.c_str(), before_->c_str(), 1);
    else
        unsetenv(name_.c_str());
}

}  // namespace warpglass::test
