#!/usr/bin/env bash
# Makes the models for correlated noise: `tools/models/correlated.sh FOLDER`. Run it again to resume.
# It needs the dev extra, Intel's weights, and LLVM 19 or later for Mitsuba. docs/models.md has the times.
set -euo pipefail
here=$(dirname "$0") work=$1

python "$here/render_splatted.py" "$work/views" 100
python "$here/train_correlated.py" "$work"
python "$here/train_correlation.py" "$work"
cp "$work"/{*.correlated,correlation}.tza "$here/../../weights/denoise_weights/"
