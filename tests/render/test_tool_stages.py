"""Tests that a cell installs the tools that its sources need, and no others."""

import pytest

from factory import api

COMPONENT = """
description: A library
providers:
  source:
    serves: {versions: [1.0]}
    sources: {code: {about: the code, url: "https://example.com/code.tar.gz"}}
"""
COPIES = "{{ m.source('code', prefix) }}"
STARTS_FROM = COPIES + "\nFROM source-code AS generated\nRUN python /src/generate.py"


@pytest.mark.parametrize(
    ("recipe", "supplied", "downloads"),
    [(COPIES, False, True), (COPIES, True, False), (STARTS_FROM, True, True)],
)
def test_a_supplied_source_needs_no_pip_unless_a_recipe_starts_from_it(
    workspace, recipe, supplied, downloads
):
    workspace.write("components/one/component.yaml", COMPONENT)
    workspace.write("components/one/source.j2", recipe)
    sources = {"code": workspace.write("tree/file", "").parent} if supplied else {}
    matrix = workspace.write("team.yaml", "matrix: {base: debian:12, one: 1.0}")
    out, components = workspace.folder / "out", workspace.folder / "components"
    (cell,) = api.render(matrix, out, components=components, source=sources).cells
    dockerfile = (cell.path / "Dockerfile").read_text()
    assert "unzip" in dockerfile and ("pip install" in dockerfile) == downloads
