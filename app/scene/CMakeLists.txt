warpglass_library(app_scene USES core_ptx Qt6::Core ZLIB::ZLIB)
