#pragma once

#include <functional>
#include <string>

#include "core/base/result.hpp"

namespace warpglass::compile {

/// A CUDA toolkit whose nvcc answers.
struct Toolkit {
    std::string nvcc;
    std::string root;     ///< The folder above nvcc's. The toolkit's headers lie below it.
    std::string version;  ///< "13.0.88"
    int number = 0;       ///< As CUDART_VERSION: 13000.
};

/// $WARPGLASS_NVCC if that is set ("none": there is none). Otherwise the first nvcc of CUDA 12 or later: the
/// one that scripts/run or `warpglass fetch-nvcc` fetched, on PATH, or in one of the usual places. The Error
/// says how to get one.
Result<Toolkit> findToolkit();

/// As findToolkit(), for work that cannot go on without one. A failure is also told to the listener.
Result<Toolkit> requireToolkit();
/// Replaces that listener, so that the window can offer to fetch nvcc. Any thread may call it.
void setMissingToolkitListener(std::function<void()> listener);

/// Whether $WARPGLASS_NVCC is set, so that no other nvcc is looked for.
bool isNvccChosenByUser();

/// The toolkit of the nvcc at `path`, if that answers and is new enough.
Result<Toolkit> examineNvcc(const std::string& path);

/// 13000 for "13.0.88".
int versionNumberOf(const std::string& version);

}  // namespace warpglass::compile
