"""Compares cold builds with HPCCM and bake, and rebuilds with cold builds. Each starts on a new engine."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.engines import BUILDX, FACTORY, SideEngine, side_engine
from benchmarks.peer import hpccm_dockerfile
from benchmarks.step_times import profile
from tests.registries import running_registry

BASE = "factory-bootstrap/debian:12-amd64"
GCC, PYTHON, JDK = ("11", "12"), ("none", "3.11"), ("none", "17")
MATRIX = {"base": "debian:12", "gcc": GCC, "python": PYTHON, "jdk": JDK, "gtest": "1.12.1"}
CELLS = ["--matrix", "cells.yaml", "--source", "gtest=googletest"]
ONE_CELL = ["--only", "gcc=12", "--only", "python=none", "--only", "jdk=none"]
TOOLS = (
    "{matrix: {base: debian:12}, runtime: {packages: {apt: [docker-registry, apache2-utils, googletest]}}}"
)
ROWS = {
    "cold build of 8 cells, checks included, against HPCCM": ("cold", "hpccm"),
    "the same, time spent building, against bake": ("building", "bake"),
    "the same with nothing changed, against bake": ("unchanged", "bake unchanged"),
    "one pip package added, against the cold build": ("pip", "cold"),
    "one file of a source tree changed, against the cold build of its cell": ("file", "one cell"),
    "a second machine, against the cold build": ("second", "cold"),
}


class Benchmark:
    """Runs the builds in `folder`, and collects their times by name in `seconds`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.seconds = folder, defaultdict[str, list[float]](list)

    @contextmanager
    def machine(self) -> Iterator[SideEngine]:
        """Yields a new engine that has the base image and nothing else."""
        with side_engine() as engine:
            engine.copy_image(BASE)
            yield engine

    def run(self, engine: SideEngine, command: Sequence[str], folder: str = ".") -> bytes:
        done = subprocess.run(command, cwd=self.folder / folder, env=engine.env, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()[-3000:]
        return done.stdout

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.record(name, time.perf_counter() - started)

    def repeat(self, name: str, engine: SideEngine, command: Sequence[str], folder: str = ".") -> None:
        """Times a command that has nothing to do. Its first run, which factory records, is not counted."""
        self.run(engine, command, folder)
        for _ in range(7):
            with self.timing(name):
                self.run(engine, command, folder)

    def record(self, name: str, seconds: float) -> None:
        self.seconds[name].append(seconds)
        print(f"{name}: {seconds:.2f} s", file=sys.stderr, flush=True)

    def write_matrix(self, **more: object) -> None:
        (self.folder / "cells.yaml").write_text(json.dumps({"matrix": MATRIX, **more}))

    def ours(self, registry: str) -> None:
        """Times factory's cold build, a rebuild with one more pip package, and a second machine's build."""
        build = [*FACTORY, "build", "--json", *CELLS]
        self.write_matrix()
        with self.machine() as engine:
            with self.timing("cold"):
                cells = json.loads(self.run(engine, build))["cells"]
            print(profile(cells), file=sys.stderr)
            self.repeat("unchanged", engine, build)
            self.run(engine, [*build, "--push", "--registry", registry, "--cache-to", registry])
            self.write_matrix(packages={"pip": ["six==1.17.0"]})
            with self.timing("pip"):
                cells = json.loads(self.run(engine, build))["cells"]
            print(profile(cells), file=sys.stderr)
            assert not any("== build factory.kept" in Path(cell["log"]).read_text() for cell in cells)
        self.write_matrix()
        with self.machine() as engine, self.timing("second"):
            self.run(engine, [*build, "--cache-from", registry])

    def building(self) -> None:
        """Times the cold build without its checks, which is the work that bake does."""
        unchecked = [sys.executable, str(Path(__file__).with_name("unchecked.py"))]
        with self.machine() as engine, self.timing("building"):
            self.run(engine, [*unchecked, "build", *CELLS])

    def one_file(self) -> None:
        """Times the cold build of one cell, and its rebuild after one source file has changed."""
        build = [*FACTORY, "build", *CELLS, *ONE_CELL]
        with self.machine() as engine:
            with self.timing("one cell"):
                self.run(engine, build)
            with (self.folder / "googletest/googlemock/src/gmock_main.cc").open("a") as file:
                print(f"int changed_{time.time_ns()};", file=file)
            with self.timing("file"):
                cells = json.loads(self.run(engine, [*build, "--json"]))["cells"]
            print(profile(cells), file=sys.stderr)

    def bake(self) -> None:
        with self.machine() as engine:
            self.run(engine, [*FACTORY, "export", "bake", *CELLS, "--out", "baked"])
            bake = [*BUILDX, "bake", "--load", "--allow=network.host"]
            with self.timing("bake"):
                self.run(engine, bake, "baked")
            self.repeat("bake unchanged", engine, bake, "baked")

    def hpccm(self) -> None:
        with self.machine() as engine, self.timing("hpccm"):
            for gcc, python, jdk in product(GCC, PYTHON, JDK):
                (self.folder / "peer/Dockerfile").write_text(hpccm_dockerfile(BASE, gcc, python, jdk))
                for target in ("devel", "runtime"):
                    self.run(engine, [*BUILDX, "build", "--network=host", f"--target={target}", "."], "peer")


def main(folder: Path, rounds: int) -> None:
    (folder / "tools.yaml").write_text(TOOLS)
    built = subprocess.check_output([*FACTORY, "build", "--json", "--matrix", folder / "tools.yaml"])
    tools = json.loads(built)["cells"][0]["images"]["runtime"]
    (folder / "peer").mkdir()
    with (archive := folder / "peer/googletest.tar").open("wb") as file:
        command = ["docker", "run", "--rm", tools, "tar", "-cC", "/usr/src", "googletest"]
        subprocess.run(command, stdout=file, check=True)
    shutil.unpack_archive(archive, folder)

    benchmark = Benchmark(folder)
    for _ in range(rounds):
        with running_registry(tools) as registry:
            benchmark.ours(registry)
        benchmark.hpccm()
        benchmark.building()
        benchmark.bake()
        benchmark.one_file()
    print("| Work | factory | Against | Ratio |\n|---|---|---|---|")
    for work, names in ROWS.items():
        one, other = (median(benchmark.seconds[name]) for name in names)
        print(f"| {work} | {one:.3g} s | {other:.3g} s | {one / other:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 3)
