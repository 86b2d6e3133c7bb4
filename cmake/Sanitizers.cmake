# The build of scripts/soak and scripts/fuzz, with clang: ASan and UBSan everywhere, and coverage where files are read.

# Users' programs cannot load a sanitized runtime, so this build records no examples, and runs no host code.

# The targets get different flags below, so no precompiled header fits them all.
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
set(sanitizers -fsanitize=address,undefined)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizers};-gline-tables-only;-D_GLIBCXX_ASSERTIONS>")
add_link_options(${sanitizers})
function(warpglass_tune_sanitized_targets)
    # The rest compiles several times sooner without the optimiser, and is fast enough.
    foreach(target core_analysis core_emulator core_heat engine_heat)
        target_compile_options(${target} PRIVATE -O1)
    endforeach()
    foreach(target app_course app_pages_course app_pages_heat app_pages_launch app_pages_measure
            app_pages_program app_pages_step app_plates app_presenting app_scene engine_launch engine_program
            core_arguments core_base core_heat core_measure core_replay core_timeline)
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
    endforeach()
endfunction()
cmake_language(DEFER CALL warpglass_tune_sanitized_targets)
