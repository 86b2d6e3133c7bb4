warpglass_library(widgets_step QT USES widgets_drawing core_trace)
