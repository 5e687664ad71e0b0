"""A real server on a free loopback port."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def listening(command, port, **settings):
    """Runs a command, which is ready once it accepts connections on the port. Yields its process."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, **settings)
    try:
        deadline = time.monotonic() + 120
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None and time.monotonic() < deadline, "the server did not start"
            time.sleep(0.1)
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def serve_files(folder, port=None):
    """A plain file server, which compresses nothing and sends no special headers."""
    port = port or free_port()
    command = [
        sys.executable,
        "-m",
        "http.server",
        "--bind",
        "127.0.0.1",
        "--directory",
        str(folder),
        str(port),
    ]
    with listening(command, port, stderr=subprocess.DEVNULL):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def serve(*options, script="app.py", port=None):
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", script, "--server.headless=true"]
    address = ["--server.address=127.0.0.1", f"--server.port={port}"]
    with listening([*command, *address, *options], port, cwd=ROOT):
        yield f"http://127.0.0.1:{port}"
