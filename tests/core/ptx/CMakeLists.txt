warpglass_test(core_ptx_test USES core_ptx)
warpglass_embed_ptx(core_ptx_test FUNCTION debugInfoSamples SOURCES ../../data/trace/variables.cu)
