#!/usr/bin/env bats
# The scripts. Those that set a machine up run on a copy whose apt and CMake are stand-ins.

# shellcheck disable=SC2154  # bats sets stderr

load helpers

# stand_in NAME BODY: a command that logs how it was called.
stand_in() {
    printf '#!/bin/sh\necho "%s $*" >>"%s/calls"\n%s\n' "$1" "$PWD" "${2:-}" >"bin/$1"
    chmod +x "bin/$1"
}

# A system with the basic tools, a built program, and no package manager.
make_system() {
    mkdir -p bin copy/bench copy/build
    cp -R "$ROOT/scripts" copy/
    cp -R "$ROOT/bench/presets" copy/bench/
    local tool
    for tool in bash env dirname getconf awk sed sort tr; do
        ln -s "$(command -v "$tool")" bin/
    done
    stand_in id 'echo 1000'
    stand_in cmake
    stand_in gridbench 'pwd'
    mv bin/gridbench copy/build/
}

# add_apt PATTERN: apt and sudo, with every package installed but those that match.
add_apt() {
    stand_in apt-get
    stand_in sudo '"$@"'
    stand_in dpkg-query "case \"\$4\" in $1) exit 1 ;; *) echo installed ;; esac"
}

run_script() {
    local expected=$1
    shift
    exits "$expected" env PATH="$PWD/bin" copy/scripts/run.sh "$@"
}

@test "run.sh sweeps quick where it is called, and installs nothing that is there" {
    make_system
    add_apt nothing
    run_script 0
    equals "$output" "$PWD"
    equals "$(tail -n 1 calls)" "gridbench sweep quick"
    lacks "$(cat calls)" apt-get
}

@test "run.sh says what it installs and why, and uses sudo" {
    make_system
    add_apt 'libpopt-dev | libigraph-dev'
    run_script 0 list kernels
    contains "$stderr" "parses the command line"
    grep -q '^sudo .* apt-get .* install .* libpopt-dev$' calls
    lacks "$stderr" libigraph-dev
}

@test "run.sh installs the peers that a flag, a preset or a file asks for" {
    make_system
    add_apt 'libboost-graph-dev | libigraph-dev | libgraphblas-dev'
    run_script 0 sweep --kernel=queue-bfs,igraph-bfs
    grep -q '^apt-get .*recommends libigraph-dev$' calls
    run_script 0 sweep peers
    grep -q '^apt-get .*recommends libboost-graph-dev libigraph-dev libgraphblas-dev$' calls
    printf '# not igraph-bfs\nkernel: [boost-bfs]\n' >"my sweep.yaml"
    run_script 0 sweep "my sweep.yaml"
    grep -q '^apt-get .*recommends libboost-graph-dev$' calls
}

@test "without apt, run.sh lists the packages and stops" {
    make_system
    rm copy/build/gridbench
    stand_in cmake 'exit 1'
    run_script 2
    contains "$stderr" "sudo dnf install gcc "
    contains "$stderr" google-benchmark-devel
    stand_in brew
    run_script 2
    contains "$stderr" "brew install libomp "
}

@test ".ci/run gives the tests the real maps beside the checkout, if they are there" {
    make_system
    cp -R "$ROOT/.ci" copy/
    # shellcheck disable=SC2016  # the stand-in expands it
    stand_in ctest 'echo "maps=$GRIDBENCH_TEST_DATA"'
    local ci=(env -u GRIDBENCH_TEST_DATA PATH="$PWD/bin")
    exits 0 "${ci[@]}" copy/.ci/run gcc
    equals "$output" "maps="
    mkdir -p shared/data
    exits 0 "${ci[@]}" copy/.ci/run gcc
    equals "$output" "maps=$PWD/shared/data"
    exits 0 "${ci[@]}" GRIDBENCH_TEST_DATA=/mine copy/.ci/run gcc
    equals "$output" "maps=/mine"
}

@test "end-to-end.sh times solve beside another command, whatever the file is called" {
    needs hyperfine
    local name="it's \$(a) \`map\`.txt"
    printf 'S.\n.G\n' >"$name"
    exits 0 "$ROOT/scripts/end-to-end.sh" "$name" --kernel queue-bfs --beside true --runs 2 \
        --json times.json
    output=$(cat times.json)
    equals "$(json '[(r["command"], r["exit_codes"]) for r in j["results"]]')" \
        '[["gridbench solve", [0, 0]], ["true", [0, 0]]]'
}

@test "end-to-end.sh times nothing that solve refuses" {
    needs hyperfine
    printf '..\n.\n' >ragged.txt
    exits 2 "$ROOT/scripts/end-to-end.sh" ragged.txt
    equals "$output" ""
}

@test "reference.sh replaces a folder only with a sweep that passed, and records no local path" {
    needs gnuplot
    mkdir -p copy/bench copy/results/reference/quick
    cp -R "$ROOT/scripts" copy/
    cp -R "$ROOT/bench/presets" copy/bench/
    touch copy/results/reference/quick/old
    local small=(quick --problem grid4 --query pair --kernel queue-bfs --cells "100,400" --rounds 1)
    exits 2 copy/scripts/reference.sh quikc
    contains "$stderr" "not a preset"
    exits 2 copy/scripts/reference.sh "${small[@]}" --grid mace
    contains "$stderr" "is as it was"
    [[ -f copy/results/reference/quick/old ]]
    exits 0 copy/scripts/reference.sh "${small[@]}" --grid maze --endpoints corners
    equals "$(cd copy/results/reference/quick && echo *)" \
        "plots report.html report.md run.json samples.jsonl summary.csv"
    exits 1 grep -rF -e "$PWD" -e "$ROOT/" copy/results
    exits 0 grep -q thumbnail copy/results/reference/quick/samples.jsonl

    mkdir maps
    cp "$ROOT/datasets/samples/courtyard.map" maps/
    GRIDBENCH_MAPS=maps exits 0 copy/scripts/reference.sh "${small[@]}" --grid maps/courtyard.map
    exits 1 grep -q thumbnail copy/results/reference/quick/samples.jsonl
}
