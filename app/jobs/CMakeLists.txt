warpglass_library(app_jobs USES core_platform Qt6::Core)
