#pragma once

#include <string>
#include <string_view>

namespace warpglass::timeline {

/// An argument of a call in the source, without its casts.
struct ArgumentText {
    enum class Form {
        Other,
        Variable,   ///< `name`
        AddressOf,  ///< `&name`
    };

    std::string name;  ///< "d_a" for `(void**)&d_a`, `d_a + offset`, `&d_a[i]` and `d_a.data()`.
    Form form = Form::Other;
};

/// Argument `index` of the call of `function` in the statement that starts on `line`. The name is empty if
/// that statement has no such call, or several.
ArgumentText argumentText(std::string_view source, int line, std::string_view function, int index);

}  // namespace warpglass::timeline
