file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(soak ${sources})
target_link_libraries(soak PRIVATE test_stress)
target_compile_options(soak PRIVATE -O0)
warpglass_compile_by_folder(soak)

add_test(NAME Soak.TheWindowSurvivesRandomClicksAndKeys COMMAND soak --gestures 300 --seed 1)
set_tests_properties(Soak.TheWindowSurvivesRandomClicksAndKeys PROPERTIES TIMEOUT 300)
