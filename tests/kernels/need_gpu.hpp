#pragma once

#include <gtest/gtest.h>

#include "kernels/device/detection.hpp"

/// Skips the test, visibly and with the reason, unless a GPU is ready.
#define SKIP_WITHOUT_GPU() \
    if (!warpglass::gpu::detectGpu().ready()) GTEST_SKIP() << warpglass::gpu::detectGpu().problem.cause
