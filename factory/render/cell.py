"""Renders a resolved cell to its graph of stages and its build context."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from factory.catalog.plan import Plan
from factory.catalog.resolve import ResolvedCell
from factory.catalog.sources import SourceInput
from factory.components.schema import License
from factory.core.errors import InputError
from factory.core.folders import DOCKERFILES
from factory.lockfile.model import Lock, LockRequest
from factory.matrix.model import REQUIREMENTS_MOUNT, App, BaseImage, Extras, Launch
from factory.render.additions import ImageSpec
from factory.render.app import APP, PREFIX, app_files
from factory.render.apt_pins import AptSteps
from factory.render.cell_stages import image_stages, toolchain_stages
from factory.render.checks import check_files, emulated_checks
from factory.render.components import RenderedComponent, render_components, toolchain_pip
from factory.render.context import Context, Entry, input_hash
from factory.render.graph import StageGraph
from factory.render.labels import labels_of
from factory.render.lock_requests import (
    image_request,
    package_requests,
    pinned_image,
    pinned_input,
    source_request,
)
from factory.render.tool_stages import tool_stages
from factory.render.user_files import files_tree, project_tree, source_tree

IMAGES = ("dev", "runtime")

_HEADER = """\
{matrix}: {cell}
Rendered by factory. It needs BuildKit, and has two targets:
  docker buildx build --target dev .
  docker buildx build --target runtime .

/factory is the folder factory/ beside this file, with small scripts and your site's settings. Steps only
mount it, so no layer keeps a proxy or a password. Two of the scripts stand before an ordinary command:
  /factory/online   adds the site's proxy, CA bundle and mirrors, retries, a cache, and `apt-get update`
  /factory/strict   adds ccache, and fails if CMake ignores a -D setting"""


@dataclass(frozen=True)
class RenderedCell:
    """All that is needed to build a cell's images, but for the source trees on this machine."""

    resolved: ResolvedCell
    graph: StageGraph
    files: Context  # without the Dockerfile and the local sources
    bases: Mapping[str, BaseImage]  # by build argument
    components: Sequence[RenderedComponent]
    extras: Mapping[str, Extras]  # by image
    labels: Mapping[str, Mapping[str, str]]  # by image
    lock_requests: Sequence[LockRequest]
    app: App | None = None
    launch: Launch = field(default_factory=Launch)  # of the runtime image

    @cached_property
    def dockerfile(self) -> str:
        return self.graph.dockerfile

    @property
    def inputs(self) -> list[SourceInput]:
        return [source_input for component in self.components for source_input in component.inputs]

    @property
    def licenses(self) -> list[License]:
        return [license for component in self.components for license in component.licenses]

    @property
    def toolchain_pip(self) -> list[str]:
        return toolchain_pip(self.components)

    @property
    def apt_steps(self) -> AptSteps:
        cell = self.resolved.cell
        images = {
            name: cell.base.image if name == "BASE" else base.like.name for name, base in self.bases.items()
        }
        places = {name: (image, cell.platform.text) for name, image in images.items()}
        return AptSteps(self.graph, self.files, places)

    def context(self, sources: Mapping[str, Path]) -> Context:
        """Returns the whole build context. `sources` has the path of each local source, by name."""
        trees = {
            source.name: source_tree(source, sources[source.name])
            for source in self.inputs
            if source.name in sources
        }
        local = {f"sources/{name}": trees.get(name, path) for name, path in sources.items()}
        return {**self.files, **local, "Dockerfile": self.dockerfile.encode()}

    def input_hash(self, sources: Mapping[str, Path]) -> str:
        """Returns a hash of the build context, the platform and the name of the base image."""
        return self.hash_of(self.context(sources))

    def hash_of(self, context: Context) -> str:
        """Returns the input hash for a context that has been read already."""
        cell = self.resolved.cell
        return input_hash(context, cell.platform.text, cell.base.image)


