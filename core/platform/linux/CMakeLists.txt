file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(core_platform STATIC ${sources} ${posix_sources})
target_link_libraries(core_platform PUBLIC warpglass_options Threads::Threads ${CMAKE_DL_LIBS})
# Unlike the demangler of the C++ runtime, this one can be stopped when a name grows too long.
find_library(IBERTY_LIBRARY iberty REQUIRED)
target_link_libraries(core_platform PRIVATE ${IBERTY_LIBRARY} ICU::uc)
warpglass_compile_by_folder(core_platform)

# Stands in for malloc and read, so only the runtime library may link it.
find_library(DW_LIBRARY dw REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS in_program/*.cpp)
add_library(core_platform_in_program OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(core_platform_in_program PUBLIC core_platform ${DW_LIBRARY})
warpglass_compile_by_folder(core_platform_in_program)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/in_program/exports.map)
target_link_options(core_platform_in_program INTERFACE "LINKER:--version-script=${exports}" "LINKER:--no-undefined")
set_target_properties(core_platform_in_program PROPERTIES INTERFACE_LINK_DEPENDS ${exports})

# Stands in for open in the compiler's tools, which cannot load a sanitized library. engine/compile embeds it.
add_library(compiler_guard MODULE EXCLUDE_FROM_ALL in_compiler/guard.cpp)
target_link_libraries(compiler_guard PRIVATE warpglass_options ${CMAKE_DL_LIBS})
target_compile_options(compiler_guard PRIVATE -fno-sanitize=all -fno-exceptions)
target_link_options(compiler_guard PRIVATE -fno-sanitize=all "LINKER:--as-needed")
set_target_properties(compiler_guard PROPERTIES
    PREFIX "" SUFFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/guard)
