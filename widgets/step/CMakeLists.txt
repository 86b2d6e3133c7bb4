warpglass_library(widgets_step QT USES widgets_common core_trace)
