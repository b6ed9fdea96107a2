"""Cuts out the steps that a cell can run while it waits for a stage to be compiled."""

from dataclasses import replace

from factory.render.graph import Stage, StageGraph, Step, overlap
from factory.render.steps import copy_from

PREFETCH = "factory.prefetch"  # no component can have this name
_BASES = ("${base}", "${tools_base}")


def prefetch_graph(graph: StageGraph) -> StageGraph:
    """Returns the stages as far as they need no compiling, and the stage PREFETCH, which depends on them all.

    Building that puts the packages and downloads into BuildKit's cache. It is sent no local source.
    """
    unfinished, on_a_base, stages, gathered = set[str](), set(_BASES), [], []
    for stage in graph.stages:
        name, parent = stage.name.lower(), stage.parent.lower()
        if parent in unfinished:
            unfinished.add(name)
            continue
        ready = next((n for n, step in enumerate(stage.steps) if _must_wait(step, unfinished)), None)
        if ready is not None:
            unfinished.add(name)
        stages.append(replace(stage, steps=stage.steps[:ready]))
        if name and parent in on_a_base:
            on_a_base.add(name)
            # BuildKit builds only what its target reads. This file is small, and every base has it.
            gathered.append(copy_from(stage.name, "/etc/passwd", "/"))
    last = Stage(PREFETCH, "scratch", steps=tuple(gathered))
    return replace(graph, stages=(*stages, last)).leading_to([PREFETCH])


def _must_wait(step: Step, unfinished: set[str]) -> bool:
    return (
        "CCACHE_DIR=" in step.text
        or "factory-ccache" in step.text
        or any(name.lower() in unfinished for name in step.stages)
        or any(overlap("sources", path) for path in step.files)
    )
