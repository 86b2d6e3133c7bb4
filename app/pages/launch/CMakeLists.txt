warpglass_library(app_pages_launch QT USES app_window core_emulator kernels_launch widgets_editor widgets_launch)
warpglass_embed_ptx(app_pages_launch FUNCTION recordingKernels SOURCES ${PROJECT_SOURCE_DIR}/kernels/launch/fill.cu)
