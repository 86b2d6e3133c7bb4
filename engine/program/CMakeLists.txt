warpglass_library(engine_program USES core_timeline engine_launch)
warpglass_embed_files(engine_program FUNCTION runtimeGlue FILES ${PROJECT_SOURCE_DIR}/runtime/glue/toolkit_glue.cpp)
if(NOT WARPGLASS_SANITIZE AND NOT WARPGLASS_WEB)
    add_dependencies(engine_program runtime_library)
endif()
set_source_files_properties(program_builder.cpp PROPERTIES
    COMPILE_DEFINITIONS WARPGLASS_BUILD_FOLDER="${PROJECT_BINARY_DIR}")
