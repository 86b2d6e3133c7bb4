# How every library and test of the project is built.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
# CMake 3.25.1 does not know that nvcc speaks C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
    # These settings let it work with precompiled headers, and without running the preprocessor a second time.
    set(launcher env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1 ${CCACHE_PROGRAM})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${launcher})
    set(CMAKE_CUDA_COMPILER_LAUNCHER ${launcher})
endif()

add_library(warpglass_options INTERFACE)
target_include_directories(warpglass_options INTERFACE ${PROJECT_SOURCE_DIR})
# The solvers and the emulator promise exact bits, so the compiler may not fuse a multiply and an add.
target_compile_options(warpglass_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion;-Wno-sign-conversion>"
    "$<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor;-Wno-missing-field-initializers;-ffp-contract=off>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers,-ffp-contract=off>")
if(WARPGLASS_WERROR)
    target_compile_options(warpglass_options INTERFACE
        "$<$<COMPILE_LANGUAGE:CXX>:-Werror>" "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>")
endif()

# Most of the time that a file takes goes into headers, so the files of a folder are compiled together.
function(warpglass_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        # Highway includes such a file once for each instruction set.
        file(STRINGS "${source}" includes_itself REGEX "HWY_TARGET_INCLUDE" LIMIT_COUNT 1)
        if(NOT includes_itself)
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(GET folder FILENAME group)
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${WARPGLASS_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# warpglass_library(NAME [QT] [USES targets...] [DESKTOP_ONLY patterns...]): the sources in and below this folder, as
# a static library. The browser's build leaves out those whose names start with a pattern.
function(warpglass_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "QT" "" "USES;DESKTOP_ONLY")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp *.cu *.cuh)
    if(WARPGLASS_WEB)
        foreach(pattern IN LISTS arg_DESKTOP_ONLY)
            list(FILTER sources EXCLUDE REGEX "/${pattern}[^/]*$")
        endforeach()
    endif()
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC warpglass_options ${arg_USES})
    set_target_properties(${name} PROPERTIES AUTOMOC ${arg_QT})
    warpglass_compile_by_folder(${name})
    warpglass_use_precompiled_headers(${name})
endfunction()

# warpglass_test(NAME [USES targets...]): the .cpp files of this folder, as one GoogleTest program.
function(warpglass_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE test_support GTest::gmock_main ${arg_USES})
    warpglass_compile_by_folder(${name})
    warpglass_use_precompiled_headers(${name})
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 300)
endfunction()

# warpglass_add_folders([EXCEPT names...]): adds each folder directly below this one that has a CMakeLists.txt.
function(warpglass_add_folders)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "EXCEPT")
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(folder ${list} DIRECTORY)
        get_filename_component(name ${folder} NAME)
        if(NOT name IN_LIST arg_EXCEPT)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()
