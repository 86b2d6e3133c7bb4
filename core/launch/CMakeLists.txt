warpglass_library(core_launch USES core_base)
