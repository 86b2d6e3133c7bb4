warpglass_library(engine_launch USES engine_compile engine_plan kernels_module DESKTOP_ONLY gpu_check)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/examples/*.cu)
warpglass_embed_ptx(engine_launch WITH_REGISTERS FUNCTION exampleFiles SOURCES ${examples})
