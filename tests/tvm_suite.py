"""Downloads TVM's C++ suite, for a build that compiles a changed copy of it."""

import re
import shutil
import subprocess
import sys

from tests.support import factory


def download_suite(matrix, folder):
    """Unpacks into `folder` the source archive that the matrix's cell would download. Returns its tree."""
    dockerfile = factory("render", "--matrix", matrix, "--out", folder / "out").out.strip()
    (sdist,) = re.findall(r"fetch-sdist (\S+)", (folder / dockerfile).read_text())
    options = ["--quiet", "--no-deps", "--no-binary", sdist.partition("==")[0], "--dest", folder / "sdist"]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, sdist], check=True)
    shutil.unpack_archive(next((folder / "sdist").iterdir()), folder / "suite")
    return next((folder / "suite").iterdir())
