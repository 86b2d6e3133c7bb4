warpglass_library(kernels_heat USES core_heat kernels_device)

# Each teaching kernel is a file that stands alone. For the GPU, teaching_kernels.cu includes them all.
file(GLOB teaching CONFIGURE_DEPENDS teaching/*.cu)
set_source_files_properties(${teaching} PROPERTIES HEADER_FILE_ONLY ON)
