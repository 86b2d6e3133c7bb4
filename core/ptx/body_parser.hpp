#pragma once

#include <map>
#include <string>

#include "core/ptx/module.hpp"
#include "core/ptx/tokens.hpp"

namespace warpglass::ptx {

/// The names of Module::variables that every function can see.
using VariableIndex = std::map<std::string, std::uint32_t, std::less<>>;

/// Reads "{ … }" into `function`, whose parameters are known. Adds its locations and shared arrays to
/// `module`.
void parseBody(Tokens& tokens, Function& function, Module& module, const VariableIndex& moduleVariables);

}  // namespace warpglass::ptx
