set(folders device heat interop launch measure module)
if(NOT WARPGLASS_WEB)
    foreach(folder IN LISTS folders)
        add_subdirectory(${folder})
    endforeach()
    return()
endif()

# A browser cannot reach a GPU, so one library answers for all the others.
add_subdirectory(absent)
foreach(folder IN LISTS folders)
    add_library(kernels_${folder} ALIAS kernels_absent)
endforeach()
