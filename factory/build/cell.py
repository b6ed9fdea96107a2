"""Builds the untagged images of one cell: first each stage that compiles, and then the rest from those."""

import re
import tempfile
import uuid
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from factory.build import preflight
from factory.build.failed_step import renumbered
from factory.build.inputs import Inputs
from factory.build.settings import Settings, site_files_for_build
from factory.build.stage_cache import StageCache
from factory.core.errors import FactoryError, UnreachableError
from factory.engine.bases import Bases, LocalImage
from factory.engine.buildkit import BuildError, BuildRequest
from factory.engine.buildx import build_on
from factory.engine.client import Engine
from factory.engine.emulation import require_emulator
from factory.engine.images import inspect_image, remove_image
from factory.engine.session import MAX_SECRET, NoSessionError
from factory.engine.trace import Trace
from factory.render.cell import IMAGES, RenderedCell
from factory.render.compiled import KEPT, CompiledStage
from factory.render.context import Context, write_tar
from factory.render.graph import StageGraph
from factory.render.mounts import with_own_scripts
from factory.render.prefetch import PREFETCH, prefetch_graph
from factory.render.site_mounts import as_written, with_site_files, with_site_secrets
from factory.render.snapshot import InputChangedError
from factory.render.tool_stages import source_stage_name
from factory.state.records import Image

_UNREACHABLE = re.compile(r"factory: unreachable: ((.+?)(?: at \S+)?)")


@dataclass(frozen=True)
class StartingImages:
    """The images that a cell's build starts from."""

    bases: Mapping[str, LocalImage]  # by build argument
    finished: Mapping[str, str]  # the tags of the cached stages, by stage name
    tagged: Mapping[str, str | None] = field(default_factory=dict)  # the id under each base's name at first

    @property
    def base_ids(self) -> dict[str, str]:
        return {argument: base.id for argument, base in self.bases.items()}


@dataclass(frozen=True)
class CellBuild:
    """The build of one cell, with the engine, caches and log that it uses."""

    engine: Engine
    bases: Bases
    stage_cache: StageCache
    settings: Settings
    matrix: str
    rendered: RenderedCell
    log_path: Path
    log: Callable[[str], None]
    on_step: Callable[[str], None]
    inputs: Inputs = field(default_factory=Inputs)

    def reach(self, missing: Sequence[str], compiled: Sequence[CompiledStage]) -> StartingImages:
        """Gets the base images and the cached stages, and checks that the other stages' downloads answer.

        Raises UnreachableError with every problem at once, including the messages in `missing`.
        """
        require_emulator(self.engine, self.rendered.resolved.cell.platform.text)
        found, absent = preflight.images(self.rendered, self.bases, self.on_step)
        platform, finished = self.rendered.resolved.cell.platform.text, {}
        tagged = {base.reference: self.engine.image_id(base.reference) for base in found.values()}
        if not absent:
            ids = {argument: base.id for argument, base in found.items()}
            finished = self.stage_cache.find(compiled, ids, platform, self.on_step)
        to_build = self.rendered.graph.starting_from(finished).leading_to(IMAGES).names
        inputs = (source for source in self.rendered.inputs if source_stage_name(source) in to_build)
        if problems := [*absent, *missing, *preflight.unreachable_downloads(inputs, self.settings.site)]:
            raise UnreachableError(*problems)
        for base in {base.id: base for base in found.values()}.values():
            self.on_step(f"starting from {base.reference} ({base.origin})")
        return StartingImages(found, finished, tagged)

    def images(
        self,
        context: Context,
        compiled: Sequence[CompiledStage],
        start: StartingImages,
        labels: Mapping[str, str],
    ) -> dict[str, Image]:
        """Builds the compiled stages that the cache lacks, and then the dev and the runtime image."""
        (graph, context), base = with_own_scripts(self.rendered, context), start.base_ids
        for stage in compiled:
            build = partial(self.target, stage.prefix_graph(graph), context, KEPT, start, {})
            meanwhile = cache(partial(self._prefetch, graph, context, start))
            tag = self.stage_cache.make(stage, base, build, self.log_path, self.on_step, meanwhile)
            self.log(f"== {stage.name} is {tag}")
            self.stage_cache.share(stage, base, self.on_step)
            graph = graph.starting_from({stage.name: tag})
        ids = {kind: self.target(graph, context, kind, start, labels) for kind in IMAGES}
        return {
            kind: Image(id=image, size=info.size if (info := inspect_image(self.engine, image)) else 0)
            for kind, image in ids.items()
        }

    def _prefetch(self, graph: StageGraph, context: Context, start: StartingImages) -> None:
        """Runs the steps that need no stage to be compiled first, so that BuildKit's cache has them."""
        needed = graph.starting_from(start.finished).leading_to(IMAGES)
        cut = prefetch_graph(needed)
        try:
            # The label keeps two cells from getting the same image, which one of them might remove too soon.
            image = self.target(cut, context, PREFETCH, start, {PREFETCH: uuid.uuid4().hex})
        except BuildError as error:
            error.step = renumbered(error.step, cut, needed)
            raise
        remove_image(self.engine, image)

    def target(
        self,
        graph: StageGraph,
        context: Context,
        target: str,
        start: StartingImages,
        labels: Mapping[str, str],
    ) -> str:
        """Builds one stage and returns its image id. The engine gets only the stages and files it needs."""
        site = self.settings.site
        arguments = {argument: base.reference for argument, base in start.bases.items()}
        arguments |= {
            license.argument: "yes"
            for license in self.rendered.licenses
            if license.name in self.settings.licenses
        }
        request = BuildRequest(self.rendered.resolved.cell.platform.text, arguments, site.network, labels)
        self.log(f"== build {target}")
        try:
            image = self._build_with_site(graph.leading_to([target]), context, target, request)
        except BuildError as error:
            raise self._explained(error) from None
        # BuildKit takes a base by its name, and the record will give its id.
        for reference, before in start.tagged.items():
            if self.engine.image_id(reference) != before:
                raise InputChangedError(reference)
        return image

    def _build_with_site(
        self, graph: StageGraph, context: Context, target: str, request: BuildRequest
    ) -> str:
        """Builds with the site's settings as secrets, or as files where the engine cannot take those."""
        site_files = site_files_for_build(self.settings.site, self.stage_cache.refreshed)
        images = graph.images(request.arguments)
        if all(len(content) <= MAX_SECRET for content in site_files.values()):
            files, secrets = with_site_secrets(graph, context, site_files, self.settings.site.mirrors)
            with suppress(NoSessionError):
                return self._build(files, target, replace(request, secrets=secrets), images)
        return self._build(with_site_files(graph, context, site_files), target, request, images)

    def _build(self, context: Context, target: str, request: BuildRequest, images: Collection[str]) -> str:
        trace = Trace(self.log, self.on_step, as_written)
        with tempfile.TemporaryFile() as tar:
            write_tar(context, tar)
            return build_on(self.settings.builder, self.engine, tar, target, request, trace, images)

    def _explained(self, error: BuildError) -> FactoryError:
        """Returns an UnreachableError if a script reported that a server did not answer, or else `error`."""
        for line in error.tail:
            if match := _UNREACHABLE.fullmatch(line):
                remedies = {source.name: source.remedy for source in self.rendered.inputs}
                remedy = remedies.get(match[2], "Check HTTP_PROXY, HTTPS_PROXY and SSL_CERT_FILE.")
                return UnreachableError(f"The build cannot reach {match[1]}. {remedy}")
        return error
