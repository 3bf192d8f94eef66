#!/usr/bin/env bats
# What release 1.0 gave its users, against today's program and library. The fixtures are described
# in tests/data/release-1.0/README.md.

# shellcheck disable=SC2154  # bats sets stderr

load helpers

RELEASE=$ROOT/tests/data/release-1.0

# derives_the_same GROUP: see released_output.sh.
derives_the_same() {
    needs gnuplot
    "$BATS_TEST_DIRNAME/released_output.sh" "$1" actual
    python3 "$BATS_TEST_DIRNAME/released_compare.py" output "$RELEASE/expected/$1" actual
}

# measures_the_same FOLDER: repeats the command in that folder's run.json, for one round.
measures_the_same() {
    local words
    output=$(cat "$RELEASE/results/$1/run.json")
    read -r -a words < <(json 'j["command"]' | tr -d '"' | sed 's/ --rounds [0-9]*//')
    cp -R "$ROOT/datasets/samples" "$RELEASE/maps.yaml" .
    exits 0 "${words[@]}" --rounds 1
    python3 "$BATS_TEST_DIRNAME/released_compare.py" samples "$RELEASE/results/$1" "$1"
}

# compile_as_released ARGUMENT...: runs the compiler with only that release's headers in reach.
compile_as_released() {
    cc -std=c11 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -O1 -I "$RELEASE/include" "$@"
}

# Sets $library to the shared library of the build tree or installation that is under test.
find_library() {
    local folder
    folder=$(dirname "$GRIDBENCH")
    library=$(find "$folder/kernels" "$folder"/../lib* -name libgridbench.so.1 2>/dev/null | head -n 1)
    if [[ -z $library ]] && grep -qs '^GRIDBENCH_INSTALL:BOOL=OFF' "$folder/CMakeCache.txt"; then
        skip "this build has no shared library"
    fi
    [[ $(uname) == Linux ]] || skip "this test knows only ELF libraries"
    [[ -n $library ]] || fail "there is no libgridbench.so.1 beside $GRIDBENCH"
}

@test "a released folder of threads, instruction sets and kernel options reads the same" {
    derives_the_same threads
}

@test "a released folder of ranks reads the same" {
    derives_the_same ranks
}

@test "a released folder of weak scaling and several sources reads the same" {
    derives_the_same weak
}

@test "a released folder of files, with marked, random and scenario endpoints, reads the same" {
    derives_the_same maps
}

@test "a released folder of a plugin's failed and skipped rows reads the same" {
    derives_the_same failures
}

@test "a released folder that was cut off in mid-line reads the same" {
    derives_the_same unfinished
}

@test "a released --against folder gets the same verdict" {
    derives_the_same against
}

@test "two released folders get the same verdict" {
    derives_the_same gate
}

@test "two released folders overlay the same" {
    derives_the_same overlay
}

@test "released shards merge the same" {
    derives_the_same shards
}

@test "a released sweep of files gives the same keys, queries and answers today" {
    measures_the_same maps
}

@test "a released sweep of weak scaling gives the same keys, queries and answers today" {
    measures_the_same weak
}

@test "a released sweep of threads gives the same keys, queries and answers today" {
    gridbench solve --grid open --size 2x2 --isa avx2 || skip "this CPU lacks AVX2"
    measures_the_same threads
}

@test "a released sweep of ranks gives the same keys, answers and counters today" {
    needs mpirun
    exits 0 gridbench list kernels --json
    [[ $(json '[k["available"] for k in j if k["name"] == "mpi-bfs"]') == "[true]" ]] ||
        skip "mpi-bfs is not built"
    measures_the_same ranks
}

@test "a released shard holds the same cases today" {
    measures_the_same shard-2
}

@test "a released folder is not resumed by another build, and is left as it was" {
    cp -R "$RELEASE/results/unfinished" kept
    # Even the released program is another build once the hash differs.
    sed -E 's/("build": ")[0-9a-f]{4}/\10000/' "$RELEASE/results/unfinished/run.json" >kept/run.json
    cp -R kept unfinished
    exits 2 gridbench sweep --query pair --grid maze --size 11x11,21x21 --kernel queue-bfs,astar \
        --rounds 3 --min-time 0.0005 --out unfinished
    contains "$stderr" different
    diff -r kept unfinished
}

@test "a plugin built against the released headers is listed, checked, timed and drawn" {
    compile_as_released -shared -fPIC "$BATS_TEST_DIRNAME/released_plugin.c" -o old.so
    exits 0 gridbench list kernels --plugin old.so --json
    equals "$(json '[[k[name] for name in ("description", "problems", "queries", "threaded", "exact")]
        for k in j if k["name"] == "released"]')" \
        '[["built against release 1.0", ["grid4", "terrain"], ["pair", "path", "field"], false, true]]'
    exits 0 gridbench check --plugin old.so --kernel released:answer=42 --cases 40
    exits 0 gridbench solve "$ROOT/datasets/samples/maze.txt" --plugin old.so --draw route.png --json
    equals "$(json '[j["kernel"], j["distance"], j["path_cells"], j["verified"]]')" \
        '["released", 48, 49, true]'
    refuses "the option answer must be 42" sweep --plugin old.so --kernel released:answer=1
    exits 0 gridbench sweep --plugin old.so --kernel released --problem terrain --query path \
        --size 9x9,80x80 --rounds 1 --min-time 0 --out run
    exits 0 gridbench compare run --format json
    equals "$(json '[(row["cells"], row["status"]) for row in j["rows"]]')" \
        '[[81, "ok"], [6400, "skipped"]]'
}

@test "a program built against the released headers runs with today's shared library" {
    find_library
    if nm -D "$library" | grep -q '__[at]san_'; then
        skip "this library needs a sanitizer's runtime"
    fi
    compile_as_released "$BATS_TEST_DIRNAME/released_program.c" "$library" -o program
    exits 0 env LD_LIBRARY_PATH="$(dirname "$library")" ./program
    diff "$RELEASE/expected/program.txt" - <<<"$output"
}

@test "the same program compiles against today's headers" {
    cc -std=c11 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -Wall -Werror -fsyntax-only \
        -I "$ROOT/kernels/include" "$BATS_TEST_DIRNAME"/released_{program,plugin}.c
}

@test "every released name is still in the public headers" {
    names_in() {
        cat "$1"/gridbench/*.h | grep -Eow '(gb|GB)_[A-Za-z0-9_]+' | sort -u
    }
    contains "$(names_in "$RELEASE/include")" gb_solver_search
    equals "$(comm -23 <(names_in "$RELEASE/include") <(names_in "$ROOT/kernels/include"))" ""
}

@test "every released symbol is still exported" {
    find_library
    exits 0 nm -D --defined-only "$library"
    equals "$(awk '{ print $3 }' <<<"$output" | grep -Fx -f "$RELEASE/symbols.txt" | LC_ALL=C sort)" \
        "$(cat "$RELEASE/symbols.txt")"
}

@test "every released flag is still in its command's help, with the same value" {
    local command flag shown=
    while read -r command flag; do
        [[ $command == "$shown" ]] || exits 0 gridbench "$command" --help
        shown=$command
        contains "${output//$'\n'/  }" "  $flag  "
    done <"$RELEASE/flags.txt"
}

@test "every released kernel, problem, generator and preset is still listed" {
    local kind names name
    while read -r kind names; do
        exits 0 gridbench list "$kind" --json
        output=$(json '[item["name"] for item in j]')
        for name in $names; do
            contains "$output" "\"$name\""
        done
    done <"$RELEASE/names.txt"
}
