# Finds nvcc before project() needs it, also where it is not on PATH.
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
    find_program(CMAKE_CUDA_COMPILER nvcc
        HINTS "${CMAKE_BINARY_DIR}/toolkit/bin"
        PATHS "$ENV{CUDA_HOME}/bin" /usr/local/cuda/bin /opt/cuda/bin)
    if(NOT CMAKE_CUDA_COMPILER)
        message(FATAL_ERROR "nvcc was not found. Install CUDA 12 or 13, or let scripts/run fetch a toolkit.")
    endif()
endif()
