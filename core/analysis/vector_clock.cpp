// An immutable binary trie with compressed paths (a Patricia tree), from the highest bit down.
#include "core/analysis/vector_clock.hpp"

#include <bit>

namespace warpglass::analysis {

struct VectorClock::Node {
    Key prefix = 0;  ///< A leaf's key, or the bits above `bit` that all keys below share.
    Key bit = 0;     ///< The bit that tells the two children apart; 0 in a leaf.
    Time time = 0;
    std::shared_ptr<const Node> clear, set;
};

namespace {

using Node = VectorClock::Node;
using Tree = std::shared_ptr<const Node>;

VectorClock::Key bitsAbove(VectorClock::Key key, VectorClock::Key bit) {
    return key & ~(bit | (bit - 1));
}

Tree withChildren(const Tree& tree, Tree clear, Tree set) {
    if (clear == tree->clear && set == tree->set) return tree;
    return std::make_shared<const Node>(Node{tree->prefix, tree->bit, 0, std::move(clear), std::move(set)});
}

/// Gives back one of its arguments wherever it can, which keeps later merges short.
Tree mergeTrees(const Tree& a, const Tree& b) {
    if (a == b || !b) return a;
    if (!a) return b;
    if (a->bit < b->bit) return mergeTrees(b, a);
    if (a->bit == b->bit && a->prefix == b->prefix) {
        if (a->bit == 0) return a->time > b->time ? a : b;
        Tree clear = mergeTrees(a->clear, b->clear), set = mergeTrees(a->set, b->set);
        return clear == b->clear && set == b->set ? b : withChildren(a, std::move(clear), std::move(set));
    }
    if (a->bit > b->bit && bitsAbove(b->prefix, a->bit) == a->prefix)
        return (b->prefix & a->bit) != 0 ? withChildren(a, a->clear, mergeTrees(a->set, b))
                                         : withChildren(a, mergeTrees(a->clear, b), a->set);
    const VectorClock::Key bit = std::bit_floor(a->prefix ^ b->prefix);
    const bool aIsSet = (a->prefix & bit) != 0;
    return std::make_shared<const Node>(
        Node{bitsAbove(a->prefix, bit), bit, 0, aIsSet ? b : a, aIsSet ? a : b});
}

}  // namespace

VectorClock::Time VectorClock::at(Key key) const {
    const Node* node = root_.get();
    while (node != nullptr && node->bit != 0) node = ((key & node->bit) != 0 ? node->set : node->clear).get();
    return node != nullptr && node->prefix == key ? node->time : 0;
}

void VectorClock::raise(Key key, Time time) {
    if (at(key) < time) root_ = mergeTrees(root_, std::make_shared<const Node>(Node{key, 0, time}));
}

void VectorClock::merge(const VectorClock& other) {
    if (other.root_ && other.root_ != root_) root_ = mergeTrees(root_, other.root_);
}

}  // namespace warpglass::analysis
