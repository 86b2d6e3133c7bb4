#include "app/pages/launch/emulated_launch.hpp"

namespace warpglass {

std::shared_ptr<const LaunchRecord> emulateLaunch(const LaunchSetup& setup) {
    return std::make_shared<LaunchRecord>(setup);
}

}  // namespace warpglass
