#!/bin/sh
# From a bare Debian or Ubuntu to a verdict: installs what is missing, builds, and judges the
# bundled suite. Options go to setup.sh.
set -eu
cd "$(dirname "$0")/.."

scripts/setup.sh "$@"
echo "building"
make -j"$(nproc)"
exec build/judge run --skip-missing
