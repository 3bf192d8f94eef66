#!/usr/bin/env bats
# A bad kernel costs one row, and nothing that was measured is lost.
# shellcheck disable=SC2154  # bats sets output and stderr

load helpers
load sweep_helpers

start_sweep() {
    "${SWEEP[@]}" "$@" >log 2>&1 3>&- &
    sweeper=$!
}

# Starts a sweep into `out`, and returns once its worker hangs.
start_hanging() {
    HANGING=(--plugin "$KERNELS" --grid open --size 8x8 --query pair --kernel hangs --out out)
    start_sweep "${HANGING[@]}"
    eventually test -s hanging
}

teardown() {
    if [[ -n ${sweeper:-} ]] && kill -9 "$sweeper" 2>/dev/null; then
        wait "$sweeper" 2>/dev/null || true
    fi
}

@test "every kind of bad kernel in one sweep gets its status, a reason and no time" {
    exits 1 sweep --plugin "$KERNELS" --grid open --size 8x8 --rounds 2 --timeout 1.5 --out out \
        --kernel queue-bfs,wrong,once,stale,crashes,exits,hangs,hogs,writes,prints,right \
        --max-memory 32M
    lacks "$output" chatter
    equals "$(columns out kernel status | uniq -c | tr -s ' ')" "$(lines_of ' 2 crashes crashed' \
        ' 2 exits crashed' ' 2 hangs timeout' ' 2 hogs out-of-memory' ' 2 once wrong' \
        ' 2 prints ok' ' 2 queue-bfs ok' ' 2 right ok' ' 2 stale wrong' ' 2 writes crashed' \
        ' 2 wrong wrong')"
    equals "$(samples out '{("time_ns" in s, "reason" in s) for s in all if s["status"] != "ok"}')" \
        '{(False, True)}'
    equals "$(columns out status median_ns | grep -v '^ok [0-9]' | uniq)" \
        "$(lines_of crashed out-of-memory timeout wrong)"
    equals "$(columns out status rounds | grep ^ok | uniq)" 'ok 2'
    reasons=$(columns out kernel reason)
    contains "$reasons" 'wrong on the first call, from 0,0 to 7,7: the distance is 15, expected 14'
    contains "$reasons" 'once on a timed call'
    contains "$reasons" 'stale for new endpoints'
    contains "$reasons" 'raise --timeout'
}

# test_measure.c has the time that is reported for such a kernel, on a simulated clock.
@test "a kernel that remembers its last answer is not called wrong for its speed" {
    exits 0 sweep --plugin "$KERNELS" --grid open --size 8x8 --query pair --rounds 1 \
        --kernel caches --out out
    equals "$(columns out status)" ok
}

@test "a write just outside the field is a failure" {
    # A sanitizer guards the field itself, and sees only a plugin that gridbench has compiled.
    exits 1 gridbench sweep --plugin "$BATS_TEST_DIRNAME/sweep_kernels.c" --grid open --size 8x8 \
        --query field --rounds 1 --min-time 0 --kernel overruns,underruns --out out
    equals "$(samples out '[s["status"] == "crashed" or s["reason"].endswith("outside its field")
        for s in timed if s["status"] != "ok"]')" '[True, True]'
}

@test "what a kernel says of its own run is not recorded if it cannot be true" {
    exits 1 sweep --plugin "$KERNELS" --grid open --size 8x8 --query pair --rounds 2 \
        --kernel claims-threads,miscounts --out out
    equals "$(columns out kernel status threads reached)" \
        "$(lines_of 'claims-threads wrong 1' 'miscounts ok 1 0')"
    contains "$(columns out reason)" 'it reports 99 threads'
    equals "$(grep -c 'warning: miscounts .* the count is left out' <<<"$stderr")" 1
}

@test "a worker that stops itself times out, and a search that declines is skipped" {
    exits 0 sweep --plugin "$KERNELS" --grid open --size 8x8 --query pair --rounds 1 \
        --kernel stops,declines,right --timeout 1 --out out
    equals "$(columns out kernel status reason)" "$(lines_of 'declines skipped not this query' \
        'right ok' 'stops timeout the worker was stopped by SIGSTOP, and did not go on within --timeout')"
}

@test "a timeout of milliseconds is kept" {
    exits 1 sweep --plugin "$KERNELS" --grid open --size 8x8 --query pair --rounds 1 \
        --kernel naps --timeout 0.002 --out out
    contains "$(columns out status reason)" 'timeout one call took more than 2.00 ms'
}

@test "each part of a preset keeps its own timeout in a case that they share" {
    lines_of 'grid: open' 'size: 8x8' 'query: pair' 'rounds: 1' 'sweeps:' '- kernel: right' \
        '- {kernel: naps, timeout: 0.002}' >parts.yaml
    exits 0 sweep parts.yaml --plugin "$KERNELS" --out out
    equals "$(columns out kernel status)" "$(lines_of 'naps timeout' 'right ok')"
}

