#!/bin/bash
# Runs each fuzz target for some seconds. One that finds a fault does not stop the rest.
# usage: fuzz.sh SECONDS TARGET_PROGRAM...
set -euo pipefail
cd "$(dirname "$0")/.."

LONGEST_INPUT=4096
# The largest input that constraints may make takes many seconds under these sanitizers.
HANG_S=60

# Prints the folders whose files start the target off.
seeds_of() {
    case $1 in
    json) echo testcases ;;
    source) echo problems ;;
    *) echo "tests/fuzz/seeds/$1" ;;
    esac
}

seconds=$1
shift
status=0
for program in "$@"; do
    name=$(basename "$program" _fuzz)
    mkdir -p "$program.corpus"
    if "$program" -max_total_time="$seconds" -max_len="$LONGEST_INPUT" -timeout="$HANG_S" \
        -artifact_prefix="$program." "$program.corpus" "$(seeds_of "$name")" 2>"$program.log"; then
        echo "fuzz: $name: $(tail -n 1 "$program.log")"
    else
        echo "fuzz: $name: found a fault; see $program.log"
        status=1
    fi
done
exit $status
