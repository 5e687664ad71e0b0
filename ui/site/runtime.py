"""Gathers Python for the browser: Pyodide from npm, and one archive of our code and its libraries."""

import gzip
import io
import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from importlib.metadata import distribution, version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

import engine
from ui.archives import package_file
from ui.site.recordings import recorded_examples

# These four belong together: a wheel works with one version of Pyodide's Python.
PYODIDE, PYTHON, PLATFORM, NUMPY = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32", "2.6.0"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json", "python_stdlib.zip")
_PURE_PYTHON = (
    *(
        "pydantic",
        "annotated-types",
        "typing-extensions",
        "typing-inspection",
        "cachetools",
        "lark",
        "latex2mathml",
    ),
    *(
        "markdown-it-py",
        "mdit-py-plugins",
        "mdurl",
        "jinja2",
        "markupsafe",
        "pygments",
        "pylatexenc",
        "segno",
    ),
    *("simpleeval", "charset-normalizer"),
)
_UNUSED = re.compile(
    r"(^|/)(tests|__pycache__)/|\.(pyi|pxd|h|a|c)$|_tests\.cpython|^\.\.|^pydantic/v1/|^ui/(host/|site/web/|web/.*\.[jt]s$)"
    r"|^numpy/(f2py|testing|fft|random/_examples)/|^pygments/lexers/(?!__init__|_mapping|python\.py)"
)
_ROOT = Path(__file__).parents[2]
_DIGITS = "datasets/data/digits.csv.gz"


def _run(*command: str | Path, folder: str) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def _pyodide() -> dict[str, bytes]:
    if (npm := shutil.which("npm")) is None:
        raise SystemExit("Building the site needs npm, which comes with Node.js.")
    with TemporaryDirectory() as folder:
        _run(npm, "pack", "--silent", f"pyodide@{PYODIDE}", folder=folder)
        with tarfile.open(next(Path(folder).iterdir())) as package:
            contents = {
                Path(member.name).name: file.read()
                for member in package
                if (file := package.extractfile(member))
            }
    # Not every host compresses it.
    return {name: contents[name] for name in _PYODIDE_FILES} | {
        "wasm.bin": gzip.compress(contents["pyodide.asm.wasm"], mtime=0)
    }


def _compiled_libraries() -> Iterator[tuple[str, bytes]]:
    if find_spec("pip") is None:
        raise SystemExit("Building the site needs pip. Add it with: python -m ensurepip")
    wanted = (f"numpy=={NUMPY}", f"pydantic-core=={version('pydantic-core')}")
    target = ("--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}")
    with TemporaryDirectory() as folder:
        _run(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *target, *wanted, folder=folder)
        for file in sorted(Path(folder).iterdir()):
            with ZipFile(file) as wheel:
                yield from ((name, wheel.read(name)) for name in wheel.namelist() if not name.endswith("/"))


def _python_sources() -> Iterator[tuple[str, bytes]]:
    """The versions that the server runs, with their licences."""
    for name in _PURE_PYTHON:
        for file in distribution(name).files or ():
            if file.suffix not in (".so", ".pyd", ".pyc") and not _UNUSED.search(file.as_posix()):
                yield file.as_posix(), file.read_binary()
    for folder in (Path(engine.__file__).parent, _ROOT / "ui", _ROOT / "pages"):
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                yield path.relative_to(folder.parent).as_posix(), path.read_bytes()
    yield "orjson.py", Path(__file__).with_name("plain_json.py").read_bytes()
    yield "sklearn/__init__.py", b""
    yield f"sklearn/{_DIGITS}", package_file("sklearn", _DIGITS)


def runtime_files() -> dict[str, bytes]:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in (*_compiled_libraries(), *_python_sources(), *recorded_examples()):
            if not _UNUSED.search(name):
                archive.writestr(ZipInfo(name), content)
    # One stream compresses thousands of small files better than a zip does.
    return _pyodide() | {"libraries.bin": gzip.compress(buffer.getvalue(), mtime=0)}
