#!/bin/bash
# Lays out all source, or says which files are not laid out.
# usage: format.sh write|check
# shellcheck source=scripts/lint/common.sh
. "$(dirname "$0")/common.sh"

# These two are used as filters, because gofmt accepts a solver with no package line only that way.
formatted() {
    case $1 in
    *.rs) rustfmt --edition "$RUST_EDITION" ;;
    *.go) gofmt ;;
    esac
}

format_file() {
    local file=$1
    # shellcheck disable=SC2094 # The name only chooses the formatter.
    if ! formatted "$file" <"$file" >"$scratch"; then
        echo "$file: error: it could not be formatted"
        return 1
    elif cmp -s "$scratch" "$file"; then
        return 0
    elif [ "$mode" = write ]; then
        cat "$scratch" >"$file"
    else
        echo "$file: error: it is not formatted"
        return 1
    fi
}

mode=${1:?write or check}
if [ "$mode" = write ]; then
    clang_flags=(-i) prettier_flags=(--write)
else
    clang_flags=(--dry-run --Werror) prettier_flags=(--check)
fi
scratch=$(mktemp)
trap 'rm -f "$scratch"' EXIT

status=0
files . c h cpp hpp java | on_all clang-format "${clang_flags[@]}" || status=1
{ files . js ts && files "$PAGE" css html; } |
    on_all prettier --config scripts/lint/prettier.json --log-level warn "${prettier_flags[@]}" ||
    status=1
files . rs go | on_each format_file || status=1
if [ $status != 0 ]; then
    [ "$mode" = write ] || echo "to lay these files out, run: make format"
    exit 1
fi
