warpglass_library(app_process USES core_base)
