# cmake -DNVCC=… -DFLAGS=… -DSOURCE=… -DOUTPUT=… -P CompilePtx.cmake
# Compiles one file to PTX that names its source without the folder it was built in.
get_filename_component(folder "${OUTPUT}" DIRECTORY)
get_filename_component(name "${SOURCE}" NAME)
file(MAKE_DIRECTORY "${folder}")
execute_process(COMMAND "${NVCC}" -ptx ${FLAGS} -MD -MF "${OUTPUT}.d" "${SOURCE}" -o "${OUTPUT}"
    COMMAND_ERROR_IS_FATAL ANY)
file(READ "${OUTPUT}" ptx)
string(REGEX REPLACE "(\\.file[ \t]+[0-9]+ )\"[^\"]*/${name}\"" "\\1\"${name}\"" ptx "${ptx}")
file(WRITE "${OUTPUT}" "${ptx}")
