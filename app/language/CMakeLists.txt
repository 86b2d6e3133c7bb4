warpglass_library(app_language QT USES core_base Qt6::Core)
