#!/bin/bash
# Runs each fuzz target for some seconds. One that finds a fault does not stop the rest.
# usage: fuzz.sh SECONDS TARGET_PROGRAM...
set -euo pipefail
cd "$(dirname "$0")/.."

LONGEST_INPUT=1024
# The largest input that constraints may make takes many seconds under these sanitizers.
HANG_S=60

# Deep traces and a large quarantine slow every allocation. Run a find alone for its full report.
export ASAN_OPTIONS=${ASAN_OPTIONS:-malloc_context_size=2:quarantine_size_mb=16}

# Prints the files whose string literals hold the words that the target's parser looks for.
parsers_of() {
    case $1 in
    json) echo judge/value/json*.c ;;
    signature) echo judge/value/{signature,type}.c ;;
    constraints) echo judge/inputs/parse/{line_lexer,parse_*}.c ;;
    source) echo judge/source/*.c \
        judge/language/*/*_outline.c judge/language/{byte,c/c}_readings.c ;;
    reply) echo judge/language/{c/c_crash,c/c_diagnostics,go/go,java/java,panic,rust/rust}.c ;;
    *) find "judge/$1" -name '*.c' ;;
    esac
}

seconds=$1
shift
status=0
for program in "$@"; do
    name=$(basename "$program" _fuzz)
    mkdir -p "$program.corpus"
    read -ra parsers <<<"$(parsers_of "$name")"
    python3 scripts/fuzz_dictionary.py "${parsers[@]}" | cat - tests/fuzz/edges.dict >"$program.dict"
    if "$program" -max_total_time="$seconds" -max_len="$LONGEST_INPUT" -timeout="$HANG_S" \
        -dict="$program.dict" -entropic_scale_per_exec_time=1 -artifact_prefix="$program." \
        "$program.corpus" "tests/fuzz/seeds/$name" 2>"$program.log"; then
        echo "fuzz: $name: $(tail -n 1 "$program.log")"
    else
        echo "fuzz: $name: found a fault; see $program.log"
        status=1
    fi
done
exit $status
