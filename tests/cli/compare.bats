#!/usr/bin/env bats
# gridbench compare: the ranking of one folder, and the gate between two.
# shellcheck disable=SC2154  # bats sets stderr

load helpers
load results_helpers

setup() {
    enter_test_folder
    scene small old
}

@test "a ranking has speed-ups, growth and the legend, in text and in Markdown" {
    exits 0 gridbench compare old
    contains "$output" "grid4 field, random:walls=0.2, 1000x1000, corners: speed-up over queue-bfs"
    [[ $output =~ 1\ +bitwave\ +[0-9.]+\ [mu]s.*(9\.[89].|10\.[012])x\ \( ]] || fail "$output"
    contains "$output" "Time grows as cells^exponent"
    equals "$stderr" ""
    exits 0 gridbench compare old --format md
    contains "$output" "| bitwave |"
}

@test "CSV is the summary, and JSON has the same rows and the exponents" {
    without_gnuplot plot old
    exits 0 gridbench compare old --format csv
    equals "$output" "$(cat old/summary.csv)"
    equals "$(column kernel <<<"$output")" "bitwave queue-bfs bitwave queue-bfs"
    exits 0 gridbench compare old --format json
    equals "$(json '[(r["rank"], round(r["speedup"])) for r in j["rows"]]')" \
        "[[1, 10], [2, 1], [1, 10], [2, 1]]"
    equals "$(json '[round(g["exponent"], 1) for g in j["growth"]]')" "[1.0, 1.0]"
}

@test "--baseline changes what speed-ups are over" {
    exits 0 gridbench compare old --baseline bitwave --format json
    equals "$(json '[round(r["speedup"], 1) for r in j["rows"]]')" "[1, 0.1, 1, 0.1]"
    refuses "bitwave, queue-bfs" compare old --baseline nobody
}

@test "kernels that cannot be told apart are tied" {
    scene tie tie
    exits 0 gridbench compare tie
    [[ $output =~ =1\ +twin && $output =~ =1\ +queue-bfs ]] || fail "$output"
}

@test "a wrong or crashed row has a reason and no time, and an inexact one has no place" {
    scene crowd crowd
    exits 1 gridbench compare crowd
    contains "$output" "the reason for wrong"
    exits 1 gridbench compare crowd --format json
    equals "$(json 'list({r["median_ns"] for r in j["rows"] if r["kernel"] == "broken"})')" "[null]"
    equals "$(json 'list({r["rank"] for r in j["rows"] if r["kernel"] == "dfs"})')" "[null]"
}

@test "an unchanged run passes the gate, and so does a faster one" {
    exits 0 gridbench compare old old
    contains "$output" "Rows: 4 unchanged"
    contains "$output" "Passed:"
    exits 0 gridbench compare old old --format json
    equals "$(json 'j["verdict"]')" '"passed"'
    edited old new 'if s["kernel"] == "bitwave": s["time_ns"] /= 2'
    exits 0 gridbench compare old new
    contains "$output" "Rows: 2 faster, 2 unchanged"
}

@test "a slow-down fails the gate in every format, unless it is under --threshold" {
    edited old new 'if s["kernel"] == "bitwave" and s["rows"] == 100: s["time_ns"] *= 1.3'
    exits 1 gridbench compare old new
    contains "$output" "Failed: 1 row got slower by more than 5%."
    contains "$output" "+30.0%"
    exits 1 gridbench compare old new --format md
    contains "$output" "| bitwave |"
    exits 1 gridbench compare old new --format csv
    equals "$(column change <<<"$output")" "slower unchanged unchanged unchanged"
    contains "$stderr" "Failed:"
    exits 1 gridbench compare old new --format json
    equals "$(json '[j["verdict"], j["counts"]["slower"], round(j["rows"][0]["ratio"], 3)]')" \
        '["failed", 1, 1.3]'
    exits 0 gridbench compare old new --threshold 40%
}

@test "a machine that is slower throughout is drift, by the yardstick or by --baseline" {
    edited old drifted 's["time_ns"] *= 1.5'
    exits 0 gridbench compare old drifted --format csv
    equals "$(column drift <<<"$output")" "1.5 1.5 1.5 1.5"
    edited old new 'if s.get("role") != "yardstick": s["time_ns"] *= 1.5'
    exits 1 gridbench compare old new
    exits 0 gridbench compare old new --baseline queue-bfs
}

@test "a row that is lost fails the gate, unless --allow-missing; a new one does not" {
    edited old new 'if s["kernel"] == "bitwave": s.clear() if s["rows"] == 100 else s.update(status="timeout")'
    exits 1 gridbench compare old new
    contains "$output" "Rows: 1 failing, 1 missing, 2 unchanged"
    exits 0 gridbench compare old new --allow-missing
    exits 0 gridbench compare new old
    contains "$output" "Rows: 2 new, 2 unchanged"
}

@test "a wrong or crashed row fails the gate, whatever it was before" {
    local was is
    for is in wrong crashed; do
        edited old "$is" "if s['kernel'] == 'bitwave': s.update(status='$is', reason='it broke')"
    done
    edited old timeout 'if s["kernel"] == "bitwave": s["status"] = "timeout"'
    edited old skipped 'if s["kernel"] == "bitwave": s["status"] = "skipped"'
    edited old absent 'if s["kernel"] == "bitwave": s.clear()'
    scene tie unrelated
    for was in old wrong crashed timeout skipped absent unrelated; do
        for is in wrong crashed; do
            exits 1 gridbench compare "$was" "$is"
            exits 1 gridbench compare "$was" "$is" --allow-missing
            contains "$output" "Rows: 2 failing"
            contains "$output" "Failed: 2 rows are wrong or crashed."
            [[ $output =~ bitwave.*$is.*it\ broke ]] || fail "$output"
        done
    done
    exits 1 gridbench compare absent wrong --format json
    equals "$(json '[j["verdict"], j["counts"]["failing"], j["rows"][0]["new_status"]]')" \
        '["failed", 2, "wrong"]'
    exits 1 gridbench compare absent crashed --format csv
    equals "$(column change <<<"$output")" "failing failing unchanged unchanged"
    contains "$stderr" "wrong or crashed"
    exits 0 gridbench compare wrong old
    exits 0 gridbench compare absent timeout
}

@test "--sides fails a row that is wrong on both sides, and passes one that was mended" {
    edited old sides 'print(json.dumps({**s, "side": "old", **({"status": "wrong"} if s["kernel"] == "bitwave" else {})}))'
    exits 0 gridbench compare sides --sides
    edited sides both 'if s["kernel"] == "bitwave": s["status"] = "wrong"'
    exits 1 gridbench compare both --sides --allow-missing
    contains "$output" "Failed: 2 rows are wrong or crashed."
}

@test "nothing in common, or too few rounds, is never a pass" {
    scene tie other
    refuses "no row in common" compare old other
    refuses "no row in common" compare old other --allow-missing
    edited old brief 'if s["round"] > 3: s.clear()'
    refuses "too few rounds" compare old brief --format json
    equals "$(json 'j["verdict"]')" '"undecided"'
}

@test "a row that looks slower amid hopeless noise is no pass either" {
    edited old wild 'if s.get("role") != "yardstick": s["time_ns"] *= 3 ** s["round"] / 6'
    refuses "too noisy to tell" compare old wild
    exits 0 gridbench compare wild wild
}

@test "it warns of another CPU, compiler or flags" {
    cp -r old new
    sed 's/Test CPU/Other CPU/; s/cc 1.0/cc 2.0/; s/-O3/-O2/' old/run.json >new/run.json
    exits 0 gridbench compare old new
    contains "$stderr" "the CPUs differ"
    contains "$stderr" "the compilers differ"
    contains "$stderr" "the compiler flags differ"
}

@test "bad usage and bad folders are refused with the cause" {
    refuses "nowhere" compare nowhere
    refuses "csv" compare old --format xml
    refuses "needs two folders" compare old --threshold 5%
    refuses "--threshold" compare old old --threshold lots
    refuses "--sides takes one folder" compare old old --sides
    refuses "old has no old side" compare old --sides
    refuses "name one inside it, such as ./old" compare .
    edited old newer 's["format"] = 2'
    refuses "format 2" compare newer
    cp -r old damaged
    sed '3s/,.*//' old/samples.jsonl >damaged/samples.jsonl
    refuses "samples.jsonl:3" compare damaged
}

@test "a torn last line is dropped with a note" {
    printf '{"format": 1, "sta' >>old/samples.jsonl
    exits 0 gridbench compare old
    contains "$stderr" "last line"
}

@test "a damaged sample is refused with its line and its key" {
    while IFS='|' read -r change message; do
        rm -rf damaged
        edited old damaged "$change"
        refuses "samples.jsonl:1: not a sample: $message" compare damaged </dev/null
    done <<'CASES'
del s["kernel"]|"kernel" is missing
s["kernel"] = 7|"kernel" is not a string
s["status"] = "fine"|"status" is missing or unknown
s["role"] = "judge"|"role" is unknown
s["rows"] = 0|"rows" and "cols" are not the size of a grid
s["time_ns"] = 0|"time_ns" is 0
CASES
}

@test "samples that another tool rewrote are read alike, and a damaged run.json can be dropped" {
    edited old new 's["rows"] = float(s["rows"]); print(" ")'
    equals "$(gridbench compare new --format csv)" "$(gridbench compare old --format csv)"
    echo '{"format": 1,' >new/run.json
    refuses "move it away" compare new
    rm new/run.json
    exits 0 gridbench compare old new
    contains "$stderr" "has no run.json"
}

@test "a ranking that cannot be written is an error" {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    exits 2 bash -c 'gridbench compare old >/dev/full'
    contains "$stderr" "cannot write"
}
