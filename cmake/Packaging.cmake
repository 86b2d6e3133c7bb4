# What is installed, and the .deb. scripts/lib/bundle.py turns the same files into the archive.
set(packaging ${PROJECT_SOURCE_DIR}/resources/packaging)

install(TARGETS warpglass RUNTIME DESTINATION bin)
install(TARGETS runtime_library LIBRARY DESTINATION lib/warpglass)
# Unlike a RUNPATH, an RPATH also serves the libraries that these load, so the archive needs no wrapper script.
set_target_properties(warpglass PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/warpglass")
# `warpglass run` reaches the runtime through a link in a temporary folder, which is then its $ORIGIN.
set_target_properties(runtime_library PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/runtime-libraries")
set_property(TARGET warpglass runtime_library APPEND PROPERTY LINK_OPTIONS "LINKER:--disable-new-dtags")

install(FILES ${packaging}/warpglass.desktop DESTINATION share/applications)
install(FILES ${packaging}/warpglass.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${packaging}/warpglass.xml DESTINATION share/mime/packages)
install(FILES ${packaging}/warpglass.1 DESTINATION share/man/man1)
install(DIRECTORY ${PROJECT_BINARY_DIR}/translations DESTINATION share/warpglass OPTIONAL)
install(DIRECTORY docs/ DESTINATION share/doc/warpglass/docs)
install(FILES README.md LICENSE ${packaging}/copyright DESTINATION share/doc/warpglass)
install(FILES resources/fonts/OFL.txt DESTINATION share/doc/warpglass/licences)
# Header-only libraries are part of the program itself.
foreach(package libcli11-dev libexpected-dev libhwy-dev libkissfft-dev libxxhash-dev nlohmann-json3-dev)
    file(REAL_PATH /usr/share/doc/${package}/copyright licence)
    install(FILES ${licence} DESTINATION share/doc/warpglass/licences RENAME ${package}.txt OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME warpglass)
set(CPACK_PACKAGE_CONTACT "The Warpglass authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "see what a CUDA launch does")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Warpglass teaches CUDA with pictures of real runs: threads, warps, memory,\nwhole programs and a live simulation. It needs no GPU.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS qt6-qpa-plugins)
# `warpglass fetch-nvcc` needs the first two.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "ca-certificates, g++, libgl1-mesa-dri, libopenblas0-serial | libblas3, qt6-image-formats-plugins, qt6-wayland")
set(CPACK_STRIP_FILES ON)
include(CPack)
