warpglass_library(core_ptx USES core_base)
