warpglass_library(app_bench USES
    app_pages
    app_process
    core_base
)
