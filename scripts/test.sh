#!/bin/sh
# Installs what the tests need, builds, and runs them. Options go to setup.sh.
set -eu
cd "$(dirname "$0")/.."

scripts/setup.sh --tests "$@"
echo "building"
exec make -j"$(nproc)" test
