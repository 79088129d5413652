#!/usr/bin/env bash
# Build with Clang, as pip does for a user, and run the tests.
source "$(dirname "$0")/common.sh"
need clang clang
once install_tools

fetch() { install_packages "$home/site"; }
once fetch

# setuptools would take GCC's objects for up to date, so it builds from a copy.
rm -rf "$home/source"
mkdir "$home/source"
cp -r src jumpbfs_ext setup.py pyproject.toml README.md "$home/source"
rm -f "$home"/source/src/jumpbfs/*.so
CC=clang JUMPBFS_BUILD=required "$home/tools/bin/pip" install --quiet --no-deps \
    --no-build-isolation --upgrade --target "$home/site" "$home/source"

cat >"$home/python" <<END
#!/bin/sh
PYTHONPATH="$home/site" PATH="$home/site/bin:\$PATH" exec "$home/tools/bin/python" "\$@"
END
chmod +x "$home/python"
run_tests "$@"
