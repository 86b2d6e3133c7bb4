warpglass_library(test_support USES core_base GTest::gmock rapidcheck rapidcheck_gtest)
set_source_files_properties(test_data.cpp PROPERTIES
    COMPILE_DEFINITIONS WARPGLASS_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
