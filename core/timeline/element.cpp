#include "core/timeline/element.hpp"

namespace warpglass::timeline {

arguments::ElementType Element::shownAs() const {
    using arguments::ElementType;
    ElementType type = arguments::findElementType(scalar).value_or(
        ElementType{"unsigned", ElementType::Kind::Unsigned, bytes % 4 == 0 ? 4U : 1U});
    type.scalars = 1;
    return type;
}

Element pointeeOf(std::string_view pointerType) {
    if (!pointerType.ends_with('*')) return {};
    pointerType.remove_suffix(1);
    const auto type = arguments::findElementType(pointerType);
    return type ? Element{type->name, type->bytes(), type->name} : Element{};
}

}  // namespace warpglass::timeline
