# shellcheck shell=bash disable=SC2154
# The whole window under ASan and UBSan, in build-sanitized/. For scripts/soak and scripts/fuzz, after setup.sh.

# ASan keeps every distinct stack of an allocation for good. Qt has no frame pointers, so beyond the first caller the stacks are
# noise, and a dozen frames would add 20 MiB a minute. The stack of a fault itself is always whole.
export ASAN_OPTIONS=${ASAN_OPTIONS:-handle_abort=1:malloc_context_size=2}
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-halt_on_error=1:print_stacktrace=1}

# build_sanitized TARGET: leaves $build naming that folder, and $nvcc its compiler.
build_sanitized() {
    install_missing "${build_packages[@]}" "${test_packages[@]}" "${fuzz_packages[@]}"
    # The ordinary build records the examples, and draws in the background.
    configure
    build_quietly --target warpglass
    nvcc=$(cached_setting CMAKE_CUDA_COMPILER)
    build=$root/build-sanitized
    [[ -f $build/build.ninja ]] || cmake -S "$root" -B "$build" -G Ninja -DWARPGLASS_SANITIZE=ON -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_CXX_COMPILER=clang++-16 "-DCMAKE_CUDA_COMPILER=$nvcc" -DCMAKE_CUDA_ARCHITECTURES=90 >&2
    build_quietly --target "$1"
}
