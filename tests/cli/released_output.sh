#!/usr/bin/env bash
# Usage: tests/cli/released_output.sh GROUP OUT
# Writes into the new folder OUT what the `gridbench` on PATH derives from the results folders of
# release 1.0. tests/data/release-1.0/expected/GROUP is what that release wrote here.
set -euo pipefail

group=$1
mkdir -p "$2"
out=$(cd "$2" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$(dirname "$0")/../data/release-1.0/results/." "$work"
cd "$work"
unset COLUMNS

# keep NAME ARGUMENT...: gridbench's stdout goes to NAME, and its status and stderr to messages.txt.
keep() {
    local name=$1 status=0
    shift
    echo "\$ gridbench $*" >>"$out/messages.txt"
    gridbench "$@" >"$out/$name" 2>>"$out/messages.txt" || status=$?
    echo "exit status $status" >>"$out/messages.txt"
}

# keep_formats STEM ARGUMENT...
keep_formats() {
    local stem=$1 format
    shift
    for format in text md csv json; do
        keep "$stem.${format/text/txt}" "$@" --format "$format"
    done
}

# keep_report FOLDER: report.md, and the names and data of the plots. What gnuplot drew from that
# data depends on its version, and is left out.
keep_report() {
    local file
    cp "$1/report.md" "$out/"
    (cd "$1/plots" && printf '%s\n' * | LC_ALL=C sort) | while read -r file; do
        echo "== $file"
        [[ $file != *.dat ]] || cat "$1/plots/$file"
    done >"$out/plots.txt"
}

case $group in
gate)
    keep_formats gate compare before after
    keep allow-missing.txt compare before after --allow-missing --threshold 10%
    keep baseline.csv compare before after --baseline queue-bfs --format csv
    keep reversed.txt compare after before
    keep too-few-rounds.txt compare weak weak
    keep nothing-in-common.txt compare before maps
    ;;
against)
    keep_formats sides compare against --sides
    keep ranking.txt compare against
    keep plot.txt plot against
    cp against/{summary.csv,benchmark.json} "$out/"
    keep_report against
    ;;
shards)
    keep half.txt merge shard-2 --out half
    keep whole.txt merge shard-1 shard-2 shard-1 --out whole
    keep other-sweep.txt merge shard-1 weak --out mixed
    keep ranking.txt compare whole
    cp whole/{run.json,summary.csv} "$out/"
    keep_report whole
    ;;
overlay)
    keep plot.txt plot before after --kernel right,queue-bfs --out both
    keep_report both
    ;;
*)
    keep ranking.txt compare "$group"
    keep ranking.md compare "$group" --format md
    keep ranking.json compare "$group" --format json
    keep plot.txt plot "$group"
    cp "$group/summary.csv" "$out/"
    gridbench compare "$group" --format csv 2>/dev/null >ranking.csv || true
    cmp ranking.csv "$group/summary.csv"
    [[ $group == threads ]] || cp "$group/benchmark.json" "$out/"
    keep_report "$group"
    ;;
esac
find "$out" -empty -type f -delete
