# shellcheck shell=bash disable=SC2034
# What the scripts install. Each name is the same on Debian 12, Debian 13 and Ubuntu 24.04.

build_packages=(
    cmake
    g++
    libcgif-dev
    libcli11-dev
    libcsv-dev
    libcurl4-openssl-dev
    libdw-dev
    libegl-dev
    libexpected-dev
    libfmt-dev
    libgl-dev
    libgl1-mesa-dri
    libhwy-dev
    libiberty-dev
    libicu-dev
    libkissfft-dev
    libopenblas0-serial
    libpng-dev
    libqt6opengl6-dev
    libssl-dev
    libtbb-dev
    libxxhash-dev
    libzip-dev
    ninja-build
    nlohmann-json3-dev
    qt6-base-dev
    qt6-qpa-plugins
    zlib1g-dev
)

test_packages=(
    ccache
    libgmock-dev
    libgtest-dev
    liblzma-dev
    librapidcheck-dev
    make
    python3
    qt6-base-private-dev
    qt6-l10n-tools
    qt6-translations-l10n
    xauth
    xvfb
)

# Versioned, because each release of these tools judges a little differently.
lint_packages=(
    clang-format-14
    python3
    shellcheck
)

# The first of these that can be installed. Version 22 skips the system's headers, which halves the time.
tidy_packages=(clang-tidy-22 clang-tidy-16)

# Only where a CUDA toolkit has to be fetched.
fetch_packages=(
    ca-certificates
    python3
    python3-pip
)

fuzz_packages=(
    clang-16
    cmake
    libclang-rt-16-dev
    libexpected-dev
    libfmt-dev
    libiberty-dev
    libicu-dev
    ninja-build
)

packaging_packages=(
    dpkg-dev
    file
    python3
)

web_packages=(
    ca-certificates
    curl
    xz-utils
)

web_test_packages=(
    chromium
    chromium-driver
    python3-pil
    python3-selenium
)

translation_packages=(
    python3
    qt6-l10n-tools
    qt6-translations-l10n
)
