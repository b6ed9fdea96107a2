"""Tests inputs that come over the network, with a server on loopback."""

import hashlib
import io
import tarfile
from pathlib import Path

import pytest

from factory.state.refresh import note_refresh
from tests.relays import Relay, forward
from tests.support import container, free_port

pytestmark = pytest.mark.engine

ON_LOOPBACK = {"FACTORY_NETWORK": "host"}


def add_component(workspace, url, checksum="", more=""):
    workspace.write("components/data/archive.j2", "{{ m.source('data-archive', prefix) }}")
    workspace.write(
        "components/data/component.yaml",
        f"""
        description: Some data
        {more}
        providers:
          archive:
            builds_on: tools
            serves: {{versions: [1, 2]}}
            sources:
              data-archive:
                about: the data
                url: {url}/data-{{{{ version }}}}.tar.gz
                headers: {{Referer: "https://example.com/"}}
                checksum: "{checksum}"
        checks: [{{name: data-is-there, run: test -s /opt/data/numbers}}]
        """,
    )


@pytest.fixture
def checksum(server):
    """Serves version 1 of the data and no version 2, and returns the checksum of version 1."""
    path = server.folder / "data-1.tar.gz"
    with tarfile.open(path, "w:gz") as tar:
        member = tarfile.TarInfo("data-1.rc0/numbers")
        member.size = 3
        tar.addfile(member, io.BytesIO(b"123"))
    return "sha256:" + hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.mark.slow
def test_an_unreachable_cell_names_its_input_and_does_not_stop_the_others(workspace, server, checksum):
    add_component(workspace, server.url, checksum)
    result = workspace.build("matrix: {base: debian:12, data: [2, 1]}", env=ON_LOOPBACK)
    missing, present = result.json["cells"]
    assert (result.status, missing["status"], present["status"]) == (1, "unreachable", "accepted")
    assert missing["reasons"] == [
        f"data-archive: the data cannot be downloaded from {server.url}/data-2.tar.gz (HTTP 404). "
        "Supply it with --source data-archive=PATH."
    ]
    assert "== build" not in Path(missing["log"]).read_text()
    assert {headers["Referer"] for _, headers in server.requests} == {"https://example.com/"}


@pytest.mark.slow
def test_a_local_file_stands_in_for_a_dead_server(workspace, server, checksum):
    add_component(workspace, f"http://127.0.0.1:{free_port()}")
    text = "matrix: {base: debian:12, data: 1}"
    assert "connection refused" in workspace.build(text).cell["reasons"][0]
    (cell,) = workspace.build(text, "--source", f"data-archive={server.folder}/data-1.tar.gz").accepted()
    with container(cell["images"]["dev"]) as run:
        assert run("cat /opt/data/numbers") == "123"


def test_a_download_with_the_wrong_checksum_is_refused_and_not_cached(workspace, server, checksum):
    add_component(workspace, server.url, checksum)
    text, path = "matrix: {base: debian:12, data: 1}", server.folder / "data-1.tar.gz"
    right = path.read_bytes()
    path.write_bytes(b"another")
    result = workspace.build(text, env=ON_LOOPBACK)
    assert result.cell["status"] == "failed"
    assert f"the download has sha256:{hashlib.sha256(b'another').hexdigest()}" in result.err
    path.write_bytes(right)
    workspace.build(text, env=ON_LOOPBACK).accepted()


def test_a_licence_is_accepted_by_the_flag_and_never_by_default(workspace, server, checksum):
    add_component(workspace, server.url, checksum, "licenses: [{name: data-terms, title: the terms}]")
    text = "matrix: {base: debian:12, data: 1}"
    refused = workspace.build(text, env=ON_LOOPBACK)
    assert (refused.status, server.requests) == (1, [])
    assert "--accept-license data-terms" in refused.err
    workspace.build(text, "--accept-license", "data-terms", env=ON_LOOPBACK).accepted()


def test_a_dead_proxy_makes_the_cell_unreachable_and_its_password_is_in_no_output(workspace):
    proxy = f"http://me:s3cret@127.0.0.1:{free_port()}"
    result = workspace.build(
        # Another proxy repeats no step, so it takes a package that no build has installed.
        f"matrix: {{base: debian:12}}\npackages: {{apt: [{workspace.name}]}}",
        env={"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "", "NO_PROXY": ""},
    )
    assert result.cell["status"] == "unreachable"
    assert "s3cret" not in result.out + result.err + Path(result.cell["log"]).read_text()


def test_site_settings_reach_the_build_and_stay_out_of_the_image(workspace, docker_client):
    bundle = workspace.write("ca.pem", "-----BEGIN CERTIFICATE-----SiteCa-----END CERTIFICATE-----")
    workspace.write("components/probe/component.yaml", "description: Sees the site\nproviders: {source: {}}")
    workspace.write(
        "components/probe/source.j2",
        f"ENV NEVER_CACHED={workspace.name}\n"
        """{{ m.online(['cat "$SSL_CERT_FILE"', 'echo " $https_proxy"', 'mkdir /opt/probe']) }}""",
    )
    site = {"SSL_CERT_FILE": str(bundle), "https_proxy": f"http://me:s3cret@{workspace.name}.example:3128"}
    (cell,) = workspace.build("matrix: {base: debian:12, probe: true}", env=site).accepted()
    log = Path(cell["log"]).read_text()
    assert "-SiteCa-" in log and f" http://***@{workspace.name}.example" in log
    for tag in cell["images"].values():
        saved = b"".join(docker_client.images.get(tag).save())
        assert b"factory-check" in saved
        assert not any(secret in saved for secret in (b"s3cret", b"-SiteCa-", b".example:3128"))


def test_a_download_that_is_cut_off_is_retried(workspace, server, checksum):
    add_component(workspace, server.url, checksum)
    server.break_off = 2  # the first request only asks whether the file is there
    workspace.build("matrix: {base: debian:12, data: 1}", env=ON_LOOPBACK).accepted()
    assert len(server.requests) == 3


@pytest.mark.slow
def test_steps_that_run_again_download_nothing_again(workspace, server, checksum):
    add_component(workspace, server.url, checksum)
    text = "matrix: {base: debian:12, data: 1}"
    workspace.build(text, env=ON_LOOPBACK).accepted()
    (server.folder / "data-1.tar.gz").write_bytes(b"would fail its checksum")
    note_refresh(workspace.name)  # repeats every step, as --refresh does, but on the same base image
    with Relay(lambda request: forward(request, request.path)) as proxy:
        env = {**ON_LOOPBACK, "http_proxy": f"http://{proxy.address}", "no_proxy": "127.0.0.1"}
        (cell,) = workspace.build(f"{text}\nenv: {{NEW: 1}}", env=env).accepted()
    assert "data-archive was downloaded before" in Path(cell["log"]).read_text()
    assert proxy.served("InRelease") and not proxy.served(r"\.deb$")
