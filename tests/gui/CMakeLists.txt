warpglass_test(gui_test USES app_pages Qt6::Test)
