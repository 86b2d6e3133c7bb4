warpglass_test(app_compile_test USES app_compile)
warpglass_embed_ptx(app_compile_test FUNCTION embeddedSamples SOURCES ../../data/hardware/access.cu)
