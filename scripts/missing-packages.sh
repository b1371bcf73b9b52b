#!/bin/sh
# Prints the Debian packages that the build lacks, so that make can name them before a compiler
# fails. $CC and $PKG_CONFIG are the tools to ask.
# usage: missing-packages.sh LIBRARY=PACKAGE...
set -eu

# Both may hold arguments, as "ccache gcc" does, so they are not quoted.
if ! $CC --version >/dev/null 2>&1; then
    echo gcc
elif [ ! -f "$($CC -print-file-name=libc.a)" ]; then
    echo libc6-dev
fi

if ! $PKG_CONFIG --version >/dev/null 2>&1; then
    echo pkg-config
    exit 0
fi
for pair in "$@"; do
    $PKG_CONFIG --exists "${pair%%=*}" || echo "${pair#*=}"
done
