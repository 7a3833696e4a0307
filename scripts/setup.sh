# shellcheck shell=bash
# The set-up that run, test and lint share: install what is missing, configure and build.
#
#   GG_BUILD_DIR    where to build, in place of build/
#   GG_CMAKE_ARGS   more arguments for CMake, separated by spaces
#   GG_INCLUDE_DIRS where a header shows that its package is installed, in place of /usr/include:/usr/local/include
#   CUDAARCHS       the GPU architectures to compile for, in place of those of the cards present

root=$(cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
build=${GG_BUILD_DIR:-$root/build}
[[ $build == /* ]] || build=$PWD/$build
[[ -n ${CUDAARCHS:-} ]] || unset CUDAARCHS

# How make and ninja announce a step, after a count such as [ 40%] or [12/68].
build_step='^(\[[^]]+\]) (Building|Linking)'

say() { printf 'gpugraph: %s\n' "$*" >&2; }
have() { command -v -- "$1" >/dev/null; }
have_library() { have pkg-config && pkg-config --exists "$1"; }

# For a library without a pkg-config file. CMake looks in more places, so this can only ask for a needless package.
have_header() {
    local folder folders
    IFS=: read -ra folders <<<"${GG_INCLUDE_DIRS:-/usr/include:/usr/local/include}"
    for folder in "${folders[@]}"; do [[ ! -f $folder/$1 ]] || return 0; done
    return 1
}

# Prints the file $1, if there is one.
recall() { if [[ -f $1 ]]; then printf '%s\n' "$(<"$1")"; fi; }

# Prints the path of nvcc, from the places where cmake/Cuda.cmake looks, or nothing.
find_nvcc() {
    local candidate
    for candidate in "${CUDACXX:-}" nvcc {"${CUDA_HOME:-}","${CUDA_PATH:-}",/usr/local/cuda,/opt/cuda}/bin/nvcc; do
        command -v -- "$candidate" && break
    done
    return 0
}

# Each missing_* function prints the Debian packages that its job still needs, separated by spaces.
missing_for_build() {
    local packages=()
    have "${CC:-cc}" || have gcc || packages+=(gcc libc6-dev)
    have "${CXX:-c++}" || have g++ || packages+=(g++)
    have cmake || packages+=(cmake)
    have ninja || have make || packages+=(make)
    have pkg-config || packages+=(pkg-config)
    have_library jansson || packages+=(libjansson-dev)
    have_library zlib || packages+=(zlib1g-dev)
    have_library libisal || packages+=(libisal-dev)
    have_library libzstd || packages+=(libzstd-dev)
    have_library libarchive || packages+=(libarchive-dev)
    have_library libxxhash || packages+=(libxxhash-dev)
    have_header metis.h || packages+=(libmetis-dev)
    have_library libpng || packages+=(libpng-dev)
    ! have mpirun || have_library ompi-c || packages+=(libopenmpi-dev) # large, so only for those who have MPI
    echo "${packages[*]}"
}

missing_for_tests() {
    local packages=()
    have_library check || packages+=(check)
    have python3 || packages+=(python3)
    have abidw || packages+=(abigail-tools)
    ! have dpkg || have dpkg-shlibdeps || packages+=(dpkg-dev)
    ! have dpkg || have file || packages+=(file)
    have_library python3 || packages+=(python3-dev python3-venv)
    have mpirun || have_library ompi-c || packages+=(libopenmpi-dev openmpi-bin)
    echo "${packages[*]}"
}

as_root() {
    if [[ $(id -u) == 0 ]]; then "$@"; else have sudo && sudo "$@"; fi
}

apt_install() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"
}

# Installs the packages listed in $1, or names them. The caller goes on either way, with what there is.
install_packages() {
    local packages log=$build/install.log
    read -ra packages <<<"$1"
    ((${#packages[@]})) || return 0
    if have apt-get && { [[ $(id -u) == 0 ]] || have sudo; }; then
        say "installing ${packages[*]}"
        # Asks for the password once. A machine's package index is often absent or stale, hence the second try.
        if { as_root true && { apt_install "${packages[@]}" ||
            { as_root apt-get update || true; apt_install "${packages[@]}"; }; }; } >"$log" 2>&1; then
            return 0
        fi
        tail -n 5 "$log" >&2
    fi
    say "cannot install ${packages[*]}; going on with what there is."
    say "on Debian or Ubuntu, run as root: apt-get install ${packages[*]}"
}

# Makes the folder $1 a Python environment with the requirements in $2, unless it is one already.
pinned_venv() {
    cmp -s "$2" "$1/installed" && return
    "${PYTHON:-python3}" -m venv --clear "$1" &&
        "$1/bin/python" -m pip install --quiet --disable-pip-version-check --requirement "$2" && cp "$2" "$1/installed"
}

# Prints the architectures of the cards present, such as "86;90", if the nvcc at $1 compiles for all of them.
local_architectures() {
    local cards card supported list=
    have nvidia-smi && cards=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null) || return 0
    supported=$("$1" --list-gpu-arch 2>/dev/null) || return 0
    while read -r card; do
        [[ $supported$'\n' == *"compute_$card"$'\n'* ]] && ((card >= 75)) || return 0
        list+=";$card"
    done < <(sort -u <<<"${cards//./}")
    echo "${list#;}"
}

# Prints all that configuring depends on and CMake does not watch. It runs at every start, so it avoids nvidia-smi.
surroundings() {
    local nvcc
    nvcc=$(find_nvcc)
    printf '%s\n' "$root" "${GG_CMAKE_ARGS:-}" "${CUDAARCHS:-}" "$(missing_for_build)" "$(missing_for_tests)"
    [[ -z $nvcc ]] || stat -L -c '%n %Y' "$nvcc"
    grep -hs '^Model:' /proc/driver/nvidia/gpus/*/information || true
}

fail_with_log() {
    sed -E "/$build_step/d" "$2" >&2
    say "$1 failed. The whole log is in $2"
    exit 1
}

run_cmake() {
    local cache=$build/CMakeCache.txt log=$build/configure.log options=() extra nvcc architectures notice
    have cmake || { say "cannot build without cmake."; exit 1; }
    # A cache is of no use after the source folder has moved.
    if [[ -f $cache && ! $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$cache") -ef $root ]]; then
        rm -rf -- "$cache" "$build/CMakeFiles"
    fi
    if [[ ! -f $cache ]]; then
        say "setting up $build. The first build takes a while: a few minutes with CUDA."
        if [[ -z ${CMAKE_GENERATOR:-} ]] && have ninja; then options+=(-G Ninja); fi
    fi

    nvcc=$(find_nvcc)
    if [[ -n $nvcc ]] && ! have g++; then
        say "nvcc needs g++, so only the CPU back end is built."
        options+=(-DGG_CUDA=OFF)
    elif [[ -n $nvcc ]]; then
        architectures=${CUDAARCHS:-$(local_architectures "$nvcc")}
        options+=(-DGG_CUDA=ON ${architectures:+"-DCMAKE_CUDA_ARCHITECTURES=$architectures"})
    fi
    read -ra extra <<<"${GG_CMAKE_ARGS:-}"
    cmake -S "$root" -B "$build" "${options[@]}" "${extra[@]}" >"$log" 2>&1 || fail_with_log configuring "$log"

    # Passes on what the project's CMake files say is left out of the build, each line only when it is new.
    notice=$(sed -n '/^gpugraph: /,/^-- /{/^-- /!p}' "$log")
    grep -vxF -e "$(recall "$build/notice")" -e '' <<<"$notice" || true
    echo "$notice" >"$build/notice"
}

is_configured() { [[ -f $build/CMakeCache.txt && $(surroundings) == "$(recall "$build/surroundings")" ]]; }

configure() {
    is_configured && return
    rm -f -- "$build/surroundings"
    run_cmake
    surroundings >"$build/surroundings"
}

# Reads a build's output. Says nothing unless something is compiled, and counts the steps on a terminal.
show_progress() {
    local line started=
    while IFS= read -r line; do
        [[ $line =~ $build_step ]] || continue
        [[ $started ]] || say "building"
        started=yes
        if [[ -t 2 ]]; then printf '\r%s' "${BASH_REMATCH[1]}" >&2; fi
    done
    if [[ $started && -t 2 ]]; then printf '\r\033[K' >&2; fi
}

compile() {
    local log=$build/build.log
    cmake --build "$build" --target "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" 2>&1 |
        tee "$log" | show_progress || fail_with_log building "$log"
}

# Runs a set-up function away from the program's standard input and output. The lock lets both ends of a pipeline
# be scripts/run.
exclusively() {
    mkdir -p -- "$build"
    (
        if have flock; then flock 9; fi
        "$@"
    ) </dev/null >&2 9>"$build/lock"
}
