// From the names in PTX back to the names in the source.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"
#include "core/ptx/module.hpp"

namespace warpglass::ptx {

/// "void demo::scale<float>(float*, int)". A name that is not mangled comes back as it is.
std::string demangle(const std::string& symbol);

/// A function's name with its namespaces and template arguments: "demo::scale<float>".
std::string functionName(const std::string& symbol);

/// The C++ types of a function's parameters, such as "float const*". Empty for an extern "C" function.
std::vector<std::string> parameterTypes(const std::string& symbol);

/// A variable's own name: "tile" for a shared array inside a kernel.
std::string variableName(const std::string& symbol);

/// The kernel that `name` means: "scale", "demo::scale<float>", "scale(float*, int)" or the mangled symbol.
/// If there is none, or several, the error lists the choices.
Result<const Function*> findKernel(const Module& module, std::string_view name);

enum class FileKind {
    User,
    /// A header of thin wrappers, such as atomicAdd's. What it does counts as done by its caller.
    Intrinsics,
    /// CUB, Thrust, libcu++ and cooperative groups: code with its own reasons, which the user cannot mend.
    Library,
};

/// Judges by the path alone, because a .ptx file may come from any machine.
FileKind kindOfFile(std::string_view path);

}  // namespace warpglass::ptx
