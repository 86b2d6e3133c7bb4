warpglass_library(engine_grading USES core_exercises engine_compile engine_plan ${ZIP_LIBRARY} DESKTOP_ONLY submissions)
