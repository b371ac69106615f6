"""Picture quality beside Open Image Denoise: renders what FOLDER lacks, then prints PSNR and FLIP as Markdown.

Rendering needs Mitsuba, with a recent LLVM (20 works, 15 aborts; DRJIT_LIBLLVM_PATH names the library), and
bpy in an environment of its own, because it needs numpy 1: `pip install bpy==5.0.1 OpenEXR` under Python 3.11.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import cases

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))  # for the modules that all benchmarks share


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the renders are cached and the contact sheet is written")
    parser.add_argument("--split", choices=("tune", "report", "all"), default="all", help="which scenes (default: all)")
    parser.add_argument("--cases", action="store_true", help="also print a row for each case")
    parser.add_argument("--bpy-python", default=sys.executable, metavar="PATH", help="a Python that can import bpy")
    parser.add_argument("--no-render", action="store_true", help="score only the cases that are already rendered")
    return parser.parse_args()


def render_missing(folder, scenes, bpy_python):
    for scene in scenes:
        if cases.missing(folder, scene):
            print(f"Rendering {scene.name} with {scene.renderer}", file=sys.stderr)
            python = bpy_python if scene.renderer == "cycles" else sys.executable
            command = [python, HERE / f"{scene.renderer}_render.py", folder, scene.name]
            if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
                sys.exit(f"Could not render {scene.name}. --help says what rendering needs.")
        cases.write_index(folder)


def main():
    arguments = parse_arguments()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    scenes = [scene for scene in cases.SCENES if arguments.split in ("all", scene.split)]
    if not arguments.no_render:
        render_missing(folder, scenes, arguments.bpy_python)
    rendered = [case for case in cases.cases_of(scenes) if case.is_rendered(folder)]
    if not rendered:
        sys.exit(f"{folder} holds no finished renders of these scenes.")

    import scoring
    import sheet
    import tables

    results = scoring.score_all(folder, rendered)
    tables.print_summary(results, arguments.split)
    if arguments.cases:
        tables.print_cases(results)
    sheet_path = folder / f"contact-sheet.{arguments.split}.png"
    sheet.write(sheet_path, results)
    print(f"Wrote {sheet_path}", file=sys.stderr)


if __name__ == "__main__":
    main()
