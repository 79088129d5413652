#!/usr/bin/env bash
# Cross-compile for 64-bit ARM Linux, and run the tests under QEMU with Debian's Python for it.
source "$(dirname "$0")/common.sh"
command -v apt-get >/dev/null || stop "apt-get is missing; this fetches Debian's Python for ARM"
need qemu-aarch64 qemu-user
need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
once install_tools
root=$home/root
version=$(apt-cache depends python3 | sed -n 's/.*Depends: python\(3\.[0-9]*\)$/\1/p')

# apt works in a folder of its own here, so the machine gains no architecture.
arm_apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64 \
        -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$home/apt" \
        -o Dir::State::lists="$home/apt/lists" -o Dir::State::status="$home/apt/status" "$@"
}

fetch() {
    mkdir -p "$home"/apt/{lists,archives}/partial "$root"
    touch "$home/apt/status"
    arm_apt update
    arm_apt install --yes --download-only --no-install-recommends \
        "python$version" "libpython$version-dev" libstdc++6
    for package in "$home"/apt/archives/*.deb; do dpkg --extract "$package" "$root"; done
    install_packages "$home/site" --python-version "$version" \
        --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64
}
once fetch

cross_build "$home/site" .so aarch64-linux-gnu-gcc -fPIC -fwrapv \
    -I"$root/usr/include/python$version" -idirafter "$root/usr/include"

# With -0 this script is sys.executable, so the processes that the tests start are emulated too.
cat >"$home/python" <<END
#!/bin/sh
export PYTHONHOME="$root/usr" PYTHONPATH="$home/site\${PYTHONPATH:+:\$PYTHONPATH}" JUMPBFS_TESTS_ARE_EMULATED=1
exec qemu-aarch64 -cpu cortex-a72 -L "$root" -0 "$home/python" "$root/usr/bin/python$version" "\$@"
END
chmod +x "$home/python"
run_tests "$@"
