#!/usr/bin/env bash
# Measures how often the regression gate raises a false alarm, and how often it catches a real slow-down.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
gridbench=${GRIDBENCH:-$root/build/gridbench}

usage() {
    cat <<'END'
Usage: scripts/gate-experiment.sh [--runs N] [--judge] DIR

Runs one 12-row sweep N + 1 times (N is 20 by default) and compares each run with the one before.
Between them it runs the sweep with its plugin slowed by 30%. At most 1 in 20 of the first
comparisons may fail the gate, and at least 19 in 20 of the second must; else the exit status is 1.

The runs are kept in DIR, and an interrupted experiment resumes. --judge only judges them again.
$GRIDBENCH names the program, which is build/gridbench by default.
END
}

refuse() {
    echo "gate-experiment.sh: $1" >&2
    exit 2
}

# sweep NAME SLOWDOWN
sweep() {
    echo "timing $1" >&2
    "$gridbench" sweep --problem grid4 --query pair --grid random:walls=0.2 --grid maze \
        --cells 1e5,2e5 --kernel queue-bfs,bidirectional,subject \
        --plugin "$root/scripts/gate-subject.c" --plugin-flags "-DSLOWDOWN=$2" \
        --out "$folder/$1" >"$folder/$1.log" 2>&1 ||
        refuse "the sweep failed; see $folder/$1.log"
}

# Plain and slowed runs alternate, so that the machine's drift affects both alike.
time_runs() {
    mkdir -p "$folder"
    sweep plain-0 0
    for ((run = 1; run <= runs; run++)); do
        sweep "slowed-$run" 0.3
        sweep "plain-$run" 0
    done
}

# compare OLD NEW: keeps the rows in NEW.csv, and returns the gate's exit status.
compare() {
    local status=0
    "$gridbench" compare "$folder/$1" "$folder/$2" --format csv >"$folder/$2.csv" \
        2>"$folder/$2.verdict" || status=$?
    [[ -s $folder/$2.csv ]] || refuse "cannot compare $1 with $2: $(cat "$folder/$2.verdict")"
    return "$status"
}

# spread TITLE FIGURE FILE...: the typical and the largest change, in the rows of the comparisons.
spread() {
    local title=$1 figure=$2
    shift 2
    cat "$@" | awk -F, -v title="$title" -v figure="$figure" '
        $1 == "change" { for (i = 1; i <= NF; i++) column[$i] = i; next }
        {
            net = log($column["ratio"])
            drift = log($column["drift"])
            change = figure == "net" ? net : figure == "drift" ? drift : net + drift
            squares += change * change
            if (change * change > largest * largest) largest = change
            count++
        }
        END {
            printf "  %-34s %4.1f%% (root mean square), at most %+.1f%%\n", title,
                100 * (exp(sqrt(squares / count)) - 1), 100 * (exp(largest) - 1)
        }'
}

judge_runs() {
    local false_alarms=0 caught=0 comparisons=()
    for ((run = 1; run <= runs; run++)); do
        comparisons+=("$folder/plain-$run.csv")
        if ! compare "plain-$((run - 1))" "plain-$run"; then
            false_alarms=$((false_alarms + 1))
            echo "false alarm: plain-$((run - 1)) against plain-$run: $(tail -n 1 "$folder/plain-$run.verdict")"
        fi
        if ! compare "plain-$((run - 1))" "slowed-$run" &&
            grep -q '^slower,.*,subject,' "$folder/slowed-$run.csv"; then
            caught=$((caught + 1))
        else
            echo "not caught: plain-$((run - 1)) against slowed-$run"
        fi
    done
    local allowed=$((runs / 20))
    echo "The same sweep failed the gate $false_alarms of $runs times (at most $allowed allowed)."
    echo "A plugin slowed by 30% was caught $caught of $runs times (at least $((runs - allowed)) needed)."
    echo "Change from one run of the same sweep to the next:"
    spread "the yardstick" drift "${comparisons[@]}"
    spread "the kernels" raw "${comparisons[@]}"
    spread "the kernels, net of the yardstick" net "${comparisons[@]}"
    ((false_alarms <= allowed && caught >= runs - allowed))
}

runs=20
timing=true
folder=
while (($# > 0)); do
    case $1 in
    -h | --help) usage && exit 0 ;;
    --judge) timing=false ;;
    --runs=*) runs=${1#*=} ;;
    --runs) runs=${2:-} && shift ;;
    -*) refuse "unknown option $1; see --help" ;;
    *)
        [[ -z $folder ]] || refuse "give only one folder"
        folder=$1
        ;;
    esac
    shift || true
done
[[ $runs =~ ^[1-9][0-9]{0,3}$ ]] || refuse "--runs needs a number from 1 to 9999, not '$runs'"
[[ -n $folder ]] || refuse "name a folder for the runs, such as results/gate"
[[ -x $gridbench ]] || refuse "$gridbench is not built; scripts/run.sh --help builds it"

export LC_ALL=C
if $timing; then
    time_runs
fi
judge_runs
