"""The `neurostep` command. The wheel puts this file beside `app.py`, in the package `neurostep`."""

import os
from pathlib import Path
from typing import Any

import click
from streamlit.web import cli

HERE = Path(__file__).resolve().parent


@click.command()
@click.version_option(package_name="neurostep")
@cli.configurator_options
def main(**options: Any) -> None:
    """Serve NeuroStep, on localhost unless --server.address says otherwise. The options are Streamlit's."""
    options["server_address"] = options["server_address"] or "localhost"
    for name in ("server_sslCertFile", "server_sslKeyFile"):
        options[name] = options[name] and str(Path(options[name]).absolute())
    # Streamlit would mix in the working directory's .streamlit, which belongs to some other app.
    os.chdir(HERE)
    click.get_current_context().invoke(cli.main_run, target=str(HERE / "app.py"), **options)
