warpglass_test(gui_test USES app_menus app_pages test_recording widgets_step Qt6::Test)
add_dependencies(gui_test warpglass)
