"""The `neurostep` command. The wheel puts this file beside `app.py`, in the package `neurostep`."""

import os
import sys
from pathlib import Path
from typing import Any

import click
from streamlit.web import cli

HERE = Path(__file__).resolve().parent


@click.group(invoke_without_command=True)
@click.version_option(package_name="neurostep")
@cli.configurator_options
def main(**options: Any) -> None:
    """Serve NeuroStep, on localhost unless --server.address says otherwise. The options are Streamlit's."""
    if click.get_current_context().invoked_subcommand:
        return
    options["server_address"] = options["server_address"] or "localhost"
    for name in ("server_sslCertFile", "server_sslKeyFile"):
        options[name] = options[name] and str(Path(options[name]).absolute())
    # Streamlit would mix in the working directory's .streamlit, which belongs to some other app.
    os.chdir(HERE)
    click.get_current_context().invoke(cli.main_run, target=str(HERE / "app.py"), **options)


@main.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def site(arguments: tuple[str, ...]) -> None:
    """Write the whole course to a folder, as a static site."""
    sys.path.insert(0, str(HERE))  # as Streamlit does for the app, so that `ui` and `pages` are found
    from ui.site.build import main as build

    build(list(arguments), prog_name="neurostep site")
