warpglass_library(app_pages_program QT USES engine_toolchain app_prose app_window kernels_device widgets_editor widgets_program)

# Each example is really run, once, so that the page can show it with no compiler.
set(folder ${PROJECT_SOURCE_DIR}/resources/programs)
file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cu)
file(GLOB parts CONFIGURE_DEPENDS ${folder}/parts/*)
set(recordings "")
foreach(example IN LISTS examples)
    get_filename_component(name ${example} NAME_WE)
    if(WARPGLASS_SANITIZE OR WARPGLASS_WEB)
        list(APPEND recordings ${WARPGLASS_PLAIN_BUILD}/app/pages/program/${name}.json)
        continue()
    endif()
    set(recording ${CMAKE_CURRENT_BINARY_DIR}/${name}.json)
    add_custom_command(OUTPUT ${recording} WORKING_DIRECTORY ${folder}
        COMMAND ${CMAKE_COMMAND} -E env WARPGLASS_NVCC=${CMAKE_CUDA_COMPILER}
            $<TARGET_FILE:record_example> ${example} ${recording}
        DEPENDS ${folder}/${example} ${parts} ${PROJECT_SOURCE_DIR}/app/scene/record_json.cpp ${PROJECT_SOURCE_DIR}/core/timeline/log.cpp
        COMMENT "Recording ${example}" VERBATIM)
    list(APPEND recordings ${recording})
endforeach()
warpglass_embed_files(app_pages_program FUNCTION programRecordings FILES ${recordings})
