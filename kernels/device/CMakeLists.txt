warpglass_library(kernels_device USES core_launch CUDA::cudart_static)
