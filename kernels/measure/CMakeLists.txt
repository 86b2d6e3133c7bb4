warpglass_library(kernels_measure USES core_measure kernels_device)

# kernel_table.cu includes these. The emulator runs their PTX, and the page shows their text.
file(GLOB code CONFIGURE_DEPENDS code/*.cu)
set_source_files_properties(${code} PROPERTIES HEADER_FILE_ONLY ON)
warpglass_embed_ptx(kernels_measure FUNCTION experimentKernels SOURCES ${code})
