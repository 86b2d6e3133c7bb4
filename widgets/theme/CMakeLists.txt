warpglass_library(widgets_theme QT USES Qt6::Widgets)
file(GLOB fonts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/fonts/*.[ot]tf)
# Left uncompressed, the fonts are used straight from the mapped program.
qt_add_resources(widgets_theme fonts PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${fonts} OPTIONS -no-compress)
