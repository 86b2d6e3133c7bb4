warpglass_library(core_exercises USES core_analysis core_arguments nlohmann_json::nlohmann_json)
file(GLOB files CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/resources/exercises/*.json ${PROJECT_SOURCE_DIR}/resources/exercises/*.cu)
warpglass_embed_files(core_exercises FUNCTION exerciseFiles FILES ${files})