@test "the check of a kernel's options keeps to the timeout" {
    exits 0 sweep --plugin "$KERNELS" --kernel slow-to-prepare:a=1 --timeout 0.1 --dry-run
    [[ ! -e prepared ]]
}

@test "an interrupt during the check of a kernel's options leaves nothing behind" {
    mkdir temporary
    TMPDIR=$PWD/temporary start_sweep --plugin "$KERNELS" --kernel slow-to-prepare:a=1
    eventually test -s preparing
    kill -TERM "$sweeper"
    ending=0
    wait "$sweeper" || ending=$?
    equals "$ending" 130
    is_gone "$(<preparing)"
    equals "$(ls -A temporary)" ''
}

@test "a sweep that is killed outright leaves no temporary folder" {
    mkdir temporary
    TMPDIR=$PWD/temporary start_hanging
    [[ -n $(ls -A temporary) ]]
    kill -9 "$sweeper"
    eventually rmdir temporary
}

@test "messages do not reach the samples when their stream is closed" {
    sweep --grid open --size 8x8 --query pair --kernel queue-bfs --rounds 1 --out out 2>&-
    equals "$(samples out 'len(all)')" 2
}

@test "a list of queries that would not fit is skipped, as the dry run says" {
    flags=(--grid open --size 99x99 --kernel queue-bfs --sources 1e5 --fields 1e5 --endpoints random
        --max-memory 200M)
    exits 0 sweep "${flags[@]}" --dry-run
    contains "$output" 'skipped: queue-bfs: it needs 2.33 TiB of memory'
    exits 1 sweep "${flags[@]}" --out out
    contains "$(columns out status reason)" 'skipped it needs 2.33 TiB of memory'
}

@test "a sweep is not resumed under other OpenMP settings" {
    flags=(--grid open --size 8x8 --query pair --kernel omp-bfs --threads 2 --rounds 2 --out out)
    OMP_THREAD_LIMIT=1 exits 0 sweep "${flags[@]}"
    equals "$(columns out threads_requested threads)" '2 1'
    head -n 2 out/samples.jsonl >before
    cp before out/samples.jsonl
    exits 2 sweep "${flags[@]}"
    contains "$stderr" 'other OpenMP settings'
    cmp before out/samples.jsonl
}

@test "a kernel that timed out is skipped at larger sizes, which is no failure" {
    exits 0 sweep --plugin "$KERNELS" --grid open --size 8x8,9x9 --query pair --rounds 1 \
        --kernel hangs,right --timeout 0.3 --out out
    equals "$(columns out kernel rows status)" \
        "$(lines_of 'hangs 8 timeout' 'hangs 9 skipped' 'right 8 ok' 'right 9 ok')"
    contains "$(columns out reason)" 'it timed out on the smaller grid of 8x8'
}

@test "a kernel that eats memory is stopped, and skipped at larger sizes" {
    exits 0 sweep --plugin "$KERNELS" --grid open --size 8x8,9x9 --query pair --rounds 1 \
        --kernel hogs,right --max-memory 32M --out out
    equals "$(columns out kernel rows status)" \
        "$(lines_of 'hogs 8 out-of-memory' 'hogs 9 skipped' 'right 8 ok' 'right 9 ok')"
    contains "$(columns out reason)" 'it ran out of memory on the smaller grid of 8x8'
}

@test "no worker outlives a sweep that is killed" {
    start_hanging
    kill -9 "$sweeper"
    eventually is_gone "$(<hanging)"
}

@test "an interrupt exits with 130, ends the worker and blames no kernel" {
    start_hanging
    kill -TERM "$sweeper"
    ending=0
    wait "$sweeper" || ending=$?
    equals "$ending" 130
    is_gone "$(<hanging)"
    contains "$(<log)" 'the same command resumes'
    equals "$(samples out 'len(timed)')" 0
}

@test "two sweeps cannot write to one folder" {
    start_hanging
    exits 2 sweep "${HANGING[@]}"
    contains "$stderr" 'another gridbench is writing to it'
}

@test "killed at 20 random moments, a sweep ends with each round exactly once" {
    flags=(--grid maze --size '9x9,11x11' --query pair --kernel 'queue-bfs,astar' --rounds 20
        --out out)
    saved_rounds() {
        wc -l 2>/dev/null <out/samples.jsonl || echo 0
    }
    RANDOM=7
    for kill in {1..20}; do
        "${SWEEP[@]}" "${flags[@]}" >/dev/null 2>&1 3>&- &
        sweeper=$!
        # Every other kill waits for progress, so that they are spread out on a slow machine too.
        while ((kill % 2 == 0 && $(saved_rounds) < kill * 3)); do
            kill -0 "$sweeper" || break
            sleep 0.01
        done
        sleep "0.0$((RANDOM % 3))$((RANDOM % 10))"
        kill -9 "$sweeper" 2>/dev/null || true
        wait "$sweeper" || true
    done
    exits 0 sweep "${flags[@]}"
    contains "$stderr" Resuming
    equals "$(samples out 'len(all), len({(s["rows"], s["kernel"], s["round"]) for s in all})')" \
        '(120, 120)'
    equals "$(columns out status rounds | uniq)" 'ok 20'
}

