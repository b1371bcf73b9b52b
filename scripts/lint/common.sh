# What the lint scripts share. They run from the project's root.
# shellcheck shell=bash disable=SC2034

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

BUILD=${BUILD:-build}
LANGUAGES=judge/language
PAGE=judge/report/html/page
RUST_EDITION=2021
TSC_FLAGS=(--noEmit --strict --skipLibCheck --target es2023 --lib es2023 --module nodenext
    --typeRoots scripts/lint/node_modules/@types --types node)

for data in /usr/local/share/judge "$HOME/.local/share/judge" "${JUDGE_DATA:-}"; do
    for folder in "$data"/toolchains/*/bin; do
        PATH=$folder:$PATH
    done
done
PATH=$PWD/scripts/lint/node_modules/.bin:$PATH

# Prints the files below the folder $1 that have one of the extensions that follow.
files() {
    local folder=$1
    shift
    local IFS='|'
    find "$folder" \( -name node_modules -o -path ./build -o -name .git \) -prune -o \
        -type f -regextype posix-extended -regex ".*\.($*)" -printf '%p\n' | sed 's,^\./,,' | sort
}

# Runs the command on all the files that standard input names, if it names any.
on_all() {
    xargs --no-run-if-empty --delimiter '\n' "$@"
}

# Runs the command on each of the files in turn, and fails at the end if it failed on any.
on_each() {
    local file status=0
    while read -r file; do
        "$@" "$file" </dev/null || status=1
    done
    return $status
}

# Lints the Rust crate whose root is $1, with any flags that follow.
clippy() {
    local root=$1
    shift
    clippy-driver --edition "$RUST_EDITION" --crate-type lib --emit metadata \
        --out-dir "$BUILD/lint" --deny warnings "$@" "$root"
}
