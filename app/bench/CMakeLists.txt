warpglass_library(app_bench USES
    core_base
)
