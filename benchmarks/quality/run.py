"""Picture quality beside Open Image Denoise: renders what FOLDER lacks, then prints the tables as Markdown.

Rendering needs Mitsuba, with a recent LLVM (19 works, 15 aborts; DRJIT_LIBLLVM_PATH names the library), and
bpy in an environment of its own, because it needs numpy 1: `pip install bpy==5.0.1 OpenEXR` under Python 3.11.
The furnished sets need the .sh3f files of Debian's sweethome3d-furniture. Their models are by many artists, under CC0
and CC-BY licences, and FOLDER/sets/NAME/credits.txt names those in each set.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import cases
import sets
import shots

FURNITURE = Path("/usr/share/sweethome3d/furniture")
HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))  # for the modules that all benchmarks share


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the renders are cached and the contact sheets are written")
    parser.add_argument("--split", choices=("tune", "report", "all"), default="all", help="which scenes (default: all)")
    parser.add_argument("--cases", action="store_true", help="also print a row for each case")
    parser.add_argument("--bpy-python", default=sys.executable, metavar="PATH", help="a Python that can import bpy")
    parser.add_argument("--furniture", type=Path, default=FURNITURE, metavar="FOLDER", help="where the .sh3f files are")
    parser.add_argument("--blender", action="store_true", help="only the comparison with Blender's setting")
    parser.add_argument("--no-render", action="store_true", help="score only the cases that are already rendered")
    return parser.parse_args()


def render_missing(folder, scenes, bpy_python):
    for scene in scenes:
        if cases.missing(folder, scene):
            python = bpy_python if scene.renderer == "cycles" else sys.executable
            render(scene.name, scene.renderer, [python, HERE / f"{scene.renderer}_render.py", folder, scene.name])
        cases.write_index(folder)


def render_missing_shots(folder, split, bpy_python):
    jobs = {shot.name: shot.split for shot in shots.SHOTS} | shots.PASS_SCENES
    for name in (name for name, its_split in jobs.items() if split in ("all", its_split)):
        render(name, "Cycles", [bpy_python, HERE / "cycles_shots.py", folder, name])


def render_missing_sets(folder, split, bpy_python, furniture):
    jobs = {it.name: sets.stills(folder, it) for it in sets.SETS if split in ("all", it.split)}
    jobs |= {it.name: sets.frames(folder, it) for it in sets.SHOTS if split in ("all", it.set.split)}
    for name in (name for name, renders in jobs.items() if not all(path.exists() for path, *_ in renders)):
        render(name, "Cycles", [bpy_python, HERE / "cycles_sets.py", folder, furniture.resolve(), name])


def render(name, renderer, command):
    print(f"Rendering what {name} lacks with {renderer}", file=sys.stderr)
    if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
        sys.exit(f"Could not render {name}. --help says what rendering needs.")


def main():
    arguments = parse_arguments()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    if not arguments.no_render:
        render_missing_sets(folder, arguments.split, arguments.bpy_python, arguments.furniture)
    report_against_blender(folder, arguments.split, arguments.cases)
    if arguments.blender:
        return
    scenes = [scene for scene in cases.SCENES if arguments.split in ("all", scene.split)]
    if not arguments.no_render:
        render_missing(folder, scenes, arguments.bpy_python)
        render_missing_shots(folder, arguments.split, arguments.bpy_python)
    rendered = [case for case in cases.cases_of(scenes) if case.is_rendered(folder)]
    if not rendered:
        sys.exit(f"{folder} holds no finished renders of these scenes.")
    report(folder, rendered, arguments.split, arguments.cases)


def report_against_blender(folder, split, every_case):
    import against_blender
    import sheet

    import inputs
    import peer

    oidn = peer.Oidn()
    with inputs.workspace() as scratch:
        if stills := against_blender.score_stills(folder, split, oidn, scratch):
            against_blender.print_stills(stills, split, every_case)
        if moving := against_blender.score_shots(folder, split, oidn, scratch):
            against_blender.print_shots(moving)
    if stills or moving:
        sheet.write(folder / f"blender.{split}.png", against_blender.sheet_rows(stills, moving))
        print(f"Wrote {folder}/blender.{split}.png", file=sys.stderr)
    else:
        print(f"{folder} holds no finished renders of the furnished sets.", file=sys.stderr)


def report(folder, rendered, split, every_case):
    import animations
    import correlated
    import draft
    import light_passes
    import scoring
    import sheet
    import tables

    import inputs
    import peer

    oidn = peer.Oidn()
    with inputs.workspace() as scratch:
        stills = scoring.score_all(folder, rendered, oidn)
        tables.print_summary(stills, split)
        if every_case:
            tables.print_cases(stills)
        correlated.print_table(folder, rendered, oidn)
        if moving := animations.score_all(folder, split, oidn, scratch):
            animations.print_table(moving)
        light_passes.print_table(folder, split)
        drafts = list(draft.renders(folder, split, rendered))
        draft.print_table(drafts, oidn)
        sheets = scoring.sheet_rows(stills), animations.sheet_rows(moving), draft.sheet_rows(drafts, oidn)
        for name, rows in zip(("stills", "animations", "draft"), sheets, strict=True):
            sheet.write(folder / f"{name}.{split}.png", rows)
            print(f"Wrote {folder / name}.{split}.png", file=sys.stderr)


if __name__ == "__main__":
    main()
