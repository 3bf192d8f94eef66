#!/usr/bin/env bats
# `gridbench check`: the faults that it must catch, and scenarios.
# shellcheck disable=SC2154  # bats sets stderr

load helpers

# caught PART SED-SCRIPT [FLAG]...: with this edit the example fails, with PART in the report, and
# the command that is printed fails too. Leaves the report in $report.
caught() {
    edited_kernel mine.c "$2"
    cc -O1 -shared -fPIC -include unistd.h -I "$ROOT/kernels/include" mine.c -o 'my kernel.so'
    exits 1 gridbench check --plugin 'my kernel.so' "${@:3}"
    report=$output
    contains "$report" "$1"
    exits 1 bash -c "$(grep '^  gridbench check' <<<"$report")"
    equals "${output%%$'\n'*}" "${report%%$'\n'*}"
}

# at_start CODE: an edit that runs this code at the start of each search.
at_start() {
    echo "s/^    result->reached = 0;/& $1/"
}

shrunk_cells() {
    sed -n 's/^Shrunk to.*(\([0-9]*\) cell.*/\1/p' <<<"$report"
}

@test "a broken copy of the example is caught, shrunk and drawn, and its commands reproduce it" {
    caught $'  .\n  S\n' '/row - 1, col, next/d'
    contains "$report" 'expected'
    contains "$report" 'actual'
    equals "$(shrunk_cells)" 2
    exits 1 bash -c "$(grep '^  echo' <<<"$report")"
    contains "$stderr" 'wrong answer'
}

@test "a fault that needs walls is shrunk to at most 30 cells" {
    caught 'Shrunk to' 's/^\( *\)visit(work, distances, result, row, col - 1, next);/if (next < 9) &/'
    [[ $(shrunk_cells) -le 30 ]]
    caught 'Shrunk to' 's/gb_grid_is_open(/gb_grid_contains(/'
    equals "$(shrunk_cells)" 1
}

@test "state that is left from an earlier search is caught" {
    caught $'passes\nsearch 2' 's/^    memset(distances/    if (!is_pair) &/
        s/^    \*state = work;/& memset(distances, -1, 4 * gb_grid_cells(setup->grid));/'
}

@test "output that is not written is caught" {
    caught '(unwritten?)' 's/^    result->distance = .*/if (is_pair \&\& distances[target] >= 0) &/'
}

@test "a fault at the end of a word is caught" {
    caught 'on 1x65 (65 cells)' 's/^\( *\)visit(.*col + 1, next);/if (col != 63) &/'
}

@test "a fault on one thread count is caught" {
    caught ', 3 threads,' 's/^    \.exact = true,/& .threaded = true,/
        s/^    \*state = work;/& if (setup->threads == 3) return GB_WRONG;/'
}

@test "a kernel that writes to the grid, crashes, exits or hangs is caught" {
    caught 'it wrote to the grid' "$(at_start 'work->grid->walls[0] ^= 1;')"
    caught 'killed by SIGABRT' "$(at_start 'if (cols > 6) abort();')"
    equals "$(shrunk_cells)" 7
    caught 'exited with status' "$(at_start 'exit(0);')"
    caught 'no answer within 0.2 s' "$(at_start 'pause();')" --timeout 0.2
}

@test "an interrupted check exits with 130 and cleans up, even if it is signalled repeatedly" {
    edited_kernel mine.c "$(at_start 'const int parent = getppid(); for (;;) kill(parent, SIGINT), usleep(100);')"
    exits 130 gridbench check --plugin mine.c --plugin-flags '-include unistd.h -include signal.h'
    equals "$(ls -A "$TMPDIR")" ''
}

@test "the flags narrow the cases" {
    exits 0 gridbench check --kernel omp-bfs,jps --problem grid8,lock --query field --threads 2 \
        --isa scalar --cases 10 --seed 5
    contains "$output" '40 searches in 10 cases of 2 problems; scalar; threads 2'
    contains "$output" 'jps              skipped'
    refuses 'nothing was checked' check --kernel jps --problem lock
    refuses 'name one with --grid' check --pairs 5
    refuses "did you mean 'astar'" check --kernel a-star
}

