#pragma once

#include "core/emulator/decoder.hpp"

namespace warpglass::emulator {

/// Takes a scope. Everything wider than a block is the whole device.
inline Scope takeScope(Decoder& decoder) {
    return decoder.takeOneOf({"cta", "gl", "gpu", "sys", "cluster"}) == 0U ? Scope::Block : Scope::Device;
}

/// Takes the space, ordering and scope of a memory instruction, and the cache hints, which change no result.
inline void takeMemoryModifiers(Decoder& decoder, Ordering usual) {
    Op& op = decoder.op;
    op.space = decoder.takeSpace();
    const auto ordering = decoder.takeOneOf({"weak", "volatile", "relaxed", "acquire", "release", "acq_rel"});
    op.ordering = ordering ? static_cast<Ordering>(*ordering) : usual;
    op.scope = takeScope(decoder);
    decoder.ignore({"nc", "ca", "cg", "cs", "lu", "cv", "wb", "wt", "mmio"});
    decoder.ignoreStartingWith("L1::");
    decoder.ignoreStartingWith("L2::");
}

}  // namespace warpglass::emulator
