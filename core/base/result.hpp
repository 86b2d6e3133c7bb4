#pragma once

#include <string>
#include <utility>

#include <tl/expected.hpp>

namespace warpglass {

/// A mistake in the user's input, or something missing on the machine, in whole sentences.
struct Error {
    std::string cause;
    std::string fix;   ///< What to do about it; may be empty.
    std::string file;  ///< For a mistake in code: where it is. Otherwise empty.
    int line = 0;

    /// One line: "file:line: cause fix".
    std::string text() const;
};

template <class T>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error) {
    return tl::unexpected(std::move(error));
}

inline tl::unexpected<Error> fail(std::string cause, std::string fix = {}) {
    return fail(Error{.cause = std::move(cause), .fix = std::move(fix)});
}

}  // namespace warpglass
