#pragma once

#include <optional>
#include <string>

#include "core/base/result.hpp"
#include "core/launch/device_profile.hpp"

namespace warpglass::gpu {

enum class GpuStatus {
    Ready,
    NoGpu,
    NoDriver,  ///< An NVIDIA card is in the machine, but no driver answers for it.
    DriverTooOld,
    GpuTooOld,
    Unusable,  ///< The driver reports some other error.
};

/// What the machine says about its GPU, before any judgement. Versions are CUDA's: 13000 is 13.0.
struct GpuEvidence {
    bool cardOnBus = false;
    int driverVersion = 0;  ///< The newest CUDA that the driver runs; 0 without a driver.
    int runtimeVersion = 0;
    int error = 0;  ///< The cudaError_t from opening the device, and loading one of this build's kernels.
    std::optional<DeviceProfile> profile;
};

struct GpuReport {
    GpuStatus status = GpuStatus::NoGpu;
    std::optional<DeviceProfile> profile;  ///< Present when Ready, and for a GPU that is too old.
    int driverVersion = 0;
    int runtimeVersion = 0;
    Error problem;  ///< Unless Ready: what is wrong, and how to put it right.

    bool ready() const { return status == GpuStatus::Ready; }
};

GpuReport judge(const GpuEvidence& evidence);

enum class CodeForm { MachineCode, Ptx };

/// CUDA's minor version compatibility: a driver runs machine code from any toolkit of its major version, but
/// compiles PTX only from a toolkit that is no newer than itself.
Result<void> checkDriverTakes(CodeForm form, int toolkitVersion, int driverVersion);

/// Device 0, examined once. The first call starts CUDA, which can take a second; any thread may make it.
const GpuReport& detectGpu();

/// The profile of the GPU that is ready, or the reason why there is none.
Result<DeviceProfile> requireGpu();

/// The limits that a real device reports. Its id is "gpu".
Result<DeviceProfile> readProfile(int device);

/// "13.0" for 13000.
inline std::string cudaVersionText(int version) {
    return std::to_string(version / 1000) + '.' + std::to_string(version % 1000 / 10);
}

}  // namespace warpglass::gpu
