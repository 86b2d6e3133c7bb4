warpglass_library(test_wheels USES engine_fetch)
target_link_libraries(test_wheels PRIVATE ${ZIP_LIBRARY})
