# shellcheck shell=bash
# What prove and try-archive share. Sourcing this makes the folder $scratch, which is removed on exit.

scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch" && rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache
unset JAVA_OPTS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS

# The README's first example, on samples/data/trips.csv.
main_answer='trip,n,jump
100,8,12.5
101,6,1.5
102,1,4.5
103,9,1.5'

# Usage: main_job LAUNCHER FILE
main_job() {
    "$1" read "$2" 'then' drop-na speed 'then' segment trip 'then' diff-chunk speed \
        'then' aggregate 'n = count()' 'jump = max(speed_d1)'
}

# Usage: expect CLAIM STATUS STDOUT STDERR COMMAND...
# Ends the script unless the command ends with that status, and prints exactly that. STDERR is a pattern.
expect() {
    local claim=$1 status=0 out err errors
    errors=$(mktemp "$scratch/stderr.XXXXXX")
    out=$("${@:5}" 2>"$errors") || status=$?
    err=$(<"$errors")
    # shellcheck disable=SC2053
    if [[ $status != "$2" || $out != "$3" || $err != $4 ]]; then
        printf 'FAILED: %s\nstatus: %s\nstdout:\n%s\nstderr:\n%s\n' "$claim" "$status" "$out" "$err" >&2
        exit 1
    fi
    echo "ok: $claim"
}

# Usage: answers CLAIM COMMAND...
answers() {
    expect "$1" 0 "$main_answer" '' "${@:2}"
}

# Usage: succeeds CLAIM COMMAND...
succeeds() {
    expect "$1" 0 '' '' "${@:2}"
}
