# These tests run the built program, as a user would.
warpglass_test(app_cli_test USES
    nlohmann_json::nlohmann_json
)
add_dependencies(app_cli_test warpglass)
target_compile_definitions(app_cli_test PRIVATE WARPGLASS_MANUAL="${PROJECT_SOURCE_DIR}/docs")
