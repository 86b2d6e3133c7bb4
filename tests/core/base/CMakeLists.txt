warpglass_test(core_base_test USES core_base hwy::hwy)
