"""Times a cell that compiles a real stack, TVM's C++ test suite: cold, and after each of three changes."""

import json
import sys
import tempfile
from pathlib import Path

import certifi

from benchmarks.cold import Benchmark
from benchmarks.engines import FACTORY, copy_of_factory
from benchmarks.step_times import profile, steps_of
from tests.tvm_suite import download_suite

MATRIX = "matrix: {base: debian:12, tvm: 0.27}\nenv: {ROUND: %d}\n"
CHANGED = "tests/cpp/test_optional.cc"


def upgraded(folder: Path) -> Path:
    """Returns a copy of factory with a change in a script that the suite's stage does not run."""
    with (copy_of_factory(folder) / "dockerfiles/scripts/collect").open("a") as script:
        print("true", file=script)
    return folder


def main(folder: Path) -> None:
    (matrix := folder / "tvm.yaml").write_text(MATRIX % 1)
    tree, benchmark = download_suite(matrix, folder), Benchmark(folder)
    build = [*FACTORY, "build", "--json", "--matrix", str(matrix), "--source", f"tvm-ffi={tree}"]
    print("| Work | Time | Ratio to cold | Compile steps | Install steps |\n|---|---|---|---|---|")
    with benchmark.machine() as engine:

        def measure(work: str, *flags: str, inside: str = ".") -> None:
            with benchmark.timing(work):
                output = benchmark.run(engine, [*build, *flags], inside)
            (cell,) = json.loads(output)["cells"]
            print(profile([cell]), file=sys.stderr)
            taken, ran = benchmark.seconds[work][0], [kind for kind, _ in steps_of(cell)]
            counts = f"{ran.count('compiling')} | {ran.count('apt') + ran.count('pip and venv')}"
            print(f"| {work} | {taken:.0f} s | {taken / benchmark.seconds['cold'][0]:.2f} | {counts} |")

        measure("cold")
        with (tree / CHANGED).open("a") as file:
            print("int changed;", file=file)
        measure("one file changed")
        matrix.write_text(MATRIX % 2)
        site = ["--jobs", "1", "--ca-bundle", certifi.where(), "--proxy", "http://proxy.invalid:3128"]
        measure("other jobs, proxy and CA bundle, and another env", *site)
        measure("a script changed that the stage does not run", inside=str(upgraded(folder / "upgraded")))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
