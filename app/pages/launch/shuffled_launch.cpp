#include "app/pages/launch/shuffled_launch.hpp"

#include <numeric>
#include <random>
#include <vector>

namespace warpglass {
namespace {

constexpr std::uint64_t mostShuffledBlocks = 65536;

class ShuffledLaunch final : public LaunchRecord {
public:
    ShuffledLaunch(std::shared_ptr<const LaunchRecord> inOrder, std::uint32_t seed)
        : LaunchRecord(inOrder->setup()),
          inOrder_(std::move(inOrder)),
          queue_(mapping().blocks()),
          places_(mapping().blocks()) {
        std::iota(queue_.begin(), queue_.end(), 0);
        // std::shuffle differs between libraries, and a seed in a scene must give the same order everywhere.
        std::mt19937 random(seed);
        for (std::size_t left = queue_.size(); left > 0; --left) {
            std::swap(queue_[left - 1], queue_[random() % left]);
            places_[queue_[left - 1]] = left - 1;
        }
    }

    Origin origin() const override { return inOrder_->origin(); }
    ThreadRecord thread(ThreadId id) const override { return inOrder_->thread(id); }
    Placement placement(std::uint64_t block) const override { return inOrder_->placement(places_[block]); }
    std::uint64_t blockAt(Placement placement) const override { return queue_[inOrder_->blockAt(placement)]; }

private:
    std::shared_ptr<const LaunchRecord> inOrder_;
    std::vector<std::uint64_t> queue_, places_;
};

}  // namespace

std::shared_ptr<const LaunchRecord> withShuffledBlocks(std::shared_ptr<const LaunchRecord> record,
                                                       std::uint32_t seed) {
    if (seed == 0 || record->origin() == Origin::Measured || record->mapping().blocks() > mostShuffledBlocks)
        return record;
    return std::make_shared<ShuffledLaunch>(std::move(record), seed);
}

}  // namespace warpglass
