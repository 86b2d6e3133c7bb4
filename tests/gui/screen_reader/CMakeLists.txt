# A library of its own, so that nothing else sees Qt's private headers.
warpglass_library(test_screen_reader USES Qt6::Gui)
target_include_directories(test_screen_reader SYSTEM PRIVATE ${Qt6Gui_PRIVATE_INCLUDE_DIRS})
