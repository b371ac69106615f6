#!/usr/bin/env bash
# Makes the built-in models from nothing: `tools/draft/recipe.sh FOLDER`. Run it again to resume.
# It needs the train and dev extras, and LLVM 19 or later for Mitsuba. docs/draft.md has the times.
set -euo pipefail
here=$(dirname "$0") work=$1
common=("$work/views" --clean-references --drop-guides 0.2 --bfloat16)

python "$here/render.py" "$work/views" 1200
[ -e "$work/draft_hdr.tza" ] || denoise train "${common[@]}" -o "$work/draft_hdr.tza" --steps 100000 --learning-rate 0.001
[ -e "$work/draft_ldr.tza" ] || denoise train "${common[@]}" -o "$work/draft_ldr.tza" --steps 14000 \
  --start "$work/draft_hdr.tza" --start-mode hdr --mode ldr --learning-rate 0.0005
cp "$work"/draft_{hdr,ldr}.tza "$here/../../weights/denoise_weights/"
