# Compiles each resources/translations/warpglass_LANGUAGE.ts, and puts Qt's own texts for that language beside it.
file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/translations/warpglass_*.ts)
find_program(WARPGLASS_LRELEASE lrelease HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS})
if(translations AND NOT WARPGLASS_LRELEASE)
    message(WARNING "lrelease was not found (qt6-l10n-tools has it), so the window will speak only English.")
    return()
endif()

foreach(texts IN LISTS translations)
    cmake_path(GET texts STEM name)
    set(compiled ${PROJECT_BINARY_DIR}/translations/${name}.qm)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/translations)
    add_custom_command(OUTPUT ${compiled} DEPENDS ${texts} VERBATIM
        COMMAND ${WARPGLASS_LRELEASE} -silent ${texts} -qm ${compiled})
    add_custom_target(${name} DEPENDS ${compiled})
    add_dependencies(warpglass ${name})

    # For the archive, which brings its own Qt.
    string(REGEX REPLACE "^warpglass_([a-z]+).*" "qtbase_\\1" qt_name ${name})
    set(qt_folder ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_TRANSLATIONS})
    file(GLOB qt_texts ${qt_folder}/${qt_name}.qm ${qt_folder}/${qt_name}_*.qm)
    file(COPY ${qt_texts} DESTINATION ${PROJECT_BINARY_DIR}/translations)
endforeach()
