#!/usr/bin/env bash
# Cross-compile for 64-bit Windows with MinGW, and run the tests under Wine with conda-forge's Python.
source "$(dirname "$0")/common.sh"
command -v micromamba >/dev/null || stop "micromamba is missing; it fetches Python for Windows"
need wine wine wine64
need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
once install_tools
root=$home/root
site=$root/Lib/site-packages

fetch() {
    rm -rf "$root"
    micromamba create --quiet --yes --prefix "$root" --platform win-64 -c conda-forge python=3.11
    rm -rf "${root:?}/lib"  # Wine ignores case, and could take this for Lib.
    # pip goes by this machine's markers, so it must be told what only Windows needs. Under
    # NumPy 1 the default integer has 32 bits there, which no other system would show.
    install_packages "$site" --python-version 3.11 --platform win_amd64 colorama tzdata "numpy<2"
    WINEPREFIX=$home/wine WINEDLLOVERRIDES="mscoree,mshtml=" wine winecfg -v win10 >/dev/null 2>&1
}
once fetch

cross_build "$site" .pyd x86_64-w64-mingw32-gcc -DMS_WIN64 -static-libgcc \
    -I"$root/include" "$root/python311.dll"

# NumPy needs more of the C runtime than Wine has, so Microsoft's own is taken from that Python.
cat >"$home/python" <<END
#!/bin/sh
export WINEPREFIX="$home/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"
exec wine "$root/python.exe" "\$@"
END
chmod +x "$home/python"
run_tests "$@" </dev/null 2>&1 | cat  # Wine would take a terminal over as its console.
