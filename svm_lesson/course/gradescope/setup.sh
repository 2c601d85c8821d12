#!/usr/bin/env bash
# Gradescope runs this once, to build its image. The image's Python may be too old for the course,
# so uv fetches the version in python-version.txt, and installs requirements.txt for it.
set -euo pipefail
cd "$(dirname "$0")"

if ! python3 -m pip --version; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes python3-pip
fi
python3 -m pip install --no-cache-dir --target installer uv==0.14.0
export UV_PYTHON_INSTALL_DIR="$PWD/python" UV_NO_CACHE=1
installer/bin/uv venv --python "$(cat python-version.txt)" venv
installer/bin/uv pip install --python venv --compile-bytecode --requirement requirements.txt
rm -r installer

# A source that cannot be graded here should fail the build, and not the first student.
cd assignment
PYTHONPATH=.. ../venv/bin/python -P -c 'from svm_lesson.course import sources; sources.load("source.ipynb")'
