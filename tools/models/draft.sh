#!/usr/bin/env bash
# Makes the draft models from nothing: `tools/models/draft.sh FOLDER`. Run it again to resume.
# It needs the train and dev extras, and LLVM 19 or later for Mitsuba. docs/models.md has the times.
set -euo pipefail
here=$(dirname "$0") work=$1

train() {
  local output=$work/$1.tza
  shift
  [ -e "$output" ] || denoise train "$work/views" -o "$output" --clean-references --drop-guides 0.2 --bfloat16 "$@"
}

python "$here/render_draft.py" "$work/views" 1200
train draft_hdr --steps 100000 --learning-rate 0.001
train draft_ldr --start "$work/draft_hdr.tza" --start-mode hdr --mode ldr \
  --steps 15000 --learning-rate 0.0005 --even-color 5 --seed 1
cp "$work"/draft_{hdr,ldr}.tza "$here/../../weights/denoise_weights/"
