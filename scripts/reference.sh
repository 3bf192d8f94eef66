#!/usr/bin/env bash
# Usage: scripts/reference.sh [PRESET]... [SWEEP OPTION]...
#        scripts/reference.sh --redraw [PRESET]...
# Measures results/reference/PRESET anew, for these presets or for the main ones. Leave the machine
# idle meanwhile. A folder is replaced only after its sweep has passed.
# Set GRIDBENCH_MAPS to a folder of Moving AI maps for the rows on real maps.
#
# Git keeps only each folder's samples.jsonl and run.json. --redraw times nothing, and makes the
# summary, plots and report from those two, for these presets or for all that have a folder.
#
# $GRIDBENCH names another program than build/gridbench.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
offer_help "$@"

reference=$root/results/reference

# redraw [PRESET]...
redraw() {
    local preset
    cd "$reference"
    [[ $# -gt 0 ]] || set -- */
    for preset in "$@"; do
        [[ -f $preset/samples.jsonl ]] || die "results/reference/$preset has no samples to draw."
    done
    cd "$root"
    for preset in "$@"; do
        "$program" plot "results/reference/${preset%/}"
    done
}

if [[ ${1:-} == --redraw ]]; then
    choose_program plot
    redraw "${@:2}"
    exit
fi

presets=()
while [[ $# -gt 0 && $1 != -* ]]; do
    presets+=("$1")
    shift
done
if [[ ${#presets[@]} -eq 0 ]]; then
    presets=(quick headline auto scaling threads density peers puzzles terrain ranks huge)
fi
for preset in "${presets[@]}"; do
    [[ $preset != */* && -f $root/bench/presets/$preset.yaml ]] ||
        die "'$preset' is not a preset; 'gridbench list presets' names them."
done
[[ -d ${GRIDBENCH_MAPS:-.} ]] || die "GRIDBENCH_MAPS is $GRIDBENCH_MAPS, which is not a folder."

choose_program "${presets[@]}" "$@"

# The sweeps run in a folder of their own, on relative paths, so that they record none of yours.
work=$root/build/reference
mkdir -p "$work" "$reference"
if [[ -n ${GRIDBENCH_MAPS:-} ]]; then
    ln -sfn "$(cd "$GRIDBENCH_MAPS" && pwd)" "$work/maps"
    export GRIDBENCH_MAPS=maps
fi

for preset in "${presets[@]}"; do
    cd "$work"
    out=results/$preset
    rm -rf "$out"
    "$program" sweep "$preset" "$@" --out "$out" ||
        die "The sweep failed, so results/reference/$preset is as it was. See $work/$out."
    if grep -lF -e "$root/" -e "${HOME:-$root}/" "$out/run.json" "$out/samples.jsonl" >&2; then
        die "These files in $work hold a path of this machine; give the sweep relative paths."
    fi
    rm -rf "${reference:?}/$preset"
    mkdir "$reference/$preset"
    cp "$out/run.json" "$reference/$preset/"
    # Real maps are other people's work, so not even a thumbnail of one is kept.
    sed -E '/"family":"file"/ s|,"thumbnail":"[0-9/]*"||' "$out/samples.jsonl" \
        >"$reference/$preset/samples.jsonl"
    rm -r "$out"
    redraw "$preset" >/dev/null
    say "results/reference/$preset is new."
done
say "Bring the manual up to date with scripts/doc-pictures.sh and tests/cli/reference_tables.py."
