warpglass_library(widgets_common QT USES core_base widgets_theme)
