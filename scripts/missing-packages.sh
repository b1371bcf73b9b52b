#!/bin/sh
# Prints the Debian packages that the build lacks, so that make can name them before a compiler
# fails. $CC and $PKG_CONFIG are the tools to ask. A library that pkg-config does not know is
# given by its file, as in libcsv.so.
# usage: missing-packages.sh LIBRARY=PACKAGE...
set -eu

can_link=false
# Both may hold arguments, as "ccache gcc" does, so they are not quoted.
if ! $CC --version >/dev/null 2>&1; then
    echo gcc
elif [ ! -f "$($CC -print-file-name=libc.a)" ]; then
    echo libc6-dev
else
    can_link=true
fi

if ! $PKG_CONFIG --version >/dev/null 2>&1; then
    echo pkg-config
    exit 0
fi
for pair in "$@"; do
    library=${pair%%=*}
    case $library in
    *.so) ! $can_link || [ -f "$($CC -print-file-name="$library")" ] ;;
    *) $PKG_CONFIG --exists "$library" ;;
    esac || echo "${pair#*=}"
done
