"""Assembles the stages of a cell: the base, one for each component, the toolchain, and the two images."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from factory.catalog.sources import SourceInput
from factory.core.folders import DOCKERFILES
from factory.core.templating import shell_word
from factory.matrix.model import App, BaseImage, Launch
from factory.render import steps
from factory.render.additions import ImageSpec, addition_steps, conda_stages
from factory.render.app import account_steps, app_stage, launch_steps, ship_app
from factory.render.components import RenderedComponent, toolchain_pip
from factory.render.graph import Stage, Step
from factory.render.installs import expose, install, install_for_dev
from factory.render.reader import read_recipe
from factory.render.steps import command
from factory.render.tool_stages import conda_step, source_stage_name, source_stages

_LINK_CHECKS = "ln -sf /opt/factory/checks/factory-check /usr/local/bin/"
_CCACHE = 'CCACHE_DIR=/var/cache/factory/ccache CCACHE_COMPILERCHECK="%compiler% -v"'


def toolchain_stages(
    components: Sequence[RenderedComponent], own_base: bool, pins: Collection[str]
) -> Iterator[Stage]:
    """Yields the stages up to `toolchain`. `pins` names the lock's files in the build context."""
    yield Stage("os", "${BASE}", "The base image, with the user dev, ccache and gdb.", (*_os(own_base),))
    pip_packages = toolchain_pip(components)
    fetched = set()
    parents = {stage.parent.lower() for c in components for stage in read_recipe(c.recipe).stages}
    for component in components:
        for source_input in component.inputs:
            if _mounts_from_context(component, source_input):
                continue
            if source_input.name not in fetched:  # two components may declare the very same source
                fetched.add(source_input.name)
                is_parent = source_stage_name(source_input).lower() in parents
                yield from source_stages(source_input, component, pins, is_parent)
        if component.has_stage:
            yield from _component_stages(component, pins)
        if component.installs_pip and pip_packages:
            yield _pip_stage(component, pip_packages, pins)
    yield Stage("toolchain", "os", "Every component, in a fixed order.", (*install_for_dev(components),))


def image_stages(
    components: Sequence[RenderedComponent],
    images: Mapping[str, ImageSpec],
    app: App | None,
    launch: Launch,
    base: BaseImage,
    pins: Collection[str],
) -> Iterator[Stage]:
    """Yields the stages after `toolchain`, which end in the two images."""
    for image in images.values():
        yield from conda_stages(image, base.like.glibc, pins)
    python = next((component.prefix for component in components if component.installs_pip), None)
    parent, dev = "toolchain", tuple(addition_steps(images["dev"], pins, python))
    if app and dev:
        yield Stage("dev-additions", parent, "What the matrix adds, with which the app is built too.", dev)
        parent, dev = "dev-additions", ()
    if app:
        yield app_stage(app, parent)
    shipped = tuple(ship_app()) if app else ()

    in_runtime = [component for component in components if component.in_runtime]
    yield Stage(
        "runtime-files",
        "toolchain",
        "Collects the files that the runtime image needs, and builds the programs that its checks run.",
        (*_collect_runtime_files(in_runtime),),
    )
    yield Stage(
        "runtime",
        "${BASE}",
        "The image that only runs programs.",
        (
            *_runtime(in_runtime, base.own),
            *addition_steps(images["runtime"], pins),
            *shipped,
            *account_steps(launch),
            *_finish(images["runtime"], launch),
        ),
    )
    yield Stage("dev", parent, "The image to work in.", (*dev, *shipped, *_finish(images["dev"], Launch())))


def _mounts_from_context(component: RenderedComponent, source_input: SourceInput) -> bool:
    """Returns whether the recipe reads a supplied source straight from the context, and never its stage."""
    is_mounted = f"src=sources/{source_input.name}," in component.recipe
    return is_mounted and source_stage_name(source_input) not in component.recipe


def _reset_base(own_base: bool) -> Iterator[Step]:
    """Undoes the settings of a user's own base image that would break the later steps."""
    if own_base:
        yield steps.instruction("USER", "root")
        yield steps.instruction("ENTRYPOINT", "[]")
        yield steps.instruction("ENV", "PATH=/usr/local/bin:$PATH")


def _os(own_base: bool) -> Iterator[Step]:
    yield from _reset_base(own_base)
    yield steps.instruction(
        "ENV", "LANG=C.UTF-8 LIBRARY_PATH=/opt/factory/lib${LIBRARY_PATH:+:$LIBRARY_PATH}"
    )
    yield steps.apt(
        ["ca-certificates", "ccache", "gdb", "git", "sudo"], ["/factory/add-dev-user", _LINK_CHECKS]
    )


