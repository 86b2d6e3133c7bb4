warpglass_test(gui_test USES app_pages test_recording widgets_step Qt6::Test)
