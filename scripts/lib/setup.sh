# shellcheck shell=bash
# Shared by scripts/run, test and lint. Everything here prints to stderr, so stdout stays the program's.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$root/build
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "$*"
    exit 2
}

install_missing() {
    if ! command -v apt-get >/dev/null; then
        [[ -f $build/CMakeCache.txt ]] || say "There is no apt here. Make sure that you have the equivalents of: $*"
        return
    fi
    local package installed missing=() as_root=()
    # A name also counts if another package provides it, as qt6-base-dev does libqt6opengl6-dev on Debian 13.
    installed=$(dpkg-query -W -f '${db:Status-Abbrev} ${Package} ${Provides} \n' | grep '^[ih]i ' | tr , ' ')
    for package in "$@"; do
        [[ $installed == *" $package "* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    say "Installing with apt: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "That needs root, and there is no sudo. Install them as root, then try again."
        as_root=(sudo)
    fi
    # One unreachable third-party source fails the update, though the packages can still be had.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null ||
        die "apt could not install: ${missing[*]}"
}

# The newest CUDA that the NVIDIA driver runs, such as 12.4. Empty without a driver.
driver_cuda_version() {
    { nvidia-smi 2>/dev/null || true; } | sed -n 's/.*CUDA[A-Z ]* Version *: *\([0-9][0-9]*\.[0-9]*\).*/\1/p'
}

# Prints the first nvcc that is new enough for Warpglass and not too new for the driver.
find_nvcc() {
    local driver=$1 nvcc major
    for nvcc in "$build/toolkit/bin/nvcc" "$(command -v nvcc)" "${CUDA_HOME:-/usr/local/cuda}/bin/nvcc" \
        /usr/local/cuda{,-13,-12}/bin/nvcc /opt/cuda/bin/nvcc; do
        [[ -x $nvcc ]] || continue
        major=$("$nvcc" --version | sed -n 's/.*release \([0-9]*\)\..*/\1/p')
        ((major >= 12)) || continue
        if [[ -z $driver ]] || ((${driver%.*} < 12 || major <= ${driver%.*})); then
            echo "$nvcc"
            return
        fi
    done
}

# with_conda_client SCRIPT [ARGUMENTS...]: runs a Python script that uses Rattler, the conda project's own client.
with_conda_client() {
    install_missing "${fetch_packages[@]}"
    local client=$build/conda-client
    python3 -m pip install --quiet --upgrade --target "$client" 'py-rattler==0.30.0' >&2 &&
        PYTHONPATH=$client python3 "$@" >&2 && rm -rf "$client"
}

fetch_toolkit() {
    say "No suitable nvcc was found. Fetching a CUDA toolkit (about 300 MB on disk, under NVIDIA's licence) from"
    say "conda-forge into $build/toolkit"
    with_conda_client "$root/scripts/lib/fetch_toolkit.py" "$build/toolkit" "$1" ||
        die "The toolkit could not be fetched. Check the connection, or install CUDA 12 or 13 yourself."
}

cached_setting() {
    sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt" 2>/dev/null || true
}

# configure [NAME=VALUE...]: makes sure that the build folder is ready, with these CMake settings.
configure() {
    local setting changes=()
    if [[ -f $build/build.ninja || -f $build/Makefile ]] && [[ -x $(cached_setting CMAKE_CUDA_COMPILER) ]]; then
        for setting in "$@"; do
            [[ $(cached_setting "${setting%%=*}") == "${setting#*=}" ]] || changes+=("-D$setting")
        done
        ((${#changes[@]} == 0)) || cmake -S "$root" -B "$build" "${changes[@]}" >&2
        return
    fi
    local driver nvcc
    driver=$(driver_cuda_version)
    nvcc=${CUDACXX:-$(find_nvcc "$driver")}
    if [[ -z $nvcc ]]; then
        fetch_toolkit "$driver"
        nvcc=$build/toolkit/bin/nvcc
    fi
    cmake -S "$root" --preset default --fresh "-DCMAKE_CUDA_COMPILER=$nvcc" -DWARPGLASS_TESTS=OFF "${@/#/-D}" >&2
}

# build_quietly [CMAKE BUILD OPTIONS...]: says nothing when there is nothing to do.
build_quietly() {
    if [[ -t 2 ]]; then
        cmake --build "$build" "$@" >&2
    else
        cmake --build "$build" "$@" | sed -e '/Re-checking globbed/d' -e '/no work to do/d' >&2
    fi
}
