warpglass_library(app_graphics USES kernels_interop Qt6::Gui)
