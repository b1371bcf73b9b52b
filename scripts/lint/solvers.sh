#!/bin/bash
# Lints the bundled solvers. They are written as on the sites, so each linter is first told what a
# site supplies, and not to mind an entry that nothing calls or a parameter that a site dictates.
# shellcheck source=scripts/lint/common.sh
. "$(dirname "$0")/common.sh"

SITE=scripts/lint/site
GO_PACKAGES="container/heap container/list maps math math/bits slices sort strconv strings unicode"
C_FLAGS=(-fsyntax-only -Wall -Wextra -Wno-unused-parameter -Werror -include "$SITE/site.h")

lint_c() {
    cc -std=gnu17 "${C_FLAGS[@]}" "$1"
}

lint_cpp() {
    c++ -std=gnu++2b "${C_FLAGS[@]}" "$1"
}

lint_py() {
    flake8 --builtins "$python_names" "$1"
}

lint_js() {
    eslint --config scripts/lint/eslint.config.js "$1"
}

lint_ts() {
    tsc "${TSC_FLAGS[@]}" --moduleDetection force "$SITE/site.d.ts" "$1"
}

lint_java() {
    local class
    class=$(sed -n 's/^public \(final \)\?class \(\w*\).*/\2/p' "$1")
    local copy=$scratch/${class:-Solver}.java
    { printf 'import java.util.%s*; ' '' function. stream. && cat "$1"; } >"$copy"
    javac -Xlint:all -Werror -encoding UTF-8 -sourcepath "$SITE" -d "$scratch" "$copy"
}

lint_rs() {
    cat "$LANGUAGES/rust/driver/supplied.rs" "$SITE/site.rs" >"$scratch/supplied.rs"
    { cat "$1" && echo 'mod supplied; use supplied::*;'; } >"$scratch/solver.rs"
    clippy "$scratch/solver.rs" --cfg=judge_{library,solution} \
        --allow={dead_code,unused_imports,clippy::{boxed_local,new_without_default,ptr_arg}}
}

go_preamble() {
    printf 'package main; '
    for package in $GO_PACKAGES; do
        if grep -q "\b${package#*/}\.[A-Z]" "$1"; then
            printf 'import "%s"; ' "$package"
        fi
    done
}

lint_go() {
    if grep -q '^package ' "$1"; then
        go vet "$1"
    else
        cp "$SITE/site.go" "$scratch"
        { go_preamble "$1" && cat "$1"; } >"$scratch/solver.go"
        go vet "$scratch"/*.go
    fi
}

lint_solver() {
    rm -rf "${scratch:?}"/*
    if ! "lint_${1##*.}" "$1"; then
        echo "$1: error: the findings above are in this solver"
        return 1
    fi
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python_names=$(python3 "$SITE/python_names.py")
# The example class's submissions are left out: they have students' faults on purpose.
for suite in . examples/class; do
    files "$suite/problems" c cpp py js ts java rs go
done | on_each lint_solver
