#!/bin/bash
# Makes the zip that Gradescope takes: these scripts, judge's source, and a suite.
set -euo pipefail

if [ $# != 2 ] || [ ! -d "$1/testcases" ]; then
    echo "usage: pack.sh SUITE AUTOGRADER.zip, where SUITE is a folder with testcases/" >&2
    exit 2
fi
HERE=$(cd "$(dirname "$0")" && pwd)

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$stage/zip/suite"

make -C "$HERE/../.." dist BUILD="$stage" >/dev/null
mv "$stage"/judge-*.tar.gz "$stage/zip/judge.tar.gz"
cp "$HERE/setup.sh" "$HERE/run_autograder" "$stage/zip"
for part in problems testcases judge.json; do
    if [ -e "$1/$part" ]; then
        cp --recursive --dereference "$1/$part" "$stage/zip/suite"
    fi
done

if [ -f "$1/node.tar.gz" ]; then
    cp "$1/node.tar.gz" "$stage/zip"
fi

python3 -m zipfile --create "$2" "$stage"/zip/*
echo "wrote $2"
