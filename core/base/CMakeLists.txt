warpglass_library(core_base USES fmt::fmt tl::expected Threads::Threads)
