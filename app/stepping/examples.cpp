#include "app/stepping/examples.hpp"

#include <QtGlobal>

namespace warpglass::stepping {

std::span<const Example> examples() {
    static constexpr Example all[] = {
        {"indexing", QT_TRANSLATE_NOOP("Examples", "Which element is mine?")},
        {"greeting", QT_TRANSLATE_NOOP("Examples", "A guard, and none")},
        {"local_arrays", QT_TRANSLATE_NOOP("Examples", "Local arrays and registers")},
        {"divergence", QT_TRANSLATE_NOOP("Examples", "Divergence")},
        {"memory_spaces", QT_TRANSLATE_NOOP("Examples", "Memory spaces")},
        {"coalescing", QT_TRANSLATE_NOOP("Examples", "Coalescing")},
        {"banks", QT_TRANSLATE_NOOP("Examples", "Bank conflicts")},
        {"reverse", QT_TRANSLATE_NOOP("Examples", "A missing barrier")},
        {"counter", QT_TRANSLATE_NOOP("Examples", "Lost updates")},
        {"transpose", QT_TRANSLATE_NOOP("Examples", "Transpose")},
        {"reduction", QT_TRANSLATE_NOOP("Examples", "Reduction")},
        {"shuffle", QT_TRANSLATE_NOOP("Examples", "Shuffles and votes")},
        {"scan", QT_TRANSLATE_NOOP("Examples", "Scan")},
        {"histogram", QT_TRANSLATE_NOOP("Examples", "Histogram")},
        {"matmul", QT_TRANSLATE_NOOP("Examples", "Matrix product")},
    };
    return all;
}

std::optional<SceneCode> exampleCode(std::string_view id) {
    const std::string name = std::string(id) + ".cu";
    const auto source = findEmbedded(exampleFiles(), name);
    if (!source) return std::nullopt;
    SceneCode code{.files = {{name, std::string(*source)}}};
    for (const BuildMode mode : {BuildMode::AsWritten, BuildMode::Optimised})
        code.ptx(mode) = findEmbeddedPtx(exampleFiles(), name, mode).value_or("");
    return code;
}

}  // namespace warpglass::stepping
