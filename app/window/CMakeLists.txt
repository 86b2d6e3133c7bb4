warpglass_library(app_window QT USES core_base widgets_common)
target_compile_definitions(app_window PRIVATE WARPGLASS_VERSION="${PROJECT_VERSION}")
