"""`denoise devices`."""

from typing import Annotated

import typer

from .apps import make_app
from .output import print_json, print_table

app = make_app()


@app.command()
def devices(json: Annotated[bool, typer.Option("--json", help="As data.")] = False) -> None:
    """List each device, and why it is or is not used."""
    from denoise.devices.engine import device_errors
    from denoise.devices.listing import list_devices

    with device_errors():
        found = list_devices()
    if json:
        print_json([device._asdict() for device in found])
    else:
        print_table([("device", "name", "details", "used"), *(device[:4] for device in found)])
