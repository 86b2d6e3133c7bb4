warpglass_test(core_heat_test USES core_heat)
