warpglass_library(app_fetch QT USES app_window engine_fetch kernels_device)
