#!/bin/bash
# Runs the named checks, or all of them, side by side, and prints what each found in turn. A check
# that fails does not stop the rest.
# usage: lint.sh [CHECK...]
# shellcheck source=scripts/lint/common.sh
. "$(dirname "$0")/common.sh"

CHECKS=(format layers warnings tidy shell flake8 mypy eslint tsc c java rust go solvers)

# Prints the drivers' files that have one of the given extensions.
driver_files() {
    files "$LANGUAGES" "$@" | sed '\,/driver/,!d'
}

check_format() {
    scripts/lint/format.sh check
}

check_layers() {
    python3 scripts/lint/layers.py
}

# This compiles every file again, since an earlier build may have let a warning pass. What it leaves
# is the ordinary build, so tests that follow the lint need no build of their own.
check_warnings() {
    make --always-make --keep-going programs BUILD="$BUILD" CFLAGS='-O2 -g -Werror'
}

check_tidy() {
    # The launcher includes a file that the build generates.
    make "$BUILD/lint/compile_flags.txt" "$BUILD/lint/objects/launcher/filter.inc" \
        BUILD="$BUILD/lint"
    { echo runner.c && files judge c && files tests c; } | grep -v /driver/ |
        on_all --max-args 1 --max-procs "$(nproc)" \
            clang-tidy --quiet -p "$BUILD/lint" 2>&1 | sed '/ generated\.$/d'
}

check_shell() {
    { files . sh bash && echo .ci/run && echo examples/gradescope/run_autograder; } |
        on_all shellcheck --external-sources
}

check_flake8() {
    files . py | grep -v '^problems/' | on_all flake8
}

check_mypy() {
    { files scripts py && files judge/import py && files tests/bench py; } |
        on_all mypy --strict --cache-dir "$BUILD/lint/mypy"
    driver_files py | on_all mypy --strict --cache-dir "$BUILD/lint/mypy"
}

check_eslint() {
    { driver_files js && files "$PAGE" js && files scripts js; } |
        on_all eslint --config scripts/lint/eslint.config.js
}

check_tsc() {
    driver_files js ts | on_all tsc "${TSC_FLAGS[@]}" --allowJs --checkJs
    files "$PAGE" js |
        on_all tsc "${TSC_FLAGS[@]}" --allowJs --checkJs --lib es2023,dom,dom.iterable
}

check_c() {
    local flags=(-fsyntax-only -Wall -Wextra -Wshadow -Werror -D_GNU_SOURCE -DJUDGE_DEBUG=0
        -I "$LANGUAGES/c/driver")
    driver_files c | on_all cc -std=gnu17 "${flags[@]}"
    driver_files cpp | on_all c++ -std=gnu++2b "${flags[@]}"
}

check_java() {
    driver_files java | on_all javac -Xlint:all -Werror -encoding UTF-8 -d "$BUILD/lint/classes"
}

check_rust() {
    clippy "$LANGUAGES/rust/driver/driver.rs"
}

check_go() {
    (cd "$LANGUAGES/go/driver" && go vet .)
}

check_solvers() {
    scripts/lint/solvers.sh
}

require_all_tools() {
    for tool in clang-format clang-tidy shellcheck flake8 mypy prettier eslint tsc javac rustfmt \
        clippy-driver go; do
        if ! command -v "$tool" >/dev/null; then
            echo "lint: $tool is missing; run: scripts/setup.sh --lint" >&2
            exit 2
        fi
    done
}

if [ $# = 0 ]; then
    require_all_tools
    set -- "${CHECKS[@]}"
fi
for check in "$@"; do
    if [[ " ${CHECKS[*]} " != *" $check "* ]]; then
        echo "lint: there is no check called $check; the checks are: ${CHECKS[*]}" >&2
        exit 2
    fi
done

mkdir -p "$BUILD/lint"
declare -A pids
for check in "$@"; do
    # A background command would ignore Ctrl-C, were it not for the trap.
    (
        trap - INT
        "check_$check"
    ) >"$BUILD/lint/$check.log" 2>&1 &
    pids[$check]=$!
done

failed=()
for check in "$@"; do
    echo "lint: $check"
    wait "${pids[$check]}" || failed+=("$check")
    cat "$BUILD/lint/$check.log"
done

if [ ${#failed[@]} -gt 0 ]; then
    echo "lint: failed: ${failed[*]}" >&2
    exit 1
fi
echo "lint: clean"