def _component_stages(component: RenderedComponent, pins: Collection[str]) -> Iterator[Stage]:
    """Yields the stage that makes the component's prefix, and then any that its recipe starts itself."""
    recipe = read_recipe(component.recipe)
    yield Stage(
        component.name,
        "tools" if component.builds_on == "tools" else "os",
        f"{'Compiles' if component.compiles else 'Installs'} {component.title} into {component.prefix}.",
        (*_before_recipe(component, pins), *recipe.steps),
    )
    yield from recipe.stages


def _before_recipe(component: RenderedComponent, pins: Collection[str]) -> Iterator[Step]:
    on_base = component.builds_on == "base"
    if on_base:
        yield from install_for_dev(component.uses)
    if packages := [*(["ccache"] if component.compiles else []), *component.build.apt]:
        yield steps.apt(packages)
    if on_base:
        yield from steps.keep_last_lines()
    if component.compiles:
        yield steps.instruction("ENV", _CCACHE)
    yield from _constrain_pip(component.name, pins)
    if component.build.pip:
        yield steps.pip_install(component.build.pip)
    for license in component.licenses:
        message = shell_word(f"To accept {license.title}, pass --build-arg {license.argument}=yes")
        yield steps.instruction("ARG", license.argument)
        yield steps.instruction("RUN", f'test "${license.argument}" = yes || {{ echo {message}; exit 1; }}')
    if component.conda:
        yield conda_step(component.name, component.prefix, component.glibc, component.conda, pins)


def _pip_stage(python: RenderedComponent, packages: Sequence[str], pins: Collection[str]) -> Stage:
    return Stage(
        "pip-packages",
        "os",
        "The one Python environment, with the packages of all components solved together.",
        (
            *install_for_dev([*python.uses, python]),
            *_constrain_pip("toolchain", pins),
            steps.pip_install(packages, shared=python.prefix),
        ),
    )


def _constrain_pip(name: str, pins: Collection[str]) -> Iterator[Step]:
    """Holds each later pip of the stage to the lock. No image may start from such a stage."""
    if (file := f"pins/pip-{name}") in pins:
        yield steps.copy(file, "/pins")
        yield steps.instruction("ENV", "PIP_CONSTRAINT=/pins")


def _collect_runtime_files(components: Sequence[RenderedComponent]) -> Iterator[Step]:
    for component in components:
        if component.runtime.prepare:
            if component.has_checks:
                yield steps.copy(f"checks/dev/{component.name}", f"/opt/factory/checks/{component.name}")
            yield steps.run(component.runtime.prepare, mount_factory=_may_use_factory(component))
    commands = ["/factory/collect --libstdc++"]
    for component in components:
        if component.runtime.keep:
            # The programs of the checks come last, and then bring only the libraries that are still missing.
            keep = sorted(component.runtime.keep, key=_is_built_for_checks)
            commands.append(command("/factory/collect", [component.name, *keep]))
    if drop := [pattern for component in components for pattern in component.runtime.drop]:
        commands.append(command("/factory/collect --drop", drop))
    yield steps.run(commands)


def _is_built_for_checks(pattern: str) -> bool:
    return pattern.startswith("/opt/factory/built/")


def _may_use_factory(component: RenderedComponent) -> bool:
    """Returns whether `prepare` may need /factory. A user's own scripts may call it unseen."""
    shipped = component.resolved.definition.folder.is_relative_to(DOCKERFILES)
    return not shipped or any(
        "/factory/" in line.replace("/opt/factory/", "") for line in component.runtime.prepare
    )


def _runtime(components: Sequence[RenderedComponent], own_base: bool) -> Iterator[Step]:
    yield from _reset_base(own_base)
    yield steps.instruction("ENV", "LANG=C.UTF-8")
    for component in components:
        copy = steps.copy_from("runtime-files", f"/runtime/{component.name}", "/")
        has_own_files = not all(map(_is_built_for_checks, component.runtime.keep))
        yield from install(component.runtime, copy if has_own_files else None)
    yield replace(
        steps.copy_from("runtime-files", "/runtime/per-compiler", "/"),
        comment="The C++ library and the checks' programs. Cells with other compilers share what is above.",
    )
    specs = {component.name: component.runtime for component in components}
    yield from expose(specs, [_LINK_CHECKS, "/factory/expose libstdc++"])


def _finish(image: ImageSpec, launch: Launch) -> Iterator[Step]:
    """Ends an image. The checks and labels come last, as they change most often."""
    yield steps.copy(f"checks/{image.name}", "/opt/factory/checks")
    yield from steps.label(image.labels)
    yield from launch_steps(launch)
