"""Builds a wheel for each [folder, backend] on standard input, and prints the markers that each holds.

One process forks for every build, so that each backend is imported once. A failed build prints its error.
"""

import importlib
import json
import os
import re
import sys
import tempfile
import zipfile

sys.dont_write_bytecode = True


def markers(folder, backend):
    os.chdir(folder)
    with tempfile.TemporaryDirectory() as output:
        with zipfile.ZipFile(os.path.join(output, backend.build_wheel(output))) as wheel:
            content = b"\n".join(wheel.read(name) for name in wheel.namelist())
    return sorted({int(number) for number in re.findall(rb"MARK_(\d+)_", content)})


for folder, name in json.load(sys.stdin):
    backend = importlib.import_module(name)
    if name.startswith("setuptools"):
        for module in ("command.bdist_wheel", "command.egg_info", "command.install", "config._validate_pyproject"):
            importlib.import_module(f"setuptools.{module}")
    if os.fork() == 0:
        answer = os.fdopen(os.dup(1), "w")
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        try:
            result = markers(folder, backend)
        except BaseException as error:
            result = repr(error)
        print(json.dumps(result), file=answer, flush=True)
        os._exit(0)
    os.wait()
