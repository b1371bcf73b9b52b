#!/bin/bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail

SOURCE=${AUTOGRADER:-/autograder}/source

sources=$(mktemp -d)
trap 'rm -rf "$sources"' EXIT
tar --extract --file "$SOURCE/judge.tar.gz" --directory "$sources" --strip-components 1

# Ubuntu 22.04's own Node is too old. judge looks in this folder before PATH.
if [ -f "$SOURCE/node.tar.gz" ]; then
    node=${JUDGE_DATA:-/usr/local/share/judge}/toolchains/node
    mkdir -p "$node"
    tar --extract --file "$SOURCE/node.tar.gz" --directory "$node" --strip-components 1 \
        --no-same-owner
fi

# Add --all-languages for languages other than C, C++, Python and JavaScript. For tests that need
# pytest, add a line below: apt-get install -y python3-pytest
"$sources/scripts/setup.sh"
make -C "$sources" -j"$(nproc)" install

# A problem that does not load stops the build, before any student meets it.
judge -C "$SOURCE/suite" list
