cmake_minimum_required(VERSION 3.25)

# Machine code for the common GPUs, and PTX that the driver compiles for any later one.
set(CMAKE_CUDA_ARCHITECTURES "75-real;80-real;90" CACHE STRING "GPU architectures to build for")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Compiler flags of a release build")
include(cmake/Toolkit.cmake)
project(Warpglass VERSION 0.1.0 LANGUAGES CXX CUDA)

option(WARPGLASS_WERROR "Treat compiler warnings as errors" OFF)
option(WARPGLASS_TESTS "Build the tests" ON)
option(WARPGLASS_UNITY "Compile each folder as one file: a faster first build, and slower small edits" ON)
option(WARPGLASS_SANITIZE "Build the soak and the fuzzers of files, under ASan and UBSan" OFF)

include(cmake/Targets.cmake)
if(WARPGLASS_SANITIZE)
    include(cmake/Sanitizers.cmake)
endif()
include(cmake/Embed.cmake)
include(cmake/Layers.cmake)
include(cmake/Dependencies.cmake)

warpglass_add_layer(core)
warpglass_add_layer(kernels)
warpglass_add_layer(widgets)
warpglass_add_layer(runtime)
add_subdirectory(app)
include(cmake/Translations.cmake)
include(cmake/Packaging.cmake)

if(WARPGLASS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
