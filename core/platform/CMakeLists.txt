# What is the same on every system so far is in posix/, and each system's folder has the rest.
file(GLOB posix_sources CONFIGURE_DEPENDS posix/*.cpp)
if(WARPGLASS_WEB)
    add_subdirectory(web)
elseif(LINUX)
    add_subdirectory(linux)
else()
    message(FATAL_ERROR "Warpglass has not been ported to ${CMAKE_SYSTEM_NAME}. See docs/architecture.md.")
endif()
