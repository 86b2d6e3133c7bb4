# These tests run the built program, as a user would.
warpglass_test(app_cli_test USES
    nlohmann_json::nlohmann_json
)
add_dependencies(app_cli_test warpglass)
