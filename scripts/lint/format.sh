#!/bin/bash
# Lays out all source, or says which files are not laid out.
# usage: format.sh write|check
# shellcheck source=scripts/lint/common.sh
. "$(dirname "$0")/common.sh"

# Every formatter is used as a filter: gofmt takes a solver with no package line only that way.
formatted() {
    case $1 in
    *.js | *.ts | *.css | *.html)
        prettier --config scripts/lint/prettier.json --stdin-filepath "$1"
        ;;
    *.rs) rustfmt --edition "$RUST_EDITION" ;;
    *.go) gofmt ;;
    *) clang-format --assume-filename "$1" ;;
    esac
}

format_file() {
    local mode=$1 file=$2
    # shellcheck disable=SC2094 # The name only chooses the formatter.
    if ! formatted "$file" <"$file" >"$scratch"; then
        echo "$file: error: it could not be formatted"
        return 1
    elif cmp -s "$scratch" "$file"; then
        return 0
    elif [ "$mode" = write ]; then
        cat "$scratch" >"$file"
    else
        echo "$file: error: not formatted; run: make format"
        return 1
    fi
}

scratch=$(mktemp)
trap 'rm -f "$scratch"' EXIT
{ files . c h cpp hpp java js ts rs go && files "$PAGE" css html; } |
    on_each format_file "${1:?write or check}"
