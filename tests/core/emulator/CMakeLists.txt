warpglass_test(core_emulator_test USES core_analysis)
file(GLOB kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/data/kernels/*.cu)
warpglass_embed_ptx(core_emulator_test FUNCTION testKernels ARCHITECTURE 90
    SOURCES ${kernels} ${PROJECT_SOURCE_DIR}/tests/data/hardware/access.cu)
