if(WARPGLASS_WEB)
    warpglass_add_folders(EXCEPT bench cli fetch recorder)
    return()
endif()
warpglass_add_folders()

add_executable(warpglass main.cpp)
target_link_libraries(warpglass PRIVATE app_cli)
set_target_properties(warpglass PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
