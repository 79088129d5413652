# shellcheck shell=bash
# Sourced by the scripts beside it, each of which builds for one system and runs the tests there.
# They keep what they fetch in $SYSTEMS, and pass their arguments on to pytest.
set -euo pipefail
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
system=$(basename "$0" .sh)
home=${SYSTEMS:-$project/build/systems}/$system
mkdir -p "$home"
cd "$project"

stop() {
    echo "make test-$system: $*" >&2
    exit 2
}

# usage: need COMMAND DEBIAN_PACKAGE...
need() {
    command -v "$1" >/dev/null && return
    if ! command -v apt-get >/dev/null || [ "$(id -u)" != 0 ]; then
        stop "$1 is missing; on Debian, install ${*:2}"
    fi
    apt-get -qq -o DPkg::Lock::Timeout=300 update
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install --yes \
        --no-install-recommends "${@:2}" >/dev/null
}

# Runs a function, unless it has run to its end since pyproject.toml last changed.
once() {
    [ "$home/$1.done" -nt pyproject.toml ] && return
    "$1"
    touch "$home/$1.done"
}

install_tools() {
    "${PYTHON:-python3}" -m venv "$home/tools"
    "$home/tools/bin/pip" install --quiet "pip>=25.1" "setuptools>=77" "cython>=3.1"
}

# usage: install_packages FOLDER PIP_ARGUMENT...
install_packages() {
    "$home/tools/bin/pip" install --quiet --upgrade --only-binary :all: --target "$@" \
        numpy tqdm --group test
}

# usage: cross_build FOLDER MODULE_SUFFIX COMPILER FLAG...
# It takes the C file and the flags from setup.py, so the result differs only by its compiler.
cross_build() {
    local flags
    flags=$(JUMPBFS_BUILD=required "$home/tools/bin/python" -c \
        'import runpy; print(*runpy.run_path("setup.py")["GCC_AND_CLANG_FLAGS"])' | tail -n 1)
    rm -rf "$1/jumpbfs"
    cp -r src/jumpbfs "$1"
    rm -f "$1"/jumpbfs/_native.*.so
    # shellcheck disable=SC2086
    "$3" -shared -DNDEBUG $flags -Ijumpbfs_ext build/required/jumpbfs_ext/_native.c "${@:4}" \
        -o "$1/jumpbfs/_native$2"
}

run_tests() {
    "$home/python" -m pytest --quiet -p no:cacheprovider -n auto --maxprocesses 4 "$@"
}
