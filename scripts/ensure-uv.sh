#!/bin/sh
# Install uv at the given path (PREFIX/bin/uv) unless it is there. Nothing outside PREFIX changes.
set -eu

uv=$1
[ -x "$uv" ] && exit 0
prefix=$(dirname "$(dirname "$uv")")
echo "Installing uv into $prefix"

from_venv() { python3 -m venv "$prefix" && "$prefix/bin/pip" install --quiet uv; }
# Debian and Ubuntu ship Python without its venv module.
from_pip() { python3 -m pip install --quiet --target "$prefix" --upgrade uv; }
from_makers() { curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$prefix/bin" sh; }

for attempt in from_venv from_pip from_makers; do
    "$attempt" >/dev/null 2>&1 || true
    [ -x "$uv" ] && exit 0
done

echo "Could not install uv. Check the network, or install it yourself (https://docs.astral.sh/uv/) and try again." >&2
exit 1
