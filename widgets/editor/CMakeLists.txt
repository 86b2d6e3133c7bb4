warpglass_library(widgets_editor QT USES widgets_common)