write_scenario() {
    printf 'type octile\nheight 2\nwidth 4\nmap\n....\n...@\n' >small.map
    printf 'version 1\n' >small.map.scen
    printf '0\tmaps/small.map\t4\t2\t%s\t%s\t%s\t%s\t%s\n' "$@" >>small.map.scen
}

@test "a scenario's queries agree, disagree, or cannot be run, and all are counted" {
    write_scenario 0 0 3 0 3 0 0 1 1 1.41 0 0 2 0 2.5 3 1 0 0 3.41 0 3 0 0 3
    exits 0 gridbench check --grid small.map --kernel jps,astar
    contains "$output" 'jps              ok       2 agree, 1 disagree, 1 have a blocked endpoint, 1 are off'
    contains "$output" 'line 4: the file has 2.5, and the verified length is 2.00000000'
    contains "$stderr" 'check that x is the column'
    exits 0 gridbench check --grid . --kernel jps --pairs 1
    contains "$output" '1 of its 5 queries'
    exits 0 gridbench check --grid small.map --kernel jps --endpoints random
    contains "$output" 'octile, between random endpoints'
    exits 0 gridbench check --grid small.map --kernel queue-bfs
    contains "$output" 'grid4, between random endpoints'
}

@test "a kernel that disagrees with both the scenario and the verifier is blamed" {
    write_scenario 0 0 1 1 1.41
    edited_kernel mine.c 's/GB_BIT(GB_GRID4)/GB_BIT(GB_OCTILE)/'
    exits 1 gridbench check --grid small.map --plugin mine.c
    contains "$output" 'FAILED   on line 2 of small.map.scen'
    exits 1 bash -c "$(grep '^  gridbench solve' <<<"$output")"
    contains "$stderr" 'wrong answer'
}

@test "real scenarios give their known counts" {
    needs_data
    cd "$GRIDBENCH_TEST_DATA/movingai"
    exits 0 gridbench check --grid arena.map
    equals "$(grep ' agree' <<<"$output" | cut -c 18- | sort -u)" \
        'ok       160 agree, 0 disagree, 0 have a blocked endpoint'
    exits 0 gridbench check --kernel jps --grid brc000d.map --grid battleground.map --pairs 300
    contains "$output" '300 agree, 0 disagree, 0 have a blocked endpoint'
    contains "$output" '15 have a blocked endpoint'
    contains "$output" "that is the file's doing"
}

