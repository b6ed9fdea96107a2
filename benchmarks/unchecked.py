"""Runs factory with its checks left out, to time the building alone. Use it only on a throwaway engine."""

import runpy
from unittest import mock

if __name__ == "__main__":
    with mock.patch("factory.acceptance.verdict.run_checks", return_value=[]):
        runpy.run_module("factory", run_name="__main__")
