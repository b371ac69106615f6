#!/usr/bin/env bash
# Makes the draft models from nothing: `tools/models/draft.sh FOLDER`. Run it again to resume.
# Their twins for correlated noise are differences from them, so correlated.sh must follow.
# It needs the train and dev extras, and LLVM 19 or later for Mitsuba. docs/models.md has the times.
set -euo pipefail
here=$(dirname "$0") work=$1

train() {
  local output=$work/$1.tza
  shift
  [ -e "$output" ] || denoise train "$work/plain" -o "$output" --clean-references --drop-guides 0.2 --bfloat16 "$@"
}

python "$here/render_draft.py" "$work/plain" 1200
train plain_hdr --steps 100000 --learning-rate 0.001
train plain_ldr --start "$work/plain_hdr.tza" --start-mode hdr --mode ldr \
  --steps 15000 --learning-rate 0.0005 --even-color 5 --seed 1
python "$here/render_splatted.py" "$work/views" 100
for mode in hdr ldr; do python "$here/train_draft.py" "$work" $mode; done
cp "$work"/draft_{hdr,ldr}.tza "$here/../../weights/denoise_weights/"
