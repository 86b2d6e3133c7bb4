warpglass_library(app_bench USES
    OpenMP::OpenMP_CXX
    app_heat
    app_pages
    app_process
    core_base
    nlohmann_json::nlohmann_json
)
warpglass_embed_ptx(app_bench FUNCTION benchmarkKernels SOURCES ${PROJECT_SOURCE_DIR}/resources/benchmarks/emulated.cu)
# The baseline of heat-cpu.
set_source_files_properties(plain_heat_loop.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_UNITY_BUILD_INCLUSION ON)
