warpglass_library(widgets_heat QT USES core_heat widgets_common)
