"""Keeps what a stage compiled as a local image, so that no other cell or run compiles it again."""

import hashlib
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from factory.build.locks import process_lock, thread_lock
from factory.engine.bases import StatusCallback
from factory.engine.buildkit import BuildError
from factory.engine.client import Engine
from factory.render.compiled import CompiledStage
from factory.state.records import Record
from factory.state.refresh import last_refresh

REPOSITORY = "factory-stages"
BaseIds = str | Mapping[str, str]  # the id of a cell's base, or those of all its images by build argument


class SharedCache(Protocol):
    """A store of the cells and stages that other machines built. Its errors never fail a build."""

    def fetch_cell(self, cell: str, input_hash: str, on_status: StatusCallback) -> Record | None: ...

    def fetch_stage(self, stage: CompiledStage, platform: str, on_status: StatusCallback) -> str | None: ...

    def store_stage(self, stage: CompiledStage, image: str, on_status: StatusCallback) -> None: ...


def digest_in(tag: str) -> str | None:
    """Returns the hash of the stage that a local tag names, or None if the tag is not a cached stage."""
    return tag.rpartition(":")[2].partition("-")[0] if tag.startswith(f"{REPOSITORY}/") else None


class StageCache:
    """The compiled stages of all cells of a run."""

    def __init__(self, engine: Engine, shared: SharedCache | None = None, matrix: str | None = None) -> None:
        self.shared = shared
        self.refreshed = last_refresh(matrix)
        self._engine = engine
        self._compile_lock = threading.Lock()  # a compiling step sizes its jobs to the whole machine
        self._locks: dict[str, threading.Lock] = {}
        self._failures: dict[str, tuple[BuildError, Path]] = {}

    def find(
        self, stages: Sequence[CompiledStage], base: BaseIds, platform: str, on_status: StatusCallback
    ) -> dict[str, str]:
        """Returns the tags of the stages that need no build, by name. It pulls those of the shared cache."""
        found = {}
        for stage in stages:
            tag = self._tag(stage, base)
            with self._locks.setdefault(f"fetch {tag}", threading.Lock()):
                absent = not self._engine.image(tag)
                if absent and self.shared and (image := self.shared.fetch_stage(stage, platform, on_status)):
                    self._engine.tag(image, tag)
            if self._engine.image(tag):
                found[stage.name] = tag
        return found

    def make(
        self,
        stage: CompiledStage,
        base: BaseIds,
        build: Callable[[], str],
        log: Path,
        on_status: StatusCallback,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> str:
        """Returns the stage's tag. It calls `build` unless another cell has built the stage, or failed to.

        It calls `meanwhile` before each wait for another cell.
        """
        tag = self._tag(stage, base)
        if self._engine.image(tag):
            return tag
        own_lock, turn = self._locks.setdefault(tag, threading.Lock()), f"its turn to compile {stage.name}"
        with (
            thread_lock(own_lock, f"{stage.name} of another cell", on_status, meanwhile),
            process_lock(tag, stage.name, self._engine, on_status),
        ):
            if tag in self._failures:
                error, first_log = self._failures[tag]
                on_status(f"{stage.name} failed for another cell, whose log is {first_log}")
                raise BuildError(str(error), error.step, error.tail, first_log)
            if not self._engine.image(tag):
                with thread_lock(self._compile_lock, turn, on_status, meanwhile):
                    try:
                        self._engine.tag(build(), tag)
                    except BuildError as error:
                        self._failures[tag] = error, log
                        raise
        return tag

    def share(self, stage: CompiledStage, base: BaseIds, on_status: StatusCallback) -> None:
        """Stores the stage in the shared cache, if there is one."""
        if self.shared and (image := self._engine.image_id(self._tag(stage, base))):
            self.shared.store_stage(stage, image, on_status)

    def _tag(self, stage: CompiledStage, base: BaseIds) -> str:
        """Returns the local tag, which a --refresh changes, as does any image that the stage starts from."""
        ids = {"BASE": base} if isinstance(base, str) else base
        used = dict.fromkeys(ids.get(argument, "") for argument in ("BASE", *stage.arguments))
        local = hashlib.sha256("".join(used).encode() + self.refreshed).hexdigest()[:12]
        return f"{REPOSITORY}/{stage.name}:{stage.digest}-{local}"
