# Builds files into a target. core/base/embedded.hpp looks them up.

# warpglass_embed_files(TARGET FUNCTION name FILES paths...)
# Defines `EmbeddedFiles warpglass::name()`. The target's own code declares it.
function(warpglass_embed_files target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FUNCTION" "FILES")
    set(definitions "")
    set(rows "")
    set(paths "")
    foreach(file IN LISTS arg_FILES)
        get_filename_component(path "${file}" ABSOLUTE)
        get_filename_component(name "${file}" NAME)
        list(LENGTH paths number)
        list(APPEND paths "${path}")
        set(symbol warpglass_${arg_FUNCTION}_${number})
        # The assembler reads megabytes at once, where the compiler would crawl through an array of bytes.
        if(WARPGLASS_WEB)
            set(section ".section .rodata.${symbol},\"\",@")
            set(section_end ".size ${symbol}, ${symbol}_end - ${symbol}\n.size ${symbol}_end, 1")
        else()
            set(section ".pushsection .rodata")
            set(section_end ".popsection")
        endif()
        string(APPEND definitions
            "asm(R\"(${section}\n.global ${symbol}, ${symbol}_end\n.hidden ${symbol}, ${symbol}_end\n"
            "${symbol}: .incbin \"${path}\"\n${symbol}_end: .byte 0\n${section_end})\");\n"
            "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
        string(APPEND rows "        {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    endforeach()
    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_${arg_FUNCTION}.cpp")
    # A compiler cache cannot see what the assembler reads, so the source includes a digest of it.
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Digest.cmake")
    add_custom_command(OUTPUT "${output}.digest" DEPENDS ${paths} "${script}"
        COMMAND ${CMAKE_COMMAND} "-DFILES=${paths}" "-DOUTPUT=${output}.digest" -P "${script}" VERBATIM)
    file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#include "core/base/embedded.hpp"
#include "embedded_@arg_FUNCTION@.cpp.digest"

@definitions@
namespace warpglass {
EmbeddedFiles @arg_FUNCTION@() {
    static const EmbeddedFile files[] = {
@rows@    };
    return files;
}
}  // namespace warpglass
]])
    set_source_files_properties("${output}" PROPERTIES OBJECT_DEPENDS "${output}.digest" SKIP_AUTOGEN ON)
    target_sources(${target} PRIVATE "${output}")
endfunction()

# warpglass_embed_ptx(TARGET FUNCTION name [WITH_REGISTERS] [ARCHITECTURE 75] [FLAGS flags...] SOURCES files.cu...)
# As above, with each source and its PTX as written and optimised.
function(warpglass_embed_ptx target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "WITH_REGISTERS" "FUNCTION;ARCHITECTURE" "FLAGS;SOURCES")
    if(NOT arg_ARCHITECTURE)
        set(arg_ARCHITECTURE 75)
    endif()
    set(as-written_flags -G)
    set(optimised_flags -O3 -lineinfo)
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompilePtx.cmake")
    set(files "")
    foreach(source IN LISTS arg_SOURCES)
        get_filename_component(path "${source}" ABSOLUTE)
        get_filename_component(name "${source}" NAME)
        list(APPEND files "${path}")
        foreach(mode as-written optimised)
            set(ptx "${CMAKE_CURRENT_BINARY_DIR}/${arg_FUNCTION}/${name}.${mode}.ptx")
            if(WARPGLASS_WEB)
                cmake_path(RELATIVE_PATH ptx BASE_DIRECTORY "${PROJECT_BINARY_DIR}")
                list(APPEND files "${WARPGLASS_PLAIN_BUILD}/${ptx}")
                continue()
            endif()
            set(flags -arch=compute_${arg_ARCHITECTURE} "-I${PROJECT_SOURCE_DIR}" ${${mode}_flags} ${arg_FLAGS})
            set(then "")
            if(arg_WITH_REGISTERS AND mode STREQUAL "optimised")
                set(then COMMAND ${CMAKE_COMMAND} "-DPTXAS=${CUDAToolkit_BIN_DIR}/ptxas" "-DPTX=${ptx}"
                    -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/AppendRegisters.cmake")
            endif()
            add_custom_command(OUTPUT "${ptx}" DEPENDS "${path}" "${script}" DEPFILE "${ptx}.d"
                COMMAND ${CMAKE_COMMAND} "-DNVCC=${CMAKE_CUDA_COMPILER}" "-DFLAGS=${flags}"
                    "-DSOURCE=${path}" "-DOUTPUT=${ptx}" -P "${script}"
                ${then}
                COMMENT "Compiling ${name} to PTX, ${mode}" VERBATIM)
            list(APPEND files "${ptx}")
        endforeach()
    endforeach()
    warpglass_embed_files(${target} FUNCTION ${arg_FUNCTION} FILES ${files})
endfunction()
