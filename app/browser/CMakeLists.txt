# The desktop does not build this folder. It only needs to know its flags, for the lint.
if(NOT WARPGLASS_WEB)
    warpglass_library(app_browser USES app_menus)
    set_target_properties(app_browser PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

# The commands that need neither a compiler nor a GPU. A page runs them in a hidden frame.
set(commands command command_line finding_output json_output kernel_options lessons_command long_run render_command
    trace_command trace_json trace_listing trace_variables)
list(TRANSFORM commands REPLACE ".+" "${PROJECT_SOURCE_DIR}/app/cli/\\0.cpp")
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(warpglass ${sources} ${commands})
target_link_libraries(warpglass PRIVATE app_menus app_pages CLI11::CLI11 embind)
target_compile_definitions(warpglass PRIVATE WARPGLASS_VERSION="${PROJECT_VERSION}")
warpglass_compile_by_folder(warpglass)
warpglass_use_precompiled_headers(warpglass)
set_target_properties(warpglass PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

target_link_options(warpglass PRIVATE
    -fwasm-exceptions -fexperimental-library
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createWarpglass -sINITIAL_MEMORY=128MB -sMAXIMUM_MEMORY=2GB
    # The page's content security policy allows no code that is made from text.
    -sDYNAMIC_EXECUTION=0
    # Qt uses the first four.
    -sEXPORTED_RUNTIME_METHODS=UTF16ToString,stringToUTF16,JSEvents,specialHTMLTargets,FS,ENV)
