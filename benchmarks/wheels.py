"""Counts the files of TVM's C++ suite that are compiled for a cell, once a similar cell has been built."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.engines import FACTORY, copy_of_factory

LISTED, OTHER = "0.27.0.post1", "0.27.0"  # two wheels that take the same apache-tvm-ffi
CELLS = {
    "first": f"tvm: {LISTED}",
    "wheel": f"tvm: {OTHER}",
    "python": f"tvm: {LISTED}, python: 3.12",
    "target": f"tvm: {LISTED}, target: linux/arm64",
}


def with_other_wheel(folder: Path) -> Path:
    """Returns a copy of factory that lists the other wheel, as the catalog has one for each release."""
    file = copy_of_factory(folder / "other") / "dockerfiles/components/tvm/component.yaml"
    file.write_text(file.read_text().replace(f"[{LISTED},", f"[{OTHER},"))
    return folder / "other"


def build(name: str, folder: Path) -> str:
    """Builds and accepts a cell, and returns its row of the table."""
    matrix = folder / f"wheels-{name}.yaml"
    matrix.write_text(f"matrix: {{base: debian:12, {CELLS[name]}}}\noptions: {{tvm: {{rpc: true}}}}")
    inside = with_other_wheel(folder) if name == "wheel" else folder
    output = subprocess.check_output([*FACTORY, "build", "--matrix", str(matrix), "--json"], cwd=inside)
    (cell,) = json.loads(output)["cells"]
    # make names each file that it hands to ccache, so a file that ccache had counts too.
    compiled = set(re.findall(r"compiling (tests/cpp/\S+)", Path(cell["log"]).read_text()))
    (suite,) = (check for check in cell["checks"] if check["name"] == "tvm-ffi-sdist-gtest")
    return f"| `{CELLS[name]}` | {len(compiled)} | {suite['tests']} |"


if __name__ == "__main__":
    print("| Cell | Files compiled | Tests passed |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or CELLS:
            print(build(name, Path(scratch)), flush=True)