@test "a finished sweep repeats nothing, and a torn last line is measured again" {
    flags=(--grid open --size 8x8 --query pair --kernel queue-bfs --rounds 3 --out out)
    exits 0 sweep "${flags[@]}"
    cp out/samples.jsonl before
    exits 0 sweep "${flags[@]}"
    cmp before out/samples.jsonl
    head -c -20 before >out/samples.jsonl
    exits 0 sweep "${flags[@]}"
    contains "$stderr" 'last line'
    equals "$(head -n 5 out/samples.jsonl)" "$(head -n 5 before)"
    equals "$(samples out 'len(all)')" 6
}

@test "a full disk stops the sweep, and the same command resumes it" {
    flags=(--grid open --size 8x8 --query pair --kernel queue-bfs --rounds 30 --out out)
    on_small_disk() (
        trap '' XFSZ
        ulimit -f 20
        sweep "$@"
    )
    exits 2 on_small_disk "${flags[@]}"
    contains "$stderr" 'make room and run the same command'
    cp out/samples.jsonl before
    exits 0 gridbench compare out
    exits 0 sweep "${flags[@]}"
    equals "$(head -n "$(wc -l <before)" out/samples.jsonl)" "$(<before)"
    equals "$(samples out '[s["round"] for s in timed] == list(range(1, 31))')" True
}

@test "a worker that cannot write its result has not crashed, and its round is run again" {
    flags=(--plugin "$KERNELS" --grid open --size 8x8 --query pair --kernel fills --rounds 1)
    exits 2 sweep "${flags[@]}" --out out
    contains "$stderr" 'cannot write'
    equals "$(samples out 'len(timed)')" 0
    exits 0 sweep "${flags[@]}" --out out
    equals "$(columns out status rounds)" 'ok 1'
}

@test "an old program that is replaced in mid-sweep stops it, and blames no kernel" {
    lines_of '#!/bin/sh' "echo '# longer' >>old" "exec '$GRIDBENCH' \"\$@\"" >old
    chmod +x old
    exits 2 sweep --cells 100 --query pair --kernel queue-bfs --rounds 2 --against old --out out
    contains "$stderr" 'has changed since the sweep began'
    equals "$(samples out '{s["status"] for s in all}')" "{'ok'}"
}

@test "a map that is edited in mid-sweep stops it" {
    lines_of S... .... ...G >grid.txt
    lines_of S... .#.. ...G >edited.txt
    lines_of '#!/bin/sh' "[ \"\$2\" = --help ] || $(command -v cp) edited.txt grid.txt" \
        "exec '$GRIDBENCH' \"\$@\"" >old
    chmod +x old
    exits 2 sweep --grid grid.txt --kernel queue-bfs --rounds 1 --against old --out out
    contains "$stderr" 'grid.txt has changed since the sweep began'
    equals "$(samples out 'len({s["query"] for s in timed})')" 1
}

@test "a changed plugin, grid file or flag is a different sweep, but a moved file is not" {
    lines_of S... .... ...G >grid.txt
    cp "$KERNELS" mine.so
    flags=(--plugin mine.so --query pair --kernel right --rounds 1 --out out)
    exits 0 sweep "${flags[@]}" --grid grid.txt
    cp out/samples.jsonl before
    sed 's/$/\r/' grid.txt >moved.txt
    exits 0 sweep "${flags[@]}" --grid moved.txt

    exits 2 sweep "${flags[@]}" --grid grid.txt --kernel queue-bfs
    contains "$stderr" 'holds a different sweep'
    lines_of S... .#.. ...G >moved.txt
    exits 2 sweep "${flags[@]}" --grid moved.txt
    contains "$stderr" 'holds a different sweep'
    build_kernels mine.so -DPAUSE_MS=1
    exits 2 sweep "${flags[@]}" --grid grid.txt
    contains "$stderr" 'differs in "plugins"'
    cmp before out/samples.jsonl
}

@test "a folder that is not ours is never written into" {
    mkdir mine
    touch mine/thesis.tex
    exits 2 sweep --grid open --size 8x8 --out mine
    equals "$(ls -A mine)" thesis.tex
}

@test "a long step shows its time on a terminal" {
    exits 0 env TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "${SWEEP[@]}" \
        --plugin "$KERNELS" --grid open --size 8x8 --query pair --kernel hangs --timeout 3.5 \
        --out out </dev/null
    contains "$output" 'left]'
    [[ $output =~ round\ 1,\ hangs\ \([0-9]+\ s\ so ]]
}
