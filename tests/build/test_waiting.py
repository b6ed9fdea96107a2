"""Tests that a cell which waits for a stage to be compiled runs its other steps in the meantime."""

import uuid

import pytest

from factory.state import owned_images

pytestmark = pytest.mark.engine

MEETING = "type=cache,id=test-meeting,dst=/meeting"
SLOW = "{description: Waits for another step, order: 50, providers: {source: {serves: {versions: 1}}}}"
SLOW_RECIPE = """
{{ m.run(['mkdir ' ~ prefix, 'timeout 120 sh -c "until test -e /meeting/ROUND; do sleep 0.2; done"'],
         [m.ccache('slow'), 'MEETING']) }}
"""
OTHER = "{description: Needs no compiling, order: 10, providers: {own: {serves: {versions: [1, 2]}}}}"


@pytest.fixture
def team(workspace, docker_client):
    def write(recipe):
        round_ = uuid.uuid4().hex
        for name, text in {"slow/source.j2": SLOW_RECIPE, "other/own.j2": recipe}.items():
            workspace.write(f"components/{name}", text.replace("ROUND", round_).replace("MEETING", MEETING))
        workspace.write("components/slow/component.yaml", SLOW)
        workspace.write("components/other/component.yaml", OTHER)
        workspace.write(workspace.matrix.name, "matrix: {base: debian:12, slow: 1, other: [1, 2]}")
        return workspace

    yield write
    for image in docker_client.images.list("factory-stages/slow"):
        image.remove(force=True)


def test_a_waiting_cell_runs_its_other_steps_and_leaves_no_image_of_them(team, docker_client):
    workspace = team("RUN --mount=MEETING mkdir {{ prefix }} && touch /meeting/ROUND")
    cells = workspace.run("build", "--json", "--parallel", "2").accepted()
    assert len(cells) == 2
    left = docker_client.images.list(all=True, filters={"label": "factory.prefetch"})
    assert {image.id for image in left}.isdisjoint(owned_images.image_ids())  # other tests may have some


def test_a_step_that_fails_meanwhile_is_the_one_that_before_failure_stops_at(team):
    workspace = team(
        "RUN touch /before\n"
        "RUN --mount=MEETING touch /meeting/ROUND && echo last words && false\n"
        "RUN --mount=src=.,dst=/context mkdir {{ prefix }}\n"  # the waiting cell stops short of this one
    )
    cells = workspace.run("build", "--json", "--parallel", "2").json["cells"]
    assert [(cell["status"], cell["tail"]) for cell in cells] == [("failed", ["last words"])] * 2
    for version in "12":
        shell = workspace.run(
            "shell", "--only", f"other={version}", "--before-failure", "--", "ls", "/before"
        )
        assert shell.status == 0, shell.err
