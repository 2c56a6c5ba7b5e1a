#!/usr/bin/env bash
# The wheel backends that test/full/manifest/routes/python compares the checker with.
set -euo pipefail

venv="${TWOKEY_TOOLS:-$HOME/.cache/twokey-tools}/python"
[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check \
  setuptools==84.0.0 setuptools-scm==10.3.4 hatchling==1.32.4 flit-core==4.0.2 poetry-core==2.5.0 \
  pdm-backend==2.4.9 uv-build==0.12.21 maturin==1.16.0
