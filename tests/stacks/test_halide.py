"""Halide from its wheel, built and used as a user would."""

import os
import shutil
import subprocess
import sys

import pytest

from factory.core.folders import DOCKERFILES
from tests.support import ROOT, buildx, checks_of, container, factory, git, replace_in, untimed

pytestmark = pytest.mark.engine

HALIDE = DOCKERFILES / "components" / "halide"
ONE_CELL = ["--matrix", "halide", "--only", "gcc=12", "--only", "halide=21"]
MATRIX = "matrix: {base: debian:12, gcc: 12, halide: 21}"

BLUR = """
#include <Halide.h>
#include <iostream>
int main() {
  Halide::Var x;
  Halide::Func squares, blur;
  squares(x) = x * x;
  blur(x) = squares(x - 1) + squares(x) + squares(x + 1);
  std::cout << Halide::Buffer<int>(blur.realize({8}))(5);
}
"""


@pytest.fixture(scope="module")
def cell():
    return factory("build", *ONE_CELL, "--json").accepted()[0]


def test_the_demo_passes_in_both_images(cell):
    assert checks_of(cell)["halide-demo"]["status"] == "passed"
    assert checks_of(cell)["halide-cmake-generator"]["status"] == "passed"
    assert checks_of(cell, "runtime")["halide-demo-runs"]["status"] == "passed"
    assert cell["sizes"]["runtime"] < cell["sizes"]["dev"] / 2


def test_a_users_program_builds_with_the_plain_command(cell, workspace):
    workspace.write("blur.cpp", BLUR)
    workspace.folder.chmod(0o755)
    with container(cell["images"]["dev"], src=workspace.folder) as run:
        assert run("cd; g++ -std=c++17 /src/blur.cpp -lHalide; ./a.out", user="dev") == "77"
        run("mkdir /own; echo 'int vendored;' >/own/Halide.h")
        assert "int vendored;" in run("echo '#include <Halide.h>' | g++ -isystem /own -E -")
    with container(cell["images"]["runtime"]) as run:
        assert run("command -v g++ || command -v python || echo none") == "none"


def test_a_wrong_pixel_fails_acceptance(workspace):
    replace_in(
        workspace.copy_component(HALIDE) / "checks/demo.cpp",
        "= x + y;",
        "= x + y + select(x == 799 && y == 599, 1, 0);",
    )
    result = workspace.build(MATRIX)
    assert (result.status, result.cell["images"]) == (1, {})
    assert checks_of(result.cell)["halide-demo"]["output"] == ["Pixel (799, 599) is 1399, not 1398"]


@pytest.mark.slow
def test_a_library_missing_from_the_runtime_image_fails_acceptance(workspace):
    replace_in(
        workspace.copy_component(HALIDE) / "component.yaml",
        "-o {{ built }}/demo",
        "-o {{ built }}/demo\n    drop: /opt/halide/lib64/libHalide.so",
    )
    result = workspace.build(MATRIX)
    assert (result.status, result.cell["images"]) == (1, {})
    assert {check["status"] for check in checks_of(result.cell).values()} == {"passed"}
    assert (
        "libHalide.so => not found" in checks_of(result.cell, "runtime")["no-missing-libraries"]["output"][0]
    )


@pytest.mark.long
def test_a_conda_gcc_on_an_older_glibc_passes_the_same_checks(cell, workspace):
    (older,) = workspace.build(
        "matrix: {base: debian:11, gcc: {version: 12, from: conda}, halide: 21}"
    ).accepted()
    assert untimed(older["checks"]) == untimed(cell["checks"])


@pytest.mark.slow
def test_a_rendered_folder_builds_with_buildx(cell, tmp_path, docker_client):
    folder = factory("render", *ONE_CELL, "--out", tmp_path, "--json").cell["path"]
    base = "debian:12" if docker_client.images.list("debian:12") else "factory-bootstrap/debian:12-amd64"
    flags = ["--build-arg", f"BASE={base}", "--iidfile", tmp_path / "id", "--load"]
    flags += ["--network", os.environ.get("FACTORY_NETWORK", "default")]
    subprocess.run([*buildx(), "build", *flags, folder], check=True)
    with container((tmp_path / "id").read_text()) as run:
        assert "Success!" in run("factory-check halide-demo")


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_builds_when_installed_outside_the_checkout(cell, tmp_path, origin):
    copy = tmp_path / "copy"
    copy.mkdir()
    for name in ("factory", "dockerfiles", "matrices", "pyproject.toml", "README.md", ".gitignore"):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    if origin == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, copy], check=True)
        package = next(tmp_path.glob("*.whl"))
    else:
        for step in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "Copy"]):
            git(copy, *step)
        package = f"git+{copy.as_uri()}"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "tool"], check=True)
    python = tmp_path / "tool/bin/python"
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile", package],
        check=True,
    )
    shutil.rmtree(copy)

    installed = factory("build", *ONE_CELL, "--json", cwd=tmp_path, program=[tmp_path / "tool/bin/factory"])
    # Unchanged means that the installed copy renders the very same inputs as the checkout.
    assert installed.accepted()[0]["cached"] is True