def render_cell(
    plan: Plan, resolved: ResolvedCell, supplied: Collection[str] = (), lock: Lock | None = None
) -> RenderedCell:
    """Renders one cell of the plan. `supplied` names the sources that the user gave by --source."""
    matrix, cell = plan.matrix.for_cell(resolved.cell), resolved.cell
    components = render_components(resolved, supplied, matrix.runtime.uses_pip)
    bases = {"BASE": cell.base}
    if any(map(_needs_tools, components)) or matrix.dev.conda or matrix.runtime.conda:
        bases["TOOLS_BASE"] = BaseImage(plan.catalog.tools.name, plan.catalog.tools)

    packages = list(package_requests(matrix, cell, components))
    requests = [image_request(base.image) for base in bases.values()]
    requests += [source_request(source) for component in components for source in component.inputs]
    lock_requests = list(dict.fromkeys(filter(None, [*requests, *packages])))

    pinned = lock.pinned_for(lock_requests) if lock else {}
    pins = {
        request.file: "".join(f"{line}\n" for line in pinned[request]).encode()
        for request in packages
        if pinned.get(request)
    }
    components = [
        replace(component, inputs=[pinned_input(source, pinned) for source in component.inputs])
        for component in components
    ]
    bases = {name: replace(base, image=pinned_image(base.image, pinned)) for name, base in bases.items()}

    files = {**scripts(), **_recipe_files(components), **pins}
    if matrix.app:
        _require_free_prefix(components)
        files |= app_files(matrix.app)
    all_extras, images = {"dev": matrix.dev, "runtime": matrix.runtime}, {}
    for image, extras in all_extras.items():
        installed = [component for component in components if image == "dev" or component.in_runtime]
        starts = image == "runtime" and (matrix.app or matrix.launch.program)
        emulated = emulated_checks(cell, image, installed, extras)
        launch = matrix.launch if starts else None
        checks = check_files(image, cell.base.like, installed, extras, launch, emulated)
        requirements, requirement_arguments = requirements_context(extras)
        files |= {f"checks/{image}/{name}": entry for name, entry in checks.items()}
        files |= {f"requirements/{image}/{name}": entry for name, entry in requirements.items()}
        files |= {f"files/{image}/{n}": files_tree(file) for n, (file, _) in enumerate(extras.files, 1)}
        images[image] = ImageSpec(
            image, extras, requirement_arguments, labels_of(matrix, resolved, image, installed)
        )

    stages = [
        *toolchain_stages(components, cell.base.own, pins),
        *image_stages(components, images, matrix.app, matrix.launch, cell.base, pins),
    ]
    graph = StageGraph(
        _image_arguments(bases, components),
        (*(tool_stages(stages) if "TOOLS_BASE" in bases else ()), *stages),
        _HEADER.format(matrix=matrix.name, cell=cell.id),
    )
    labels = {image: spec.labels for image, spec in images.items()}
    rendered = RenderedCell(
        resolved,
        graph,
        files,
        bases,
        components,
        all_extras,
        labels,
        lock_requests,
        matrix.app,
        matrix.launch,
    )
    if lock and lock.apt:
        graph, with_pins = rendered.apt_steps.pinned_by(lock)
        return replace(rendered, graph=graph, files=with_pins)
    return rendered


def _require_free_prefix(components: Sequence[RenderedComponent]) -> None:
    """Raises InputError if a component of the user's has the app's stage or folder."""
    for component in components:
        if component.name == APP or component.prefix == PREFIX:
            raise InputError(
                f"{component.resolved.definition.file}: the matrix's 'app' takes the name {APP} and the "
                f"folder {PREFIX}, so this component cannot.",
                remedy="Rename the component.",
            )


def _needs_tools(component: RenderedComponent) -> bool:
    return bool(component.inputs) or (component.has_stage and component.builds_on == "tools")


def _image_arguments(
    bases: Mapping[str, BaseImage], components: Sequence[RenderedComponent]
) -> dict[str, str]:
    """Returns the build arguments that name the images from which the build starts."""
    arguments = {name: base.image for name, base in bases.items()}
    if bases.get("TOOLS_BASE") == bases["BASE"]:
        arguments["TOOLS_BASE"] = "${BASE}"
    for component in components:
        for source_input in component.inputs:
            if source_input.source.image and not source_input.local:
                arguments[source_input.argument] = source_input.source.image
    return arguments


def _recipe_files(components: Sequence[RenderedComponent]) -> dict[str, Entry]:
    """Returns the components' own files and the patches, by their paths in the build context."""
    files: dict[str, Entry] = {}
    for component in components:
        if component.recipe and (folder := component.resolved.definition.folder / "files").is_dir():
            files[f"components/{component.name}"] = folder.resolve()
        for source_input in component.inputs:
            for number, patch in enumerate(source_input.patches, 1):
                files[f"patches/{source_input.name}-{number}.patch"] = patch.path
    return files


@cache
def scripts() -> dict[str, Entry]:
    """Returns the scripts of /factory as content, since an installer need not keep the executable bit."""
    paths = (path for path in (DOCKERFILES / "scripts").iterdir() if path.is_file())
    return {f"factory/{path.name}": path.read_bytes() for path in paths}


def requirements_files(extras: Extras) -> tuple[dict[str, Path], list[str]]:
    """Returns the requirements files, laid out so that their includes still work, and pip's arguments."""
    named = [file.path for file in extras.requirements]
    paths = [*named, *(file.path for file in extras.included)]
    if not paths:
        return {}, []
    root = os.path.commonpath([path.parent for path in paths])
    arguments = [f"--requirement={REQUIREMENTS_MOUNT}/{path.relative_to(root)}" for path in named]
    return {str(path.relative_to(root)): path for path in paths}, arguments


def requirements_context(extras: Extras) -> tuple[dict[str, Entry], list[str]]:
    """Returns all that pip finds in its mount, with the packages that the files name, and its arguments."""
    paths, arguments = requirements_files(extras)
    texts = extras.listed.texts
    files: dict[str, Entry] = {
        name: texts[path].encode() if path in texts else path for name, path in paths.items()
    }
    return files | {name: project_tree(file) for name, file in extras.listed.local.items()}, arguments
