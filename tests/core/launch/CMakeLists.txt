warpglass_test(core_launch_test USES core_launch CUDA::toolkit)
