"""Writes the Blender extension's zip for each platform, with our wheel and those that Blender lacks.

python tools/build_blender.py FOLDER [--platform linux-x64 ...]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import zipfile
from email import message_from_bytes
from pathlib import Path
from typing import NamedTuple

import self_binding
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

ROOT = Path(__file__).resolve().parents[1]
MAX_BYTES = 130_000_000
PYTHONS = {"3.11": "4.5.0", "3.13": "5.1.0", "3.14": "5.1.0"}
"""Each Python, and the first Blender that may have it. Only Linux distributions' own builds have the last."""
IN_BLENDER = {"numpy", "openimageio", "requests"}
"""A second OpenImageIO would bind to Blender's library of the same name on Windows, and abort."""
FOR_THE_COMMAND = {"click", "rich"}
FOR_ANY_PYTHON = {"llvmlite"}
"""It loads its library through ctypes, and never links to Python. A copy for each Python would double the zip."""
SELF_BOUND = {"deflate", "openexr"}
"""These export functions that Blender's libraries have too."""


class Platform(NamedTuple):
    sys_platform: str
    system: str
    machine: str
    tags: tuple[str, ...]
    """The wheels that the oldest system of Blender's can load, or that are the oldest to be had."""


MANYLINUX = ("manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 29)))
PLATFORMS = {
    "linux-x64": Platform("linux", "Linux", "x86_64", tuple(f"{tag}_x86_64" for tag in MANYLINUX)),
    "windows-x64": Platform("win32", "Windows", "AMD64", ("win_amd64",)),
    "windows-arm64": Platform("win32", "Windows", "ARM64", ("win_arm64",)),
    "macos-arm64": Platform("darwin", "Darwin", "arm64", ("macosx_12_0_arm64",)),
    "macos-x64": Platform("darwin", "Darwin", "x86_64", ("macosx_12_0_x86_64",)),
}


def own_wheel(folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


def requirements(wheel: Path, platform: Platform, python: str) -> dict[str, str]:
    """What a wheel needs there, by name. Pip would judge the markers by the machine that it runs on."""
    with zipfile.ZipFile(wheel) as archive:
        path = next(name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        listed = map(Requirement, message_from_bytes(archive.read(path)).get_all("Requires-Dist", []))
    there = {
        "sys_platform": platform.sys_platform, "platform_system": platform.system, "platform_machine": platform.machine,
        "os_name": "nt" if platform.system == "Windows" else "posix", "python_version": python,
        "python_full_version": f"{python}.0", "extra": "",
    }  # fmt: skip
    needed = (it for it in listed if not it.marker or it.marker.evaluate(there))
    return {canonicalize_name(it.name): f"{it.name}{it.specifier}" for it in needed}


def download(wanted: list[str], platform: Platform, python: str, folder: Path) -> list[Path]:
    target = ["--python-version", python, *(f"--platform={tag}" for tag in platform.tags)]
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--dest", folder, *target]
    if (done := subprocess.run([*command, *wanted], capture_output=True, text=True)).returncode:
        raise LookupError(done.stderr.strip().splitlines()[-1].removeprefix("ERROR: "))
    for wheel in (wheels := sorted(folder.glob("*.whl"))):
        if platform.system == "Linux" and parse_wheel_filename(wheel.name)[0] in SELF_BOUND:
            self_binding.rewrite(wheel)
    return wheels


def wheels_for(own: Path, platform: Platform, scratch: Path) -> tuple[dict[str, Path], list[str]]:
    """Each wheel under its name in the zip, and the Pythons served. Blender unpacks the wheels that fit its own."""
    wheels, shared, pythons = {own.name: own}, IN_BLENDER | FOR_THE_COMMAND, []
    for python in PYTHONS:
        found, settled, new = {}, set(shared), pure(wheels)
        try:
            while wanted := {
                name: text
                for wheel in new
                for name, text in requirements(wheel, platform, python).items()
                if name not in settled
            }:
                settled |= wanted.keys()
                new = download(list(wanted.values()), platform, python, Path(tempfile.mkdtemp(dir=scratch)))
                found |= {name_in_zip(wheel): wheel for wheel in new}
        except LookupError as error:
            print(f"  Python {python} is left out: {error}")
            continue
        pythons.append(python)
        wheels |= found
        shared |= {parse_wheel_filename(wheel.name)[0] for wheel in pure(wheels)}
    return wheels, pythons


def pure(wheels: dict[str, Path]) -> list[Path]:
    """Those that serve every Python, and so are fetched once."""
    return [wheel for name, wheel in wheels.items() if "py3-none-" in name]


def name_in_zip(wheel: Path) -> str:
    if parse_wheel_filename(wheel.name)[0] not in FOR_ANY_PYTHON:
        return wheel.name
    start, _, _, system = wheel.name.rsplit("-", 3)
    return f"{start}-py3-none-{system}"


def write_zip(folder: Path, platform: str, version: str, oldest_blender: str, wheels: dict[str, Path]) -> Path:
    path = folder / f"render_denoise-{version}-{platform}.zip"
    listed = [f"./wheels/{name}" for name in sorted(wheels)]
    added = {"version": version, "blender_version_min": oldest_blender, "platforms": [platform], "wheels": listed}
    lines = "".join(f"{key} = {json.dumps(value, indent=2)}\n" for key, value in added.items())
    manifest = (ROOT / "blender" / "blender_manifest.toml").read_text(encoding="utf-8").partition("\n")[2]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("blender_manifest.toml", lines + manifest)
        for source in (*sorted((ROOT / "blender").glob("*.py")), ROOT / "LICENSE"):
            archive.write(source, source.name, zipfile.ZIP_DEFLATED)
        for name, wheel in sorted(wheels.items()):
            archive.write(wheel, f"wheels/{name}")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--platform", action="append", choices=PLATFORMS, help="by default, all")
    arguments, faults = parser.parse_args(), []
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        own = own_wheel(Path(scratch))
        version = str(parse_wheel_filename(own.name)[1])
        for platform in arguments.platform or PLATFORMS:
            print(platform)
            wheels, pythons = wheels_for(own, PLATFORMS[platform], Path(scratch))
            if not pythons:
                faults.append(f"{platform} has no zip, since wheels are lacking for every Python")
                continue
            path = write_zip(arguments.folder, platform, version, PYTHONS[pythons[0]], wheels)
            print(f"  {path}: {path.stat().st_size / 1e6:.0f} MB, for Python {', '.join(pythons)}")
            if path.stat().st_size > MAX_BYTES:
                faults.append(f"{path} is larger than {MAX_BYTES / 1e6:.0f} MB")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
