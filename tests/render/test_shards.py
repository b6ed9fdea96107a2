"""`--shard` splits the cells of a matrix among machines."""

import random
from collections import defaultdict

import pytest

from benchmarks.matrix import TEN_TIMES, THOUSAND
from factory import api
from factory.planning import selection
from factory.planning.selection import CellSelection
from factory.render import components
from factory.render.cell import render_cell
from factory.render.compiled_keys import CompiledKeys
from factory.render.shards import split as split_cells
from tests.support import factory

MATRIX = "matrix: {base: debian:12, tvm: [none, 0.26, 0.27], jdk: [none, 17], opencl: [none, true]}"
TOOL = """
description: A tool whose second version is faulty
order: 500
providers:
  distro:
    serves: {versions: [1, 2]}
    dev: {env: {TOOL: "{{ nothing if version == '2' else 'fine' }}"}}
"""


def shards(workspace, count):
    plans = [workspace.run("plan", "--json", "--shard", f"{n}/{count}") for n in range(1, count + 1)]
    assert {plan.status for plan in plans} == {0}
    return [sorted(cell["id"] for cell in plan.json["cells"]) for plan in plans]


def test_shards_hold_each_cell_once_and_keep_a_costly_stage_on_one_machine(workspace):
    workspace.write(workspace.matrix.name, MATRIX)
    split = shards(workspace, 3)
    assert [len(set(shard)) for shard in split] == [4, 4, 4]
    versions = [{cell.partition("-tvm")[2] for cell in shard} for shard in split]
    assert versions == [{"0.26"}, {"0.27"}, {""}]
    workspace.write(workspace.matrix.name, MATRIX.replace("none, 0.26, 0.27", "0.27, none, 0.26"))
    assert shards(workspace, 3) == split


@pytest.mark.parametrize(
    "text",
    [
        MATRIX,
        "matrix: {base: [debian:12, debian:13], gcc: [11, 12], gtest: [1.12.1, 1.14], jdk: [none, 17]}",
        """
        matrix:
          base: debian:12
          platform: [linux/amd64, linux/arm64]
          tvm: [{version: 0.22, from: source}, {version: 0.22, from: source, opencl: true}]
          llvm: [15, 16]
          halide: [none, 19]
          jdk: [none, 17]
        """,
    ],
)
def test_cells_have_the_same_key_exactly_where_their_rendered_stages_are_the_same(workspace, text):
    plan, keys = CellSelection(str(workspace.write("team.yaml", text))).plan, CompiledKeys()
    by_key, by_instructions = defaultdict(list), defaultdict(list)
    for resolved in plan.cells:
        rendered, cell = render_cell(plan, resolved), resolved.cell
        for key in keys.efforts(resolved):
            by_key[key].append(cell.id)
        for component in filter(lambda component: component.compiles, rendered.components):
            instructions = rendered.graph.leading_to([component.name]).instructions
            by_instructions[cell.platform.text, instructions].append(cell.id)
    assert len(by_key) > 1 and any(len(cells) > 1 for cells in by_key.values())
    assert sorted(by_key.values()) == sorted(by_instructions.values())


def test_a_large_matrix_is_split_whole_in_any_order_and_without_rendering(workspace, monkeypatch):
    plan = CellSelection(str(workspace.write("team.yaml", THOUSAND + TEN_TIMES)), ["base=debian:12"]).plan
    monkeypatch.delattr(components, "RenderedComponent")
    parts = split_cells(plan.cells, 8)
    assert sorted(cell for part in parts for cell in part) == sorted(item.cell.id for item in plan.cells)
    assert max(map(len, parts)) < 1.3 * min(map(len, parts))
    assert split_cells(random.Random(1).sample(plan.cells, len(plan.cells)), 8) == parts


def test_the_warnings_of_a_large_matrix_are_summed_up(workspace):
    workspace.write("team.yaml", THOUSAND)
    plan = factory("plan", "--json", "--matrix=team.yaml", cwd=workspace.folder).json
    result = factory("export", "github", "--matrix=team.yaml", "--out=.", cwd=workspace.folder)
    assert result.status == 0 and len(result.err) < 10_000
    assert f"dropped  {len(plan['rejected'])} cells" in result.err
    for text in {warning for cell in plan["cells"] for warning in cell["warnings"]}:
        first, *others = (cell["id"] for cell in plan["cells"] if text in cell["warnings"])
        assert result.err.count(f"{first} and {len(others)} more  warning: {text}\n") == 1


def test_a_large_matrix_with_a_lock_is_exported_from_a_sample_of_its_cells(workspace, monkeypatch):
    matrix, rendered, events = workspace.write("team.yaml", THOUSAND), [], []
    workspace.write("team.lock", "format: 2\n")

    def counted(*arguments):
        rendered.append(render_cell(*arguments))
        return rendered[-1]

    monkeypatch.setattr(selection, "render_cell", counted)
    api.export_github(matrix, workspace.folder, progress=events.append)
    assert 0 < len(rendered) < 50 and any("team.lock is stale" in event.message for event in events)


def test_a_pipeline_is_refused_for_a_component_that_cannot_be_rendered(workspace):
    workspace.write("components/tool/component.yaml", TOOL)
    workspace.write("team.yaml", "{components: components, matrix: {base: debian:12, tool: [1, 2]}}")
    result = factory("export", "github", "--matrix=team.yaml", "--out=.", cwd=workspace.folder)
    assert result.status == 2 and "'nothing' is undefined" in result.err


def test_a_shard_may_be_empty(workspace):
    workspace.write(workspace.matrix.name, "matrix: {base: debian:12}")
    assert [len(shard) for shard in shards(workspace, 2)] == [1, 0]


@pytest.mark.parametrize("text", ["0/2", "3/2", "2", "1/999", "1/", "a/b"])
def test_a_wrong_shard_is_bad_input(text):
    result = factory("plan", "--matrix", "halide", "--shard", text)
    assert result.status == 2 and "write I/N" in result.err
