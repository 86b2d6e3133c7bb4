warpglass_library(widgets_common QT USES widgets_theme)
