#!/usr/bin/env bash
# The embedded model's optional native runtime. Its install script only downloads files for CUDA.
set -euo pipefail

folder="${TWOKEY_TOOLS:-$HOME/.cache/twokey-tools}/onnxruntime"
mkdir -p "$folder"
npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund --silent onnxruntime-node@1.31.1
