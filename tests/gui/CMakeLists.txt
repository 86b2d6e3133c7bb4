warpglass_test(gui_test USES app_fetch app_menus app_pages test_recording test_stress test_wheels widgets_step Qt6::Test)
add_dependencies(gui_test warpglass)
set_source_files_properties(linguist.cpp PROPERTIES COMPILE_DEFINITIONS
    "WARPGLASS_TEXTS_SCRIPT=\"${PROJECT_SOURCE_DIR}/scripts/lib/texts.py\";WARPGLASS_LRELEASE=\"${WARPGLASS_LRELEASE}\"")
add_subdirectory(screen_reader)
target_link_libraries(gui_test PRIVATE test_screen_reader)
