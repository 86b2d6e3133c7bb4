# warpglass_record_program(LIST NAME name [OPTIMISED] [DEFINES A=1...] [ARGUMENTS words...] [HEADERS files...]
#     SOURCES files...)
# Runs the program on the emulator during the build, and appends the path of its recording, name.json, to the
# variable LIST. warpglass_embed_files() builds that in, and program::readRecording() reads it.
function(warpglass_record_program list)
    cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIMISED" "NAME" "DEFINES;ARGUMENTS;HEADERS;SOURCES")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${arg_NAME}.json")
    list(TRANSFORM arg_DEFINES PREPEND -D OUTPUT_VARIABLE flags)
    if(arg_OPTIMISED)
        list(APPEND flags --optimised)
    endif()
    add_custom_command(OUTPUT "${output}"
        COMMAND ${CMAKE_COMMAND} -E env "WARPGLASS_NVCC=${CMAKE_CUDA_COMPILER}"
            "WARPGLASS_CACHE=${PROJECT_BINARY_DIR}/program-cache"
            $<TARGET_FILE:warpglass-record> "${output}" ${flags} ${arg_SOURCES} -- ${arg_ARGUMENTS}
        DEPENDS warpglass-record runtime_library ${arg_SOURCES} ${arg_HEADERS}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Recording the program ${arg_NAME}" VERBATIM)
    set(${list} ${${list}} "${output}" PARENT_SCOPE)
endfunction()
