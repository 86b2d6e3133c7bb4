warpglass_library(kernels_absent USES core_heat core_measure)
# The headers of this layer name CUDA's types. Nothing of CUDA is linked.
load_cache(${WARPGLASS_PLAIN_BUILD} READ_WITH_PREFIX plain_ CUDA_CUDART)
cmake_path(GET plain_CUDA_CUDART PARENT_PATH libraries)
target_include_directories(kernels_absent SYSTEM PUBLIC ${libraries}/../include)

file(GLOB code CONFIGURE_DEPENDS ../measure/code/*.cu)
block()
    set(CMAKE_CURRENT_BINARY_DIR ${PROJECT_BINARY_DIR}/kernels/measure)
    warpglass_embed_ptx(kernels_absent FUNCTION experimentKernels SOURCES ${code})
endblock()
