// Most changes to single bytes only make a file that does not parse. These keep its outer form, and reach
// into the PTX and the packed data that it carries.
#pragma once

#include "tests/stress/dice.hpp"
#include "tests/stress/samples.hpp"

namespace warpglass::stress {

QByteArray damaged(FileKind kind, const QByteArray& bytes, Dice& dice);

/// `bytes` with a part of `donor` in it.
QByteArray crossed(const QByteArray& bytes, const QByteArray& donor, Dice& dice);

}  // namespace warpglass::stress