@test "a shell's pattern names several grids, and no flag is ignored in silence" {
    write_scenario 0 0 3 0 3
    echo '.#.' >plain.txt
    exits 0 gridbench check --kernel astar --cases 2 --pairs 1 --grid ./*.txt ./*.map
    contains "$output" '2 passed, 0 failed'
    contains "$stderr" '--pairs has no effect on ./plain.txt'
    contains "$stderr" '--cases has no effect on ./small.map'
    exits 0 gridbench check --kernel astar plain.txt
    contains "$output" 'in 36 cases'
    refuses 'put --plugin before it' check mine.c
    refuses "'maze' is a generator" check --grid maze
    refuses "there is no file 'corners'" check --grid small.map --endpoints corners
    refuses 'none is being checked' check --grid small.map --endpoints small.map.scen --problem grid4
    refuses 'has no query that can be run' check --grid plain.txt --endpoints small.map.scen
    refuses 'at most' check --threads "$(seq -s, 40)"
}

@test "a failure on a file is reproduced with the flags that read it" {
    printf '111\n101\n' >mask.txt
    caught '--grid mask.txt --walls 0' '/row - 1, col, next/d' --grid mask.txt --walls 0
}

@test "a failure is drawn in its problem's own terms, with a command that solve accepts" {
    local problem part
    edited_kernel mine.c "s/GB_BIT(GB_GRID4)/GB_BIT(PROBLEM)/
        $(at_start 'result->distance = 7; result->site = (gb_cell){0, 0}; return GB_OK;')"
    while read -r problem part; do
        cc -shared -fPIC "-DPROBLEM=GB_${problem^^}" -I "$ROOT/kernels/include" mine.c -o mine.so
        exits 1 gridbench check --plugin mine.so --query pair
        contains "$output" "$part"
        exits 1 bash -c "$(grep '^  echo' <<<"$output")"
        contains "$stderr" 'wrong answer'
    done <<END
lock dead ends:
terrain terrain pair, scalar, 1 thread, on 1x1
buildings distance 7 at the site 0,0
END
}

@test "a failure that needs the cases before it is not shrunk, and is said to be so" {
    caught 'The case passes in a new process' \
        "$(at_start 'static int calls; if (++calls == 30) return GB_WRONG;')" --query pair
    contains "$report" '--query pair --seed 1 --cases 8'
}

@test "a kernel may decline a case, but not overstate what it ran on or run out of memory" {
    caught 'more than it was given' "$(at_start 'result->threads = 2;')"
    caught 'out-of-memory on case 1' "$(at_start 'return gb_out_of_memory(error);')"
    edited_kernel mine.c 's/= INT32_MAX/= 100/'
    exits 0 gridbench check --plugin mine.c --cases 50
    contains "$output" 'it declined'
    gridbench gen open --size 20x20 -o large.txt
    refuses 'nothing was checked' check --plugin mine.c --grid large.txt
    contains "$output" skipped
}

@test "standard input serves one problem, and is refused for several" {
    exits 0 gridbench check --grid - --kernel bitwave --problem grid8 <<<'[[0,0],[1,0]]'
    refuses 'only once' check --grid - --problem grid4,grid8 <<<'[[0,0],[1,0]]'
}

# corridor N: corridor.map with a scenario of N queries, to the columns 1 to N, and slow.so.
corridor() {
    gridbench gen open --size "1x$(($1 + 1))" -o corridor.map
    seq "$1" | awk 'BEGIN { print "version 1" } { print 0, "corridor.map", 1, 1, 0, 0, $1, 0, $1 }' \
        >corridor.map.scen
    cc -O1 -shared -fPIC -I "$ROOT/kernels/include" "$ROOT/tests/plugins/octile_kernel.c" -o slow.so
}

slow=(check --plugin slow.so --grid corridor.map --kernel)

@test "beside a scenario a fault in one combination is caught, and its command reproduces it" {
    corridor 5
    local options flags report
    while read -r options flags; do
        exits 1 gridbench "${slow[@]}" "slow:error=9999999:$options"
        report=$output
        contains "$report" "$flags"
        exits 1 bash -c "$(grep '^  gridbench solve' <<<"$report")"
        contains "$report" "${stderr##*small case): }"
    done <<END
query=1 --query path
query=2 --query field
threads=3 --threads 3 --from 0,0 --to 0,1
isa=1:threads=8:query=1:column=4 --query path --isa scalar --threads 8 --from 0,0 --to 0,4
END
    exits 0 gridbench "${slow[@]}" slow:error=9999999:threads=3 --threads 1,2
    contains "$output" 'slow:error=9999999:threads=3 ok       5 agree, 0 disagree, 0 have a blocked endpoint'
}

@test "listed combinations get every query of a scenario, and the others share them" {
    corridor 200
    exits 0 gridbench "${slow[@]}" slow:log=1 --query pair,path --threads 1,2 --isa scalar
    equals "$(grep -c ^search <<<"$stderr") $(grep ^search <<<"$stderr" | sort -u | wc -l)" '800 800'
    contains "$output" '200 agree, 0 disagree'
    exits 0 gridbench "${slow[@]}" slow:log=1 --isa scalar
    contains "$output" '200 agree, 0 disagree'
    equals "$(awk '/^search/ { print $3 }' <<<"$stderr" | sort -u | wc -l)" 200
    equals "$(awk '/^search/ { n[$2]++ } END { for (c in n) good += n[c] >= 32 && n[c] < 64; print good }' \
        <<<"$stderr")" 12
}

@test "an error within a published length's rounding is caught once any answer contradicts it" {
    corridor 3
    exits 1 gridbench "${slow[@]}" slow:error=1:threads=1 --query pair --threads 1,2
    contains "$output" '--threads 1 --from'
}

@test "beside a scenario a kernel that declines is skipped, with its reason" {
    corridor 200
    local options
    for options in prepare=2 prepare=4 search=2 search=4; do
        refuses 'nothing was checked' "${slow[@]}" "slow:$options"
        contains "$output" "skipped  ${options%=*} says no"
        lacks "$output" passed
    done
    exits 0 gridbench "${slow[@]}" slow:search=2:column=7 --query pair --threads 1 --isa scalar
    contains "$output" '199 agree, 0 disagree, 0 have a blocked endpoint; it declined 1 search: search says no'
    exits 0 gridbench "${slow[@]}" slow:prepare=2:query=1 # the others take over its queries
    contains "$output" '200 agree'
    contains "$output" 'searches: prepare says no'
    corridor 1000
    exits 0 gridbench "${slow[@]}" slow,jps
    contains "$output" 'skipped  slow indexes at most 1000 cells'
    contains "$output" '1 passed, 0 failed'
}

@test "beside a scenario invalid options are the user's fault, and a search's error the kernel's" {
    corridor 3
    refuses 'slow: prepare says no' "${slow[@]}" slow:prepare=1
    exits 1 gridbench "${slow[@]}" slow:search=1:column=2
    contains "$output" 'FAILED   on line 3 of corridor.map.scen: search says no'
}

@test "a failure between random endpoints is reproduced without the scenario" {
    write_scenario 0 0 3 0 3
    caught '--endpoints random' 's/GB_BIT(GB_GRID4)/GB_BIT(GB_OCTILE)/' \
        --grid small.map --endpoints random --query pair
}

@test "a case that is declined in a search is skipped too, and any other error is wrong" {
    edited_kernel mine.c "$(at_start 'if (cols > MOST) return GB_FAIL(error, GB_TOO_LARGE, "too wide");')"
    exits 0 gridbench check --plugin mine.c --plugin-flags -DMOST=9 --cases 50
    contains "$output" 'it declined'
    refuses 'nothing was checked' check --plugin mine.c --plugin-flags -DMOST=0 --cases 50
    equals "$output" 'my-kernel        skipped  too wide'
    caught 'FAILED   wrong on case 1' "$(at_start 'return GB_INVALID;')"
}

@test "only thread counts that ran are reported, with a warning if OpenMP is the cause" {
    local check=(gridbench check --kernel omp-bfs --problem grid4 --query pair --isa scalar)
    OMP_DYNAMIC=true exits 0 "${check[@]}" --cases 80
    contains "$output" $'; threads 1,2,3,8\n'
    lacks "$stderr" warning
    exits 0 "${check[@]}" --cases 2
    contains "$output" $'; threads 1,2\n'
    OMP_THREAD_LIMIT=1 exits 0 "${check[@]}" --cases 80
    contains "$output" $'; threads 1\n'
    contains "$stderr" 'OMP_THREAD_LIMIT keeps OpenMP to 1 thread, so 2,3,8 threads were not tried; unset it'
    OMP_THREAD_LIMIT=2 exits 0 "${check[@]}" --cases 80 --threads 8
    contains "$output" $'; threads 2\n'
    OMP_MAX_ACTIVE_LEVELS=0 exits 0 "${check[@]}" --cases 80
    contains "$output" $'; threads 1\n'
    contains "$stderr" OMP_MAX_ACTIVE_LEVELS
    corridor 3
    OMP_THREAD_LIMIT=2 exits 0 gridbench "${slow[@]}" slow
    contains "$stderr" 'so 3,8 threads were not tried'
}
