warpglass_library(kernels_module USES kernels_device ${CMAKE_DL_LIBS})
