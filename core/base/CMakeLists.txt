warpglass_library(core_base USES core_platform fmt::fmt tl::expected)
