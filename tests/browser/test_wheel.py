"""The wheel, installed with only its declared dependencies and run far from the repository."""

import gzip
import os
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.server import ROOT, free_port, listening

# Nothing may lead the installed copy back to the repository.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

ANOTHER_APP = {
    "app.py": "raise SystemExit",
    "engine.py": "raise SystemExit",
    "ui.py": "raise SystemExit",
    "pages/__init__.py": "raise SystemExit",
    "pages/playground.py": "raise SystemExit",
    ".streamlit/config.toml": '[server]\nbaseUrlPath = "other"\n[theme.light]\ntextColor = "red"',
}

NOTEBOOK = """
import sys, engine
graph, _ = engine.read_graph(b"a b\\nb a", "edges.txt")
print(*engine.solve({"kind": "pagerank", "graph": graph}).answer["scores"], "streamlit" in sys.modules)
"""

EVERY_VIEW = """
import sys, neurostep
sys.path.insert(0, neurostep.__path__[0])
from importlib import import_module
from ui.catalogue import CATALOGUE
print(sum(len(getattr(import_module(f"pages.{entry.stem}"), "VIEWS", ())) for entry in CATALOGUE))
"""


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("neurostep-*.whl"))


@pytest.fixture(scope="module")
def commands(wheel, tmp_path_factory):
    """The new environment's folder of commands. pip fills it, as uv would ignore a mirror set for pip."""
    folder = tmp_path_factory.mktemp("environment")
    builder = venv.EnvBuilder(symlinks=os.name != "nt")
    builder.create(folder)
    pip("--python", folder, "install", "--no-compile", "--constraint", ROOT / "requirements.txt", wheel)
    return Path(builder.ensure_directories(folder).bin_path)


def python(commands, code):
    command = [commands / "python", "-I", "-c", code]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split()


def test_the_wheel_holds_the_whole_app_under_two_names(wheel):
    shipped = {name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert {name.split("/")[0] for name in shipped} == {"engine", "neurostep"}
    sources = {
        file.relative_to(ROOT).as_posix()
        for folder in ("engine", "pages", "ui")
        for file in (ROOT / folder).rglob("*.*")
        if "__pycache__" not in file.parts
    }
    assert {name.removeprefix("neurostep/") for name in shipped} == sources | {
        "app.py",
        "launcher.py",
        ".streamlit/config.toml",
    }


def test_a_notebook_gets_the_engine_without_streamlit(commands):
    # Two nodes that link to each other share the rank equally.
    assert python(commands, NOTEBOOK) == ["0.5", "0.5", "False"]


def test_every_page_loads_with_the_declared_dependencies(commands):
    assert int(*python(commands, EVERY_VIEW)) > len(list((ROOT / "pages").glob("*.py")))


def test_the_command_writes_the_static_site(commands, tmp_path):
    pip("--python", commands.parent, "install", "--no-compile", "pip")
    subprocess.run([commands / "neurostep", "site", "out"], cwd=tmp_path, env=ENVIRONMENT, check=True)
    (libraries,) = tmp_path.glob("out/build-*/libraries.bin")
    with gzip.open(libraries) as archive:
        assert {"engine/kinds.py", "pages/pagerank.py", "ui/site/host.py"} <= set(ZipFile(archive).namelist())
    assert (tmp_path / "out" / "pagerank" / "index.html").exists()


def test_the_command_serves_the_app_on_localhost_from_another_apps_folder(commands, arrive, tmp_path):
    for name, text in ANOTHER_APP.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    port = free_port()
    command = [commands / "neurostep", "--server.port", str(port), "--server.headless=true"]
    with listening(command, port, cwd=tmp_path, env=ENVIRONMENT) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} <= {"127.0.0.1", "::1"}
        visitor = arrive(f"http://127.0.0.1:{port}").open("playground")
        page = visitor.page
        expect(page.get_by_test_id("stApp")).to_have_css("color", "rgb(27, 35, 48)")
        visitor.button("Step forward").click()
        assert visitor.results()
        page.goto(f"{visitor.base}/worksheets")
        expect(
            page.frame_locator("iframe").first.get_by_role("heading", name="1. Perceptron")
        ).to_be_attached()
