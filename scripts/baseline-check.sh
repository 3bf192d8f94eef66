#!/usr/bin/env bash
# Usage: scripts/baseline-check.sh [SWEEP OPTION]...
# Shows that the baseline is a fair one: times queue-bfs, which serves many problems, beside a
# breadth-first search written for grid4 alone. Exits 1 if queue-bfs takes over 15% longer in any
# case. Run it on a quiet machine. The options replace those that choose the grids, which are
#
#   --grid random:walls=0.2 --grid open --grid maze --cells 1e5,1e7
#
# $GRIDBENCH names another program than build/gridbench.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
offer_help "$@"

if [[ $# -eq 0 ]]; then
    set -- --grid random:walls=0.2 --grid open --grid maze --cells 1e5,1e7
fi
choose_program "$@"
make_scratch
"$program" sweep --problem grid4 --kernel queue-bfs,standalone-bfs \
    --plugin "$root/scripts/lib/standalone_bfs.c" --out "$scratch/run" "$@" >/dev/null

# A quoted field, such as a file's name, may hold commas.
awk -F, '
    { while (match($0, /"[^"]*"/)) {
          text = substr($0, RSTART + 1, RLENGTH - 2)
          gsub(/,/, " ", text)
          $0 = substr($0, 1, RSTART - 1) text substr($0, RSTART + RLENGTH)
      } }
    NR > 1 {
        name = sprintf("%-5s %-28s %11s", $2, $3, $4 "x" $5)
        if (!seen[name]++) { names[++count] = name }
        median[name, $7] = $12
    }
    END {
        printf "%-5s %-28s %11s  %s\n", "query", "grid", "size", "time of queue-bfs / standalone-bfs"
        for (i = 1; i <= count; i++) {
            ours = median[names[i], "queue-bfs"]
            theirs = median[names[i], "standalone-bfs"]
            if (ours == "" || theirs == "") {
                print names[i] "  not measured"
                failed = 1
            } else {
                printf "%s  %.2f%s\n", names[i], ours / theirs, (ours > 1.15 * theirs ? "  too slow" : "")
                failed = failed || ours > 1.15 * theirs
            }
        }
        exit failed || count == 0
    }' "$scratch/run/summary.csv"
