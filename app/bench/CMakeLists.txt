warpglass_library(app_bench USES
    app_pages
    app_process
    core_base
    nlohmann_json::nlohmann_json
)
warpglass_embed_ptx(app_bench FUNCTION benchmarkKernels SOURCES ${PROJECT_SOURCE_DIR}/resources/benchmarks/emulated.cu)
