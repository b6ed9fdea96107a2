"""The stages that do not depend on a cell's base: the download tools, each source, and the lock's solvers."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from factory.catalog.sources import SourceInput
from factory.render import steps
from factory.render.components import RenderedComponent
from factory.render.graph import Stage, StageGraph, Step
from factory.render.steps import command

_DOWNLOAD_CACHE = "type=cache,id=factory-downloads,dst=/var/cache/factory/downloads"
_UNPACK = "/factory/unpack /download /src"


def tool_stages(for_stages: Iterable[Stage]) -> Iterator[Stage]:
    """Yields the stages that unpack and download, as far as `for_stages` need them."""
    needed = {name for stage in for_stages for name in stage.dependencies}
    if needed & {"unpack-tools", "tools"}:
        yield Stage(
            "unpack-tools",
            "${TOOLS_BASE}",
            "The tools that unpack and patch a source. They are the same for all cells.",
            (steps.apt(("bzip2", "patch", "unzip", "xz-utils")),),
        )
    if "tools" in needed:
        yield Stage(
            "tools",
            "unpack-tools",
            "The tools that download. They are the same for all cells, which share what they fetch.",
            (
                steps.apt(("ca-certificates", "curl", "git", "python3-venv")),
                steps.instruction("RUN", "python3 -m venv /tools"),
                steps.instruction("ENV", "PATH=/tools/bin:$PATH"),
                steps.pip_install(["py-rattler==0.30.0"]),
                *steps.keep_last_lines(),
            ),
        )


def solver_graph() -> StageGraph:
    """Returns the Dockerfile of the container in which `factory lock` runs its solvers."""
    comment = "The solvers of `factory lock`, which serve any cell, whatever its base, Python and CPU."
    solvers = Stage("workbench", "tools", comment, (steps.pip_install(["uv==0.13.15"]),))
    return StageGraph({"TOOLS_BASE": None}, (*tool_stages([solvers]), solvers))


def conda_step(name: str, prefix: str, glibc: str, specs: Sequence[str], pins: Collection[str]) -> Step:
    """Returns the step that installs conda packages, in the builds that a lock may pin under `name`."""
    file = f"pins/conda-{name}"
    return steps.conda(prefix, glibc, specs, [f"src={file},dst=/pins"] if file in pins else [])


def source_stage_name(source_input: SourceInput) -> str:
    return f"source-{source_input.name}"


def source_stages(
    source_input: SourceInput, component: RenderedComponent, pins: Collection[str], is_parent: bool
) -> Iterator[Stage]:
    """Yields the stage that holds a source in /src, after the stage that it takes the source from, if any.

    `is_parent` says that a recipe starts a stage from it, and may then use any of the tools.
    """
    name, source = source_input.name, source_input.source
    if source.image and not source_input.local:
        yield Stage(f"image-{name}", f"${{{source_input.argument}}}", f"The image that holds {source.about}.")
    elif source.package and not source_input.local:
        download = steps.run([command("/factory/apt-source", [source.package, "/download"])])
        yield Stage(f"package-{name}", "os", f"The distribution's copy of {source.about}.", (download,))

    body = [_fetch_step(source_input, component, pins)]
    if source.requires:
        require = command("/factory/require", [name, "/src", *source.requires])
        body.append(steps.run([require], comment="Stops here if the tree is incomplete."))
    for number in range(1, len(source_input.patches) + 1):
        patch = f"patch --batch --forward -d /src -p1 -i /patches/{name}-{number}.patch"
        body.append(steps.run([patch], ["src=patches,dst=/patches"], mount_factory=False))
    downloads = not (source_input.local or source.package or source.image)
    tools = "tools" if downloads or is_parent else "unpack-tools"
    yield Stage(source_stage_name(source_input), tools, f"Puts {source.about} into /src.", tuple(body))


def _fetch_step(source_input: SourceInput, component: RenderedComponent, pins: Collection[str]) -> Step:
    name, source = source_input.name, source_input.source
    file = "/download" if source.unpack else f"/src/{name}"
    if source_input.local and source.unpack:
        return steps.run([_UNPACK], [f"src=sources/{name},dst=/download"])
    if source_input.local:
        return steps.copy(f"sources/{name}", file)
    if source.package:
        return steps.run([_UNPACK], [f"from=package-{name},src=/download,dst=/download"])
    if source.listed_in:
        arguments = [name, "/tree", "/src", source.match, *source.listed_in]
        tree = f"from=source-{component.name},src=/src,dst=/tree"
        return steps.run([command("python /factory/fetch_listed.py", arguments)], [tree, _DOWNLOAD_CACHE])
    if source.url:
        headers = map(": ".join, source.headers.items())
        fetch = command("/factory/fetch", [name, source.url, file, source.checksum, *headers])
        return steps.run([fetch, f"{_UNPACK} && rm /download" if source.unpack else ""], [_DOWNLOAD_CACHE])
    if source.conda:
        return conda_step(name, "/src", component.glibc, source.conda, pins)
    if source.sdist:
        fetch = command("/factory/fetch-sdist", [source.sdist, "/download", source.checksum])
        return steps.run([fetch, _UNPACK])
    if source.git:
        return steps.run([command("/factory/fetch-git", [name, source.git, source.ref, "/src"])])
    if source.repository:
        arguments = [name, source.repository, source.key, "/src", *source.packages]
        return steps.run([command("/factory/apt-download", arguments)])
    return steps.copy_from(f"image-{name}", source.path, "/src")
