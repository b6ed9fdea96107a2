"""Runs factory as users do, and has the other functions that many tests share."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

from tests.forked import READ_AT_START, run_forked

ROOT = Path(__file__).parent.parent
COMPONENTS = Path(__file__).parent / "components"
STAND_INS = Path(__file__).parent / "stand_ins"
FACTORY = [sys.executable, "-m", "factory"]
TOOLS = Path(sys.executable).parent


@dataclass
class Result:
    """The exit status and the output of one command."""

    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def cell(self):
        """The only cell in the JSON output."""
        (cell,) = self.json["cells"]
        return cell

    def accepted(self):
        """Asserts that the command succeeded, and returns the cells in its JSON output."""
        assert self.status == 0, self.err[-6000:]
        return self.json["cells"]


def factory(*arguments, cwd=None, env=None, program=None, text=""):
    """Runs the command with `text` as its input, and asserts that it prints no traceback.

    Pass FACTORY as `program` to test how Python starts or ends it.
    """
    arguments, variables = list(map(str, arguments)), {**os.environ, **(env or {})}
    if program or any(name.startswith(READ_AT_START) for name in env or ()):
        command = [*(program or FACTORY), *arguments]
        process = subprocess.run(command, cwd=cwd, env=variables, input=text, capture_output=True, text=True)
        result = Result(process.returncode, process.stdout, process.stderr)
    else:
        result = Result(*run_forked(arguments, cwd, variables, text))
    lines = [line.strip(":") for line in result.err.splitlines()]
    assert "Traceback (most recent call last)" not in lines, result.err
    return result


def doctor(*arguments, env=None):
    """Runs `factory doctor`, and returns its exit status and its results by topic.

    It asserts that every warning and problem has a remedy.
    """
    result, by_topic = factory("doctor", "--json", *arguments, env=env), {}
    for entry in result.json["findings"]:
        assert bool(entry["remedy"]) == (entry["status"] != "ok"), entry
        by_topic.setdefault(entry["topic"], []).append(entry)
    return result.status, by_topic


def checks_of(cell, image="dev"):
    """Returns the check results of a cell's dev or runtime image, by name."""
    return {check["name"]: check for check in cell["checks"] if check["image"] == image}


def untimed(checks):
    """Returns check results without their durations, so that they can be compared."""
    return [{**check, "seconds": None} for check in checks]


@dataclass
class Workspace:
    """A folder with one matrix file, and optionally components, in which commands run."""

    folder: Path
    name: str

    @property
    def matrix(self):
        return self.folder / f"{self.name}.yaml"

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text))
        return path

    def copy_component(self, folder):
        """Copies a component for the test to change. `run` then loads it instead of the original."""
        return Path(shutil.copytree(folder, self.folder / "components" / folder.name))

    def run(self, command, *arguments, env=None):
        own = self.folder / "components"
        flags = ["--matrix", self.matrix, *(["--components", own] if own.exists() else [])]
        return factory(command, *flags, *arguments, cwd=self.folder, env=env)

    def build(self, text, *arguments, env=None):
        """Writes `text` as the matrix, and builds it."""
        self.write(self.matrix.name, text)
        return self.run("build", "--json", *arguments, env=env)


def buildx():
    """Returns the command that runs buildx, preferring the copy in .cache."""
    cached = ROOT / ".cache" / "docker-buildx"
    return [cached] if cached.exists() else ["docker", "buildx"]


def replace_in(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@contextmanager
def container(image, **volumes):
    """Starts a container of `image`, and yields a function that runs a command in a non-login shell there."""
    from testcontainers.core.container import DockerContainer

    running = DockerContainer(image).with_command("sleep 600").with_kwargs(network_mode="none")
    for target, source in volumes.items():
        running.with_volume_mapping(str(source), f"/{target}", "ro")

    def run(command, user=""):
        status, output = running.get_wrapped_container().exec_run(["sh", "-ec", command], user=user)
        assert status == 0, output.decode()
        return output.decode().strip()

    with running:
        yield run


def ascend_host(root):
    """Makes `root` look like a host with three Ascend cards, whose nodes are links to the null device."""
    (root / "dev").mkdir()
    for name in ("0", "1", "10", "_manager"):
        (root / f"dev/davinci{name}").symlink_to(os.devnull)
    (root / "usr/local/Ascend/driver/lib64").mkdir(parents=True)
    (root / "usr/local/Ascend/driver/version.info").write_text("stand-in driver\n")
    return root


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def git(folder, *arguments):
    settings = ["user.name=test", "user.email=test@example.com", "protocol.file.allow=always"]
    flags = [word for setting in settings for word in ("-c", setting)]
    return subprocess.check_output(["git", "-C", folder, *flags, *map(str, arguments)], text=True).strip()


def with_buildx(folder):
    """Returns the environment of a user who has `docker buildx`, and no builders yet."""
    (folder / "cli-plugins").mkdir(parents=True)
    if (cached := ROOT / ".cache" / "docker-buildx").exists():
        (folder / "cli-plugins" / "docker-buildx").symlink_to(cached)
    return {"DOCKER_CONFIG": str(folder)}
