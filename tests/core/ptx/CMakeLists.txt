warpglass_test(core_ptx_test USES core_ptx)
