# The headers here say what Warpglass needs of a system. A folder named after the system supplies it.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${system})
    message(FATAL_ERROR "Warpglass has not been ported to ${CMAKE_SYSTEM_NAME}. See docs/architecture.md.")
endif()
add_subdirectory(${system})
