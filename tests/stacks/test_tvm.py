"""TVM from its wheel: its own test suite, kernels, and a user's script."""

import re

import pytest

from tests.support import checks_of, container, factory
from tests.tvm_suite import download_suite

pytestmark = pytest.mark.engine

SUITE = "tvm-ffi-sdist-gtest"
MATRIX = "matrix: {base: debian:12, tvm: 0.27}\n"
BUILD = ["build", "--matrix", "tvm", "--only", "tvm=0.27", "--json"]
SAMPLE = ("test_function.cc", "test_json_writer.cc")  # one from each folder of the suite

SCRIPT = """
import numpy, tvm
from tvm import te
a = te.placeholder((4,), name="a")
doubled = tvm.compile(te.create_prim_func([a, te.compute((4,), lambda i: 2 * a[i])]), target="llvm")
out = tvm.runtime.tensor(numpy.zeros(4, "float32"))
doubled(tvm.runtime.tensor(numpy.arange(4, dtype="float32")), out)
print(out.numpy().tolist())
"""


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """Returns the suite's tree with only the files in SAMPLE, as all of them take too long for CI."""
    folder = tmp_path_factory.mktemp("suite")
    (folder / "tvm.yaml").write_text(MATRIX)
    tree = download_suite(folder / "tvm.yaml", folder)
    for file in list(tree.glob("tests/cpp/**/test*.cc")):
        if file.name not in SAMPLE:
            file.unlink()
    return tree


@pytest.fixture(scope="module")
def cell(sample):
    return factory(*BUILD, "--source", f"tvm-ffi={sample}").accepted()[0]


@pytest.mark.slow
def test_the_whole_suite_passes():
    suite = checks_of(factory(*BUILD).accepted()[0])[SUITE]
    assert suite["status"] == "passed" and suite["tests"] >= 500


def test_each_case_of_the_suite_and_the_kernels_pass(cell, sample):
    sources = "".join(file.read_text() for file in sample.glob("tests/cpp/**/test*.cc"))
    cases, checks = re.findall(r"^TEST\(", sources, re.MULTILINE), checks_of(cell)
    assert (checks[SUITE]["status"], checks[SUITE]["tests"]) == ("passed", len(cases))
    assert {checks[name]["status"] for name in ("tvm-llvm-kernel", "tvm-rpc-loopback")} == {"passed"}
    assert checks_of(cell, "runtime")["tvm-runtime-runs-kernel"]["status"] == "passed"


def test_a_users_script_runs(cell, workspace):
    workspace.write("double.py", SCRIPT)
    with container(cell["images"]["dev"], src=workspace.folder) as run:
        assert run("python /src/double.py").endswith("[0.0, 2.0, 4.0, 6.0]")


@pytest.mark.slow
def test_a_failing_case_or_a_filter_that_runs_no_test_fails_acceptance(workspace):
    source = "#include <gtest/gtest.h>\nTEST(Sum, Right) {}\nTEST(Sum, Wrong) { EXPECT_EQ(1 + 1, 3); }\n"
    workspace.write("sum.cpp", source)
    result = workspace.build(
        MATRIX
        + """
options: {tvm: {rpc: true, skip_tests: ["*"]}}
files: {sum.cpp: /opt/}
checks:
  - {name: status-lost, report: gtest, run: "g++ /opt/sum.cpp -lgtest_main -lgtest; ./a.out || true"}
  - {name: no-report, report: gtest, run: "true"}
"""
    )
    assert (result.status, result.cell["images"]) == (1, {})
    failed = {
        check["name"]: check["detail"] for check in result.cell["checks"] if check["status"] == "failed"
    }
    assert failed == {
        SUITE: "the suite ran no test",
        "status-lost": "1 of 2 tests failed",
        "no-report": "GoogleTest wrote no report",
    }


def test_the_image_repeats_the_suite_by_itself(cell):
    with container(cell["images"]["dev"]) as run:
        assert run(f"factory-check {SUITE} 2>/dev/null").split("\t")[:2] == [
            "passed",
            str(checks_of(cell)[SUITE]["tests"]),
        ]
