if(NOT WARPGLASS_WEB)
    warpglass_add_folders(EXCEPT absent)
    return()
endif()

# A browser cannot reach a GPU, so one library answers for all the others.
add_subdirectory(absent)
foreach(folder device heat interop launch measure module)
    add_library(kernels_${folder} ALIAS kernels_absent)
endforeach()
