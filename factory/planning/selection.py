"""Reads a matrix with its components and its lock, and plans the cells that the user selected."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from factory.catalog.load import load_catalog
from factory.catalog.plan import Plan, make_plan
from factory.catalog.resolve import ResolvedCell
from factory.components.model import Catalog
from factory.core.bounds import Bounds
from factory.core.errors import FactoryError, InputError, suggest
from factory.lockfile.apt import AptRequest
from factory.lockfile.file import lock_path, read_lock
from factory.lockfile.model import Lock, LockRequest
from factory.matrix.documents import Documents, find_matrix, read_documents
from factory.matrix.model import Matrix
from factory.matrix.read import matrix_from
from factory.render.cell import RenderedCell, render_cell
from factory.render.shards import parse_shard, split

MAX_CHOICES_SHOWN = 20
MAX_CELLS_TRIED = 200  # rendering one takes about 15 ms


@dataclass(frozen=True)
class CellSelection:
    """A matrix and the flags that narrow it. Each file is read when it is first needed, and only once."""

    matrix: str
    only: Sequence[str] = ()  # KEY=VALUE
    components: Sequence[Path] = ()
    source: Sequence[str] = ()  # NAME=PATH
    allow_path: Sequence[Path] = ()
    accept_license: Sequence[str] = ()
    shard: str | None = None
    on_warning: Callable[[str], None] = lambda _: None

    @cached_property
    def documents(self) -> Documents:
        return read_documents(find_matrix(self.matrix), self.allow_path)

    @cached_property
    def component_folders(self) -> Sequence[Path]:
        """The folders that the matrix names, and then those of --components, which therefore win."""
        try:
            return (*self.documents.components, *self.components)
        except InputError:  # `pull` needs no file. The other commands meet the error in `content`.
            return self.components

    @cached_property
    def catalog(self) -> Catalog:
        return load_catalog(self.component_folders, self.allow_path)

    @cached_property
    def content(self) -> Matrix:
        """The matrix as it was read."""
        matrix = matrix_from(self.documents, self.catalog)
        for warning in matrix.warnings:
            self.on_warning(warning)
        return matrix

    @cached_property
    def supplied(self) -> dict[str, Path]:
        """The paths of the sources that the user supplies, by name."""
        return _supplied_sources(self.source, self.catalog)

    @property
    def lock_path(self) -> Path:
        path = lock_path(find_matrix(self.matrix))
        Bounds.around(path.parent, self.allow_path).require(path)  # A link must not make us write elsewhere.
        return path

    @cached_property
    def lock(self) -> Lock | None:
        return read_lock(self.lock_path)

    @cached_property
    def editions(self) -> dict[str, int]:
        """The edition of each component's defaults that the lock was written with."""
        return self.lock.editions_of(self.catalog.components) if self.lock else {}

    @cached_property
    def unsharded_plan(self) -> Plan:
        return self.plan_with(self.editions)

    @cached_property
    def plan(self) -> Plan:
        """The plan for the cells of this shard. A shard may be empty, which is not an error."""
        if self.shard is None:
            return self.unsharded_plan
        index, count = parse_shard(self.shard)
        plan = self.unsharded_plan
        ids = set(split(plan.cells, count, self.supplied)[index - 1])
        if plan.cells and not ids:
            self.on_warning(f"Shard {index}/{count} has no cell: the other shards have them all.")
        return replace(plan, cells=tuple(resolved for resolved in plan.cells if resolved.cell.id in ids))

    def plan_with(self, editions: Mapping[str, int]) -> Plan:
        """Plans the cells with these editions of the components' defaults."""
        supplied, licenses = self.supplied, _accepted_licenses(self.accept_license, self.catalog)
        matrix = self.content
        locked = self.lock.checked_origins if self.lock else ()
        return make_plan(matrix, self.catalog, self.only, supplied, licenses, locked, editions)

    def render(self, locked: bool = False) -> list[RenderedCell]:
        """Renders the cells with the pins that still apply. With `locked`, the lock must be current."""
        cells = list(self._rendered(self.plan.cells))
        if locked and not self.lock:
            raise FactoryError(f"--locked: there is no {self.lock_path}.", remedy="`factory lock` writes it.")
        self._check_lock(cells, locked)
        return cells

    def try_rendering(self) -> None:
        """Renders one cell for each version of each component, so that a faulty component is refused now.

        It warns if those cells find the lock stale. Of a small matrix with a lock, it renders all cells.
        """
        first_cells: dict[tuple[str, str, str], ResolvedCell] = {}
        for resolved in self.plan.cells:
            for name, component in resolved.components.items():
                first_cells.setdefault((name, component.provider, component.version.text), resolved)
        takes_all = self.lock and len(self.plan.cells) <= MAX_CELLS_TRIED
        cells = self.plan.cells if takes_all else dict.fromkeys(first_cells.values())
        self._check_lock(list(self._rendered(cells)), locked=False)

    def _rendered(self, cells: Iterable[ResolvedCell]) -> Iterator[RenderedCell]:
        return (render_cell(self.plan, resolved, self.supplied, self.lock) for resolved in cells)

    def _check_lock(self, cells: Iterable[RenderedCell], locked: bool) -> None:
        if not self.lock:
            return
        requests, apt = dict[LockRequest, None](), dict[AptRequest, None]()
        for cell in cells:
            requests |= dict.fromkeys(cell.lock_requests)
            apt |= dict.fromkeys(cell.apt_steps.requests)
        if changes := [
            f"  {change}" for change in (*self.lock.changes(requests), *self.lock.apt_changes(apt))
        ]:
            stale = f"{self.lock_path} is stale. `factory lock` renews it."
            if locked:
                raise FactoryError(stale, *changes)
            self.on_warning("\n".join([f"{stale} Until then, these are not pinned:", *changes]))
        elif locked and (bases := {request.where for request in apt if not self.lock.apt_for(request.place)}):
            self.on_warning(
                f"{self.lock_path} pins no apt package for {', '.join(sorted(bases))}, so a build takes "
                "what the archive has today. `factory lock` pins them, and keeps the other pins."
            )

    def render_one(self) -> RenderedCell:
        """Renders the only selected cell, or raises InputError with the ids to choose from."""
        cells = self.plan.cells
        if len(cells) > 1:
            choices = (f"  --only id={resolved.cell.id}" for resolved in cells[:MAX_CHOICES_SHOWN])
            raise InputError(f"{len(cells)} cells fit. Choose one with --only KEY=VALUE, or:", *choices)
        return self.render()[0]


def _supplied_sources(flags: Sequence[str], catalog: Catalog) -> dict[str, Path]:
    supplied: dict[str, Path] = {}
    for flag in flags:
        name, _, text = flag.partition("=")
        name = name.strip().lower()
        if not text:
            raise InputError(f"--source {flag!r}: write NAME=PATH.")
        if name not in catalog.source_names:
            raise InputError(f"--source: unknown input {name!r}. {suggest(name, catalog.source_names)}")
        if name in supplied:
            raise InputError(f"--source: {name} is given twice.")
        try:
            supplied[name] = Path(text).expanduser().resolve(strict=True)
        except (OSError, RuntimeError):
            raise InputError(f"--source {name}: {text!r} does not exist.") from None
    return supplied


def _accepted_licenses(flags: Sequence[str], catalog: Catalog) -> Collection[str]:
    names = {flag.strip().lower() for flag in flags}
    for name in names.difference(catalog.license_names):
        raise InputError(
            f"--accept-license: unknown licence {name!r}. {suggest(name, catalog.license_names)}"
        )
    return names
