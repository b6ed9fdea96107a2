"""Starts extra Docker engines, whose images and cache can be thrown away. Starting one needs root."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

FACTORY = [sys.executable, "-m", "factory"]
CACHE = Path(__file__).parents[1] / ".cache"
BUILDX = [str(CACHE / "docker-buildx")] if (CACHE / "docker-buildx").exists() else ["docker", "buildx"]
STORES: dict[str, dict[str, object]] = {
    "overlay2": {"storage-driver": "overlay2"},
    "containerd": {"features": {"containerd-snapshotter": True}},
}
_numbers = count(os.getpid())


def copy_of_factory(folder: Path) -> Path:
    """Copies factory into the folder and returns it. FACTORY runs that copy when it is started there."""
    for name in ("factory", "dockerfiles", "matrices"):
        shutil.copytree(CACHE.parent / name, folder / name)
    return folder


@dataclass(frozen=True)
class SideEngine:
    """A running dockerd that has all its data in `folder`."""

    process: "subprocess.Popen[bytes]"
    folder: Path

    @property
    def env(self) -> dict[str, str]:
        """The environment of a new machine that uses this engine."""
        return {
            **os.environ,
            "DOCKER_HOST": f"unix://{self.folder}/sock",
            "XDG_STATE_HOME": str(self.folder / "state"),
            "XDG_CACHE_HOME": str(self.folder / "cache"),
            "FACTORY_NETWORK": "host",  # its bridge has no route out
            "FACTORY_BASES": "bootstrap",
        }

    def copy_image(self, image: str) -> None:
        """Copies an image from the host's engine."""
        with subprocess.Popen(["docker", "save", image], stdout=subprocess.PIPE) as saving:
            subprocess.run(
                ["docker", "load"], stdin=saving.stdout, env=self.env, check=True, capture_output=True
            )


@contextmanager
def side_engine(
    dockerd: str = "dockerd", settings: Mapping[str, object] = STORES["overlay2"]
) -> Iterator[SideEngine]:
    """Starts `dockerd` with these daemon.json settings, and removes it with its data at the end."""
    number = next(_numbers)
    name = f"factory{number}"
    with ExitStack() as stack:
        # A socket's path must be short.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        stack.callback(_unmount_below, folder)
        # With no bridge of its own, it would delete the host engine's.
        subprocess.run(["ip", "link", "add", name, "type", "bridge"], check=True)
        stack.callback(subprocess.run, ["ip", "link", "delete", name])
        subprocess.run(["ip", "address", "add", f"198.18.{number % 256}.1/24", "dev", name], check=True)
        isolation = {
            "hosts": [f"unix://{folder}/sock"],
            **{key: str(folder / key) for key in ("data-root", "exec-root", "pidfile")},
            **dict.fromkeys(("bridge", "containerd-namespace"), name),
            **dict.fromkeys(("iptables", "ip-masq"), False),
            "containerd-plugins-namespace": f"{name}-plugins",
        }
        (folder / "daemon.json").write_text(json.dumps({**isolation, **settings}))
        log = stack.enter_context((folder / "log").open("wb"))
        command = [dockerd, "--config-file", str(folder / "daemon.json")]
        programs = Path(dockerd).absolute().parents[1] / "bin"  # has the matching containerd
        daemon_env = {**os.environ, "PATH": f"{programs}:{os.environ['PATH']}"}
        process = subprocess.Popen(command, stdout=log, stderr=log, env=daemon_env)
        engine = SideEngine(stack.enter_context(process), folder)
        stack.callback(engine.process.terminate)
        while subprocess.run(["docker", "ps"], env=engine.env, capture_output=True).returncode:
            assert engine.process.poll() is None, (folder / "log").read_text()
            time.sleep(0.2)
        yield engine


def _unmount_below(folder: Path) -> None:
    """Removes the mounts that a killed engine leaves behind."""
    mounts = subprocess.check_output(["findmnt", "--raw", "--output=TARGET"], text=True).splitlines()
    for mount in sorted((target for target in mounts if Path(target).is_relative_to(folder)), reverse=True):
        subprocess.run(["umount", "--lazy", mount])


def dockerd_of(suite: str) -> str:
    """Returns the path of a Debian suite's dockerd, and downloads it if necessary.

    trixie has 26.1, and forky a later version. Both run on Debian 12 too.
    """
    folder = CACHE / f"docker.io-{suite}"
    if not (dockerd := folder / "usr/sbin/dockerd").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "debian13.yaml").write_text("matrix: {base: debian:13}")
        script = (
            f"sudo sed -i -e '/trixie-/d' -e 's/trixie/{suite}/' /etc/apt/sources.list;"
            "sudo apt-get update -qq; apt-get download -qq docker.io containerd;"
            "for deb in *.deb; do dpkg -x $deb .; done"
        )
        command = [*FACTORY, "shell", "--matrix", "debian13.yaml", "--", "sh", "-ec", script]
        subprocess.run(command, cwd=folder, check=True, env={**os.environ, "FACTORY_BASES": "bootstrap"})
    return str(dockerd)
