"""Finds the step at which a cell's build failed, and cuts the graph off before it."""

import re
from dataclasses import dataclass

from factory.render.graph import StageGraph, Step

_PROGRESS = re.compile(r"\[(?:linux/\S+ )?(?P<stage>[\w.-]+) +(?P<index>\d+)/(?P<total>\d+)\]")
_NUMBERED = ("RUN", "COPY", "ADD", "WORKDIR")  # the instructions that BuildKit counts


@dataclass(frozen=True)
class FailedStep:
    """A step that failed, with the stages that build the state in which it started."""

    graph: StageGraph  # its last stage ends before the step
    stage: str
    step: Step


def find_failed_step(graph: StageGraph, progress: str) -> FailedStep | None:
    """Returns the step that BuildKit names as in `[tvm 7/9] RUN make`, or None if the graph lacks it."""
    match = _PROGRESS.match(progress)
    if not match or match["stage"].lower() not in map(str.lower, graph.names):
        return None
    stage = graph.stage(match["stage"])
    numbered = [index for index, step in enumerate(stage.steps) if step.keyword in _NUMBERED]
    # Steps are counted from the end, since FROM has a number only where it names an image.
    later = int(match["total"]) - int(match["index"])
    if not 0 <= later < len(numbered):
        return None
    index = numbered[-1 - later]
    return FailedStep(
        graph.before(stage.name, index).leading_to([stage.name]), stage.name, stage.steps[index]
    )


def renumbered(progress: str, cut: StageGraph, whole: StageGraph) -> str:
    """Returns the name that a step of a shortened stage has in the whole graph."""
    match = _PROGRESS.match(progress)
    if not match or match["stage"].lower() not in map(str.lower, whole.names):
        return progress
    rest = whole.stage(match["stage"]).steps[len(cut.stage(match["stage"]).steps) :]
    total = int(match["total"]) + sum(step.keyword in _NUMBERED for step in rest)
    return f"{progress[: match.start('total')]}{total}{progress[match.end('total') :]}"
