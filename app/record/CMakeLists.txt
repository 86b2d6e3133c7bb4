# A tool of the build: see cmake/Recordings.cmake.
add_executable(warpglass-record main.cpp)
target_link_libraries(warpglass-record PRIVATE app_program)
