"""Builds the cells of a matrix in parallel. One that fails does not stop the others."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol

from factory.build.cell import CellBuild
from factory.build.gate import pass_gate
from factory.build.inputs import Inputs
from factory.build.outcome import Outcome, tag_of
from factory.build.settings import Settings
from factory.build.stage_cache import SharedCache, StageCache
from factory.core.errors import FactoryError, HostError, InputError, UnreachableError
from factory.diagnosis.findings import diagnose
from factory.diagnosis.kinds import load_failure_catalog
from factory.engine.bases import Bases
from factory.engine.buildkit import BuildError
from factory.engine.client import Engine, translating_engine_errors
from factory.engine.containers import remove_abandoned
from factory.engine.emulation import require_emulator
from factory.render.cell import RenderedCell
from factory.render.compiled import effort_of
from factory.site.model import redact
from factory.state import failed_steps
from factory.state.failures import Failure, save_failure
from factory.state.logs import new_log_path
from factory.state.refresh import note_refresh


class Progress(Protocol):
    """Receives the current step of each cell, and its outcome at the end."""

    def step(self, cell: str, text: str) -> None: ...

    def done(self, outcome: Outcome) -> None: ...


class Run:
    """The engine, the settings and the caches that all cells of one command share."""

    def __init__(
        self,
        engine: Engine,
        matrix: str,
        settings: Settings,
        progress: Progress,
        shared: SharedCache | None = None,
    ) -> None:
        self.engine, self.matrix, self.settings, self.progress = engine, matrix, settings, progress
        self.bases = Bases(engine, settings.site, settings.refresh)
        if settings.refresh:
            note_refresh(matrix)
        self.stage_cache = StageCache(engine, shared, matrix)
        self.inputs = Inputs()
        self.ended: list[Outcome] = []  # for the reports of a run that is cut short


def build_cells(run: Run, cells: Sequence[RenderedCell], parallel: int) -> list[Outcome]:
    """Builds and checks up to `parallel` cells at a time, and returns their outcomes in the same order.

    The cell with the most to compile starts first, and of equal ones that with the most components.
    """
    if run.settings.components:
        # Refuse a faulty file now, and not after an hour's build.
        load_failure_catalog(run.settings.components)
    with translating_engine_errors():
        remove_abandoned(run.engine)
        _require_emulators(run, cells)
        # The checks get the cores that the cells leave idle.
        cores_each = run.engine.info.get("NCPU", 1) // max(1, min(parallel, len(cells)))
        run.settings = replace(run.settings, check_jobs=max(1, cores_each))
    pool = ThreadPoolExecutor(parallel)
    try:
        futures = {
            rendered.resolved.cell.id: pool.submit(_build_cell, run, rendered)
            for rendered in sorted(cells, key=_weight, reverse=True)
        }
        for future in as_completed(futures.values()):
            run.ended.append(future.result())
            run.progress.done(future.result())
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)  # restore the terminal without waiting
        run.engine.cancel()
        raise
    pool.shutdown()
    return [futures[rendered.resolved.cell.id].result() for rendered in cells]


def _weight(rendered: RenderedCell) -> tuple[int, int]:
    """Light cells end a run best: they find their steps in the cache, and leave no core idle for long."""
    return effort_of(rendered), len(rendered.components)


def _require_emulators(run: Run, cells: Sequence[RenderedCell]) -> None:
    """Raises HostError before any cell starts, if a new cell's programs cannot run here.

    A cell that has its tag, or that a shared cache may have, may need no build. It is tested when it does.
    """
    for rendered in () if run.stage_cache.shared else cells:
        cell = rendered.resolved.cell
        is_foreign = cell.platform.text != run.engine.platform
        if is_foreign and not run.engine.image_id(tag_of(run.matrix, cell, "dev")):
            require_emulator(run.engine, cell.platform.text)


@contextmanager
def cell_build(run: Run, rendered: RenderedCell) -> Iterator[CellBuild]:
    """Opens a new log for a cell, and yields the object that builds it."""
    cell = rendered.resolved.cell.id
    path = new_log_path(run.matrix, cell)
    with path.open("w", encoding="utf-8", buffering=1) as file:

        def log(line: str) -> None:
            print(redact(line), file=file)

        def on_step(text: str) -> None:
            if not text.startswith(("[", "check ")):  # those have their own lines in the log
                log(text)
            run.progress.step(cell, text)

        with translating_engine_errors():
            yield CellBuild(
                run.engine,
                run.bases,
                run.stage_cache,
                run.settings,
                run.matrix,
                rendered,
                path,
                log,
                on_step,
                run.inputs,
            )


def _build_cell(run: Run, rendered: RenderedCell) -> Outcome:
    """Builds one cell, and turns its failure into an outcome with a diagnosis.

    A HostError or an InputError is raised, because it would affect every cell.
    """
    started, cell, hashes = time.monotonic(), rendered.resolved.cell, [""]
    with cell_build(run, rendered) as build:
        failure_log = build.log_path
        try:
            outcome = pass_gate(build, hashes.append)
        except (HostError, InputError):
            raise
        except BuildError as error:
            failure_log = error.log or failure_log
            failed_steps.remember(run.matrix, cell.id, error.step)
            outcome = Outcome(cell, "failed", build.log_path, reasons=_reasons(error), tail=error.tail)
        except UnreachableError as error:
            outcome = Outcome(cell, "unreachable", build.log_path, reasons=error.messages)
        except FactoryError as error:
            outcome = Outcome(cell, "failed", build.log_path, reasons=error.messages)
        for line in outcome.reasons:
            build.log(line)
        if outcome.status == "failed":
            with failure_log.open("rb") as log:
                diagnosis = diagnose(log, load_failure_catalog(run.settings.components))
            outcome = replace(outcome, diagnosis=diagnosis)
        build.log(f"== {outcome.status}")
    reasons = [redact(line) for line in outcome.reasons]
    failure = None if outcome.status == "accepted" else Failure(input_hash=hashes[-1], reasons=reasons)
    save_failure(run.matrix, cell.id, failure)
    return replace(
        outcome,
        reasons=reasons,
        tail=[redact(line) for line in outcome.tail],
        seconds=time.monotonic() - started,
    )


def _reasons(error: BuildError) -> list[str]:
    if not (error.step and error.tail):
        return list(error.messages)
    step = " ".join(word for word in error.step.split() if not word.startswith("--mount="))
    return [
        f"This step failed: {step[:300]}",
        "`factory shell --before-failure` opens the stage before that step.",
    ]
