#!/bin/sh
# Install one service into a folder of its own: its dependency group, Citeloom's wheel and its models.
# Usage, from the project's root and after `uv build --wheel`: deploy/install.sh NAME FOLDER
set -eu

name=$1
folder=$2

uv venv --quiet --no-project "$folder"
uv pip install --quiet --python "$folder" --constraints requirements.lock --group "$name"
# The wheel asks for the dependencies of every service.
uv pip install --quiet --python "$folder" --no-deps dist/citeloom-*.whl
"$folder/bin/python" -m citeloom_launcher.image_models "$name" "$folder/models"
# The service's user owns none of it.
find "$folder" ! -type l ! -perm -o+r -exec chmod a+rX {} +
