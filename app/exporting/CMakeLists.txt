warpglass_library(app_exporting USES app_window ${CGIF_LIBRARY})
