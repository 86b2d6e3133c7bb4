warpglass_test(fuzz_corpus_test USES core_analysis)

if(WARPGLASS_SANITIZE)
    add_executable(file_fuzzer libfuzzer/file_fuzzer.cpp)
    target_link_libraries(file_fuzzer PRIVATE test_stress)
    target_link_options(file_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
