"""Windows targets: MinGW, Wine and Microsoft's build of ONNX Runtime, all of them real."""

import subprocess

import pytest

from factory.core.folders import DOCKERFILES
from tests.support import buildx, checks_of, container, factory, replace_in

BITS = {"windows/amd64": 64, "windows/386": 32}
PREBUILT = {"windows/amd64": "1.22.1", "windows/386": "1.20.1"}


def plan(workspace, axes):
    workspace.write(workspace.matrix.name, f"matrix: {{base: debian:12, {axes}}}")
    result = workspace.run("plan")
    return result.status, " ".join((result.out + result.err).split())


@pytest.mark.parametrize(
    ("axes", "words"),
    [
        ("target: windows/amd64, onnxruntime: 1.22.2", "Add 'msvc: 2019'"),
        ("target: windows/386, onnxruntime: 1.22.1", "1.20.1"),
        ("target: linux/arm/v7, onnxruntime: 1.22.0", "for the target linux/arm/v7"),
        ("target: windows/amd64, mingw: 12, msvc: 2019", "one compiler for its target"),
        ("target: windows/amd64, platform: linux/arm64", "No provider serves wine"),
        ("msvc: 2019", "with the target windows/*"),
    ],
)
def test_what_cannot_be_had_is_refused_with_the_reason(workspace, axes, words):
    status, said = plan(workspace, axes)
    assert status != 0 and words in said, said


def test_the_cells_with_msvc_are_marked_as_never_built():
    for cell in factory("plan", "--matrix", "onnxruntime-windows", "--json").json["cells"]:
        assert any("never built" in warning for warning in cell["warnings"]) == ("msvc" in cell["values"])


@pytest.fixture(scope="module", params=BITS)
def built(request):
    """Returns the flags that select a shipped cell with Microsoft's DLL, the cell, and its target."""
    flags = ["--matrix", "onnxruntime-windows", "--only", f"onnxruntime={PREBUILT[request.param]}"]
    (cell,) = factory("build", *flags, "--json").accepted()
    return flags, cell, request.param


@pytest.mark.engine
@pytest.mark.slow
class TestBuiltCells:
    def test_a_windows_program_runs_the_model_in_both_images(self, built):
        for image in ("dev", "runtime"):
            check = checks_of(built[1], image)["onnxruntime-on-target"]
            assert (check["status"], check["emulated"]) == ("passed", True)

    def test_any_user_runs_programs_with_no_network_and_several_at_once(self, built):
        _, cell, target = built
        with container(cell["images"]["dev"]) as run:
            run("$TARGET_CXX /opt/factory/checks/mingw/probe.cpp -o '/tmp/a probe'", user="dev")
            for user in ("root", "dev", "4321:4321"):
                output = run("for n in 1 2 3; do target-run '/tmp/a probe' & done; wait", user=user)
                assert output.split() == [str(BITS[target]), "12"] * 3
        model = "/opt/factory/checks/onnxruntime/dense.onnx"
        with container(cell["images"]["runtime"]) as run:
            output = run(f"target-run /opt/factory/built/onnxruntime/infer {model}", user="4321:4321")
            assert PREBUILT[target] in output.split() and "Fontconfig" not in output

    def test_each_step_of_a_users_dockerfile_runs_programs(self, built):
        """A step's Wine server is killed with it, and leaves its socket in the layer."""
        steps = [f"FROM {built[1]['images']['dev']}", *["RUN target-run cmd /c ver | grep Windows"] * 3]
        subprocess.run([*buildx(), "build", "--no-cache", "-"], input="\n".join(steps), text=True, check=True)

    def test_what_is_no_windows_program_is_refused(self, built):
        with container(built[1]["images"]["runtime"]) as run:
            assert run("target-run /bin/false 2>&1 || echo $?").endswith("$TARGET_CXX.\n126")
            assert run("target-run ./absent 2>&1 || echo $?").endswith("no such file\n127")

    def test_the_products_are_the_dll_its_import_library_and_the_headers(self, built, tmp_path):
        flags, cell, target = built
        assert factory("artifacts", *flags, "--out", tmp_path).status == 0
        folder = tmp_path / cell["id"]
        dll = (folder / "onnxruntime.dll").read_bytes()
        assert (b"PE\0\0\x64\x86" if BITS[target] == 64 else b"PE\0\0\x4c\x01") in dll[:1024]
        assert b"OrtGetApiBase" in (folder / "onnxruntime.lib").read_bytes()
        assert (folder / "onnxruntime/onnxruntime_cxx_api.h").is_file()
        assert (folder / "libstdc++-6.dll").is_file()

    def test_wrong_numbers_fail_acceptance(self, workspace):
        checks = workspace.copy_component(DOCKERFILES / "components" / "onnxruntime") / "checks"
        replace_in(checks / "infer.cpp", "11.5", "11.25")
        axes = "base: debian:12, target: windows/amd64, cmake: 3.25.1, onnxruntime: 1.22.1"
        cell = workspace.build(f"matrix: {{{axes}}}").cell
        failed = {(check["name"], check["image"]) for check in cell["checks"] if check["status"] == "failed"}
        assert {("onnxruntime-on-target", "dev"), ("onnxruntime-on-target", "runtime")} <= failed
