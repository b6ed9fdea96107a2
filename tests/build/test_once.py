"""Tests that a stage is compiled once: for all cells, for later runs, and for other machines."""

import re
import uuid
from pathlib import Path

import pytest

from tests.registries import tags_in
from tests.support import container, factory, free_port, replace_in, with_buildx

pytestmark = pytest.mark.engine

COMPONENT = """
description: Leaves a number that no second run would repeat
providers:
  source:
    sources: {stamp: {about: the tree}}
dev: {env: {STAMP: "{{ prefix }}/number"}}
runtime: {keep: "{{ prefix }}"}
"""
RECIPE = """
{{ m.source('stamp') }}
{{ m.compile('stamp', ['sh /src/make']) }}
RUN mkdir {{ prefix }} && cat /proc/sys/kernel/random/uuid >{{ prefix }}/number
"""
MATRIX = """
matrix: {base: debian:12, stamp: {path: tree}, side: [1, 2]}
checks: [{name: on-gpu, run: nvidia-smi, device: gpu}]
"""
SIDE = "{description: Tells cells apart, providers: {none: {serves: {versions: [1, 2]}}}}"


@pytest.fixture
def team(workspace, docker_client):
    workspace.write("components/stamp/component.yaml", COMPONENT)
    workspace.write("components/stamp/source.j2", RECIPE)
    workspace.write("components/side/component.yaml", SIDE)
    workspace.write("tree/make", f"echo making {uuid.uuid4()}")
    workspace.write(workspace.matrix.name, MATRIX)
    yield workspace
    forget(workspace, docker_client)


def build(team, *flags, env=None):
    return team.run("build", "--json", "--gpus", "none", *flags, env=env)


def compile_count(cells):
    """Returns how often a compiled stage was built, according to the logs of `cells`."""
    return sum(Path(cell["log"]).read_text().count("== build factory.kept") for cell in cells)


def number(cell):
    """Returns the random number that the compiled stage left in the cell's image."""
    with container(cell["images"]["dev"]) as run:
        return run("cat $STAMP")


def forget(team, client):
    """Removes the images, and returns the environment of a machine with no records."""
    ours = client.images.list(filters={"label": f"factory.matrix={team.name}"})
    for image in (*ours, *client.images.list("factory-stages/stamp")):
        image.remove(force=True)
    return {"XDG_STATE_HOME": str(team.folder / uuid.uuid4().hex)}


def test_cells_and_runs_share_a_stage_until_its_source_changes(team, docker_client):
    cells = build(team).accepted()
    assert compile_count(cells) == 1 and len(first := set(map(number, cells))) == 1
    one, two = (docker_client.images.get(cell["images"]["dev"]).attrs["RootFS"]["Layers"] for cell in cells)
    assert one[:-1] == two[:-1]

    replace_in(team.matrix, "checks:", "env: {NEW: 1}\nchecks:")
    cells = build(team).accepted()
    assert (compile_count(cells), set(map(number, cells)), cells[0]["cached"]) == (0, first, False)

    team.write("tree/new", "")
    cells = build(team).accepted()
    assert compile_count(cells) == 1 and first.isdisjoint(map(number, cells))

    old = re.search(r"== stamp is (\S+)", sorted(Path(cells[0]["log"]).parent.iterdir())[0].read_text())[1]
    listed = [entry["name"] for entry in factory("clean", "--dry-run", "--json").json["removed"]]
    assert [name for name in listed if name.startswith("factory-stages/stamp")] == [old]


def test_runtime_images_share_the_layers_of_a_component_though_their_checks_programs_differ(
    team, docker_client
):
    prepared = "order: 1, runtime: {prepare: 'echo {{ version }} >{{ built }}/program'}, providers:"
    team.write("components/side/component.yaml", SIDE.replace("providers:", prepared))
    replace_in(team.folder / "components/stamp/component.yaml", "runtime: {", "runtime: {apt: zlib1g, ")
    images = [cell["images"]["runtime"] for cell in build(team).accepted()]
    one, two = (docker_client.images.get(image).attrs["RootFS"]["Layers"] for image in images)
    assert one[:3] == two[:3] and one[3] != two[3]  # the base, and the package and the files of stamp
    with container(images[1]) as run:
        assert run("cat /opt/factory/built/side/program") == "2"


def test_a_stage_that_fails_fails_each_of_its_cells_with_the_cause(team):
    team.write("tree/make", "echo 'c++: fatal error: Killed signal terminated program cc1plus'; exit 1")
    cells = build(team).json["cells"]
    assert compile_count(cells) == 1 and [cell["status"] for cell in cells] == ["failed"] * 2
    assert cells[0]["findings"] == cells[1]["findings"] != []
    assert (
        team.run("shell", "--only", "side=2", "--before-failure", "--", "test", "-f", "/src/make").status == 0
    )


@pytest.mark.slow
def test_a_registry_spares_another_machine_the_work(team, registry, docker_client):
    first = ["--only", "side=1", "--cache-to", registry, "--push", "--registry", registry]
    (published,) = build(team, *first).accepted()
    compiled, image = number(published), docker_client.images.get(published["images"]["dev"]).id
    assert any(tag.startswith("stamp-") for tag in tags_in(registry, "factory-stages"))

    env = forget(team, docker_client)
    pulled, built = cells = build(team, "--cache-from", registry, env=env).accepted()
    assert [(cell["pulled"], cell["cached"]) for cell in cells] == [(True, True), (False, False)]
    assert docker_client.images.get(pulled["images"]["dev"]).id == image
    assert (compile_count(cells), number(built)) == (0, compiled)

    required = ["--only", "side=1", "--cache-from", registry, "--require", "gpu"]
    cell = build(team, *required, env=forget(team, docker_client)).cell
    assert (cell["pulled"], cell["status"], cell["images"]) == (True, "failed", {})

    replace_in(team.matrix, "nvidia-smi", "nvidia-smi -L")
    (changed,) = build(team, "--only", "side=1", "--cache-from", registry, env=env).accepted()
    assert not changed["pulled"]


@pytest.mark.slow
def test_a_cache_that_does_not_answer_is_a_warning(team):
    dead = f"127.0.0.1:{free_port()}"
    result = build(team, "--shard", "1/2", "--cache-from", dead, "--cache-to", dead)
    assert len(result.accepted()) == 2
    assert "--cache-from was not used" in result.err and "--cache-to was not used" in result.err
    assert build(team, "--shard", "2/2").accepted() == []


@pytest.mark.slow
def test_a_buildx_builder_works_under_the_same_gate(team):
    env, flags = with_buildx(team.folder / "docker"), ["--only", "side=1", "--builder", "default"]
    (cell,) = build(team, *flags, env=env).accepted()
    assert compile_count([cell]) == 1 and "making" in Path(cell["log"]).read_text() and number(cell)

    replace_in(team.matrix, "nvidia-smi, device: gpu", "'false'")
    cell = build(team, *flags, env=env).cell
    assert (cell["status"], cell["images"], compile_count([cell])) == ("failed", {}, 0)

    team.write("tree/make", "echo last words; exit 1")
    assert build(team, *flags, env=env).cell["tail"] == ["last words"]
    unknown = build(team, "--builder", "absent", env=env)
    assert unknown.status == 2 and "docker buildx ls" in unknown.err
