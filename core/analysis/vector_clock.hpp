#pragma once

#include <cstdint>
#include <memory>

namespace warpglass::analysis {

/// A map from keys to times that only grow. Copies share their structure, so a lock that is handed through
/// a million threads costs each of them a logarithm, not a million.
class VectorClock {
public:
    using Key = std::uint64_t;
    using Time = std::uint32_t;

    bool empty() const { return root_ == nullptr; }
    /// 0 for a key that is not there.
    Time at(Key key) const;
    void raise(Key key, Time time);
    /// Takes the later time for every key.
    void merge(const VectorClock& other);

    struct Node;

private:
    std::shared_ptr<const Node> root_;
};

}  // namespace warpglass::analysis
