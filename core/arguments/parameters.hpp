#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/arguments/element_type.hpp"
#include "core/ptx/module.hpp"

namespace warpglass::arguments {

/// A number or a pointer: a whole parameter, or one member of a struct.
struct Field {
    enum class Role : std::uint8_t { Value, Pointer, Texture };

    std::string name;
    Role role = Role::Value;
    std::uint32_t offset = 0;
    /// Of the value, or of what is pointed at. Empty for a pointer to a struct, to void or to a pointer.
    std::optional<ElementType> element;
    std::uint32_t pointeeBytes = 0;  ///< 0 when not known.
};

struct Parameter {
    std::string name;  ///< "arg0" if neither the debug information nor the source tells.
    std::string type;  ///< For showing: "const float*".
    std::uint32_t bytes = 0;
    bool isStruct = false;
    /// One, unless it is a struct. None where the types are not known; the argument's text then decides.
    std::vector<Field> fields;
};

/// Pieced together from the mangled name, from -G's debug information and from `source`, which may be empty.
std::vector<Parameter> parametersOf(const ptx::Module& module, const ptx::Function& kernel,
                                    std::string_view source);

}  // namespace warpglass::arguments
