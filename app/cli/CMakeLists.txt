warpglass_library(app_cli USES
    CLI11::CLI11
    app_bench
    app_fetch
    app_graphics
    app_menus
    app_pages
    engine_grading
    kernels_launch
    kernels_measure
    engine_toolchain
    nlohmann_json::nlohmann_json
)
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS WARPGLASS_VERSION="${PROJECT_VERSION}")
