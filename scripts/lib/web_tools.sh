# shellcheck shell=bash disable=SC2154
# The tools and libraries of the browser's build. They are made once, and kept in the user's cache.

web_tools=${WARPGLASS_WEB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/warpglass-web}
# Of conda-forge's releases, this is nearest to the one that Qt 6.8 was made for.
emscripten_version=3.1.58
emscripten=$web_tools/emscripten
export EMSDK=$emscripten PATH=$PATH:$emscripten/bin

# once NAME KEY COMMAND...: does a step, unless it has been done with the same key.
once() {
    local stamp=$web_tools/done/$1 key=$2
    shift 2
    [[ ! -f $stamp || $(<"$stamp") != "$key" ]] || return 0
    rm -f "$stamp"
    "$@"
    mkdir -p "$web_tools/done"
    printf '%s' "$key" >"$stamp"
}

fetch_emscripten() {
    say "Fetching Emscripten $emscripten_version from conda-forge into $emscripten"
    rm -rf "$emscripten"
    with_conda_client "$root/scripts/lib/fetch_emscripten.py" "$emscripten" "$emscripten_version" ||
        die "Emscripten could not be fetched. Check the connection."
    # Qt's build looks here for the folder of emcc.
    echo "EMSCRIPTEN_ROOT = '/lib/emscripten-$emscripten_version'" >"$emscripten/.emscripten"
}

# fetch_source SHA256 PATH_IN_POOL
fetch_source() {
    local name=${2##*/}
    local archive=$web_tools/downloads/$name folder=$web_tools/sources/${name%%_*}
    say "Fetching $name"
    rm -rf "$folder" "$web_tools/downloads/${name%%_*}"_*
    mkdir -p "$web_tools/downloads" "$folder"
    curl -fsSL --retry 3 -o "$archive" "${DEBIAN_MIRROR:-https://deb.debian.org/debian}/pool/main/$2" ||
        die "$name could not be fetched. Check the connection, or name another mirror in DEBIAN_MIRROR."
    sha256sum --quiet --check <<<"$1 $archive" >&2 || die "$name is not the file that was expected."
    tar -xf "$archive" -C "$folder" --strip-components=1 --no-same-owner
}

# Qt's build runs its own moc and rcc, so those are first built for this computer.
qt_tool_settings=(
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE'=-O0' -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON
    -DQT_UNITY_BUILD=ON -DINPUT_opengl=no
    -DFEATURE_{dbus,network,sql,testlib,xml,concurrent,printsupport,icu,glib,xcb,zstd,androiddeployqt,pkg_config,qmake}'=OFF'
)
# Threads would need headers that a plain file server does not send. The other parts are left out for their size.
qt_settings=(
    -DCMAKE_BUILD_TYPE=Release -DQT_QMAKE_TARGET_MKSPEC=wasm-emscripten -DQT_UNITY_BUILD=ON -DQT_UNITY_BUILD_BATCH_SIZE=64
    -DFEATURE_{optimize_size,wasm_simd128,wasm_exceptions}'=ON'
    -DFEATURE_{qmake,androiddeployqt,thread,dbus,network,sql,testlib,xml,concurrent,printsupport,ico,gif,textodfwriter}'=OFF'
    -DFEATURE_{mdiarea,wizard,calendarwidget,datetimeedit,colordialog,fontdialog,fontcombobox,graphicsview,lcdnumber}'=OFF'
    -DFEATURE_{dial,splashscreen,undoview,columnview,movie,jalalicalendar,islamiccivilcalendar,hijricalendar}'=OFF'
    -DFEATURE_{systemtrayicon,commandlinkbutton,datawidgetmapper}'=OFF'
)

build_qt_tools() {
    say "Building Qt's own tools."
    rm -rf "$web_tools/qt-tools"
    cmake -S "$web_tools/sources/qt6-base" -B "$web_tools/qt-tools" -G Ninja \
        "-DCMAKE_INSTALL_PREFIX=$web_tools/qt-tools" "${qt_tool_settings[@]}" >&2
    cmake --build "$web_tools/qt-tools" --target host_tools >&2
}

configure_qt() {
    say "Building Qt for WebAssembly."
    rm -rf "$web_tools/qt-build" "$web_tools/qt"
    cmake -S "$web_tools/sources/qt6-base" -B "$web_tools/qt-build" -G Ninja "-DCMAKE_INSTALL_PREFIX=$web_tools/qt" \
        "-DQT_HOST_PATH=$web_tools/qt-tools" "${qt_settings[@]}" >&2
}

prepare_web_tools() {
    local digest path qt_source
    mkdir -p "$web_tools"
    once emscripten "$emscripten_version" fetch_emscripten
    while read -r digest path; do
        once "source-$(basename "${path%%_*}")" "$digest" fetch_source "$digest" "$path"
    done < <(grep -v '^#' "$root/scripts/lib/web_sources.txt")
    qt_source=$(<"$web_tools/done/source-qt6-base")
    once qt-tools "$qt_source ${qt_tool_settings[*]}" build_qt_tools
    once qt "$qt_source $emscripten_version ${qt_settings[*]}" configure_qt
    # Every time, so that a change to Qt's source reaches the program.
    cmake --build "$web_tools/qt-build" >&2
    cmake --install "$web_tools/qt-build" >/dev/null
}

# Leaves the site in build/web. The ordinary build has to be there, with its PTX and its recorded programs.
build_web_site() {
    prepare_web_tools
    local folder=$build/web-build
    [[ -f $folder/build.ninja ]] ||
        "$web_tools/qt/bin/qt-cmake" -S "$root" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Release -DWARPGLASS_WEB=ON \
            -DWARPGLASS_TESTS=OFF "-DWARPGLASS_WEB_SOURCES=$web_tools/sources" "-DWARPGLASS_PLAIN_BUILD=$build" >&2
    cmake --build "$folder" --target warpglass >&2
    python3 -B "$root/scripts/lib/web_site.py" "$folder" "$web_tools" "$build/web" "$(cached_setting CMAKE_PROJECT_VERSION)"
}
