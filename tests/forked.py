"""Runs factory in a process that is forked from one which has already imported most of it.

The imports take longer than most commands that the tests run. Otherwise the process is as a user's: it has
its own variables, folder and streams, and starts at `main`.
"""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

# Not `factory.cli`, whose consoles read the variables when they are imported.
PRELOADED = ["factory.api", "factory.build.run", "factory.publish.cache", "typer", "rich.live", "rich.table"]
READ_AT_START = ("PYTHON", "LANG", "LC_", "LD_")  # variables that only a new interpreter would notice

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload([__name__, *PRELOADED])


def run_forked(arguments, cwd, env, text):
    """Returns the exit status, the standard output and the standard error of `factory ARGUMENTS`."""
    os.umask(umask := os.umask(0o022))
    with tempfile.TemporaryDirectory() as scratch:
        streams = [Path(scratch, name) for name in ("in", "out", "err")]
        streams[0].write_text(text)
        child = _context.Process(target=_main, args=(arguments, cwd or Path.cwd(), env, umask, streams))
        child.start()
        child.join()
        return child.exitcode, streams[1].read_text(), streams[2].read_text()


def _main(arguments, cwd, env, umask, streams):
    from factory.__main__ import main

    for descriptor, (path, mode) in enumerate(zip(streams, "raa", strict=True)):
        with path.open(mode) as file:
            os.dup2(file.fileno(), descriptor)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115 (multiprocessing has closed it)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    os.umask(umask)
    tempfile.tempdir, sys.argv = None, ["factory", *arguments]
    main()
