"""Build the Cython sources into the one private module `jumpbfs._native`.

JUMPBFS_BUILD chooses how: `optional` (the default) leaves the fallback when the compile fails,
`required` fails the install, and `checked` also adds bounds checks, AddressSanitizer and UBSan.
"""

import os
from compileall import compile_dir
from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MODES = ("optional", "required", "checked")
MODE = os.environ.get("JUMPBFS_BUILD") or "optional"
if MODE not in MODES:
    raise SystemExit(f"JUMPBFS_BUILD must be one of {', '.join(MODES)}, not {MODE!r}")

checked = MODE == "checked"
sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if checked else []
# Some Pythons are built with -O2, which leaves the row loops unvectorised.
optimisation = ["-O1", "-g", "-fno-wrapv", "-DJUMPBFS_CHECKED"] if checked else ["-O3", "-g0"]
GCC_AND_CLANG_FLAGS = [
    *optimisation,
    *sanitizers,
    "-ffp-contract=off",  # A fused multiply-add, as ARM has, would round totals differently.
    "-Werror=psabi",  # No vector may pass between AVX2 code and other code.
    "-falign-loops=32",  # Otherwise an edit elsewhere can shift a loop, and slow it by a fifth.
]

MSVC_FLAGS = ["/std:c11", "/fp:precise"]  # From Visual Studio 2022 on, that fuses nothing.

(native,) = cythonize(
    Extension(
        "jumpbfs._native",
        ["jumpbfs_ext/_native.pyx"],
        include_dirs=["jumpbfs_ext"],
        depends=sorted(glob("jumpbfs_ext/**/*.*", recursive=True)),
        extra_link_args=sanitizers,
    ),
    include_path=["jumpbfs_ext"],
    # A folder for each mode, since a change of directives alone rebuilds nothing.
    build_dir=f"build/{MODE}",
    compiler_directives={
        "language_level": 3,
        "boundscheck": checked,
        "initializedcheck": checked,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
        "autotestdict": False,
        # A searcher serves one thread at a time, and the graph that they share never changes.
        "freethreading_compatible": True,
    },
)
native.optional = MODE == "optional"  # cythonize() drops this flag


class Build(build_ext):
    def build_extension(self, extension: Extension) -> None:
        is_msvc = self.compiler.compiler_type == "msvc"
        extension.extra_compile_args = MSVC_FLAGS if is_msvc else GCC_AND_CLANG_FLAGS
        super().build_extension(extension)

    def run(self) -> None:
        super().run()
        # pip does this for any other install. Without it, a Python that may not write bytecode
        # takes twice as long to start the command.
        if self.inplace:
            compile_dir("src", quiet=1)


if __name__ == "__main__":  # The builds for other systems read the flags above.
    setup(
        ext_modules=[native],
        cmdclass={"build_ext": Build},
        options={"build": {"build_base": f"build/{MODE}"}},
    )
