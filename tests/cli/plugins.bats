#!/usr/bin/env bats
# Loading plugins: from C, from C++ and from shared objects.
# shellcheck disable=SC2154  # bats sets stderr

load helpers

open=(solve --grid open --size 3x4 --json)

# build SOURCE MODULE [FLAG]...: compiles a plugin as docs/plugins.md says to.
build() {
    cc -O1 -shared -fPIC -I "$ROOT/kernels/include" "$1" -o "$2" "${@:3}"
}

@test "the example works in solve, list and check, and leaves no file behind" {
    cp "$ROOT/examples/my_kernel.c" "it's mine.c"
    exits 0 gridbench "${open[@]}" --plugin "it's mine.c"
    equals "$(json 'j["kernel"], j["distance"], j["verified"]')" '["my-kernel", 5, true]'
    lacks "$stderr" warning
    exits 0 gridbench list kernels --plugin "it's mine.c" --json
    equals "$(json '[k["name"] for k in j if k["origin"] == "plugin"]')" '["my-kernel"]'
    exits 0 gridbench check --plugin "it's mine.c" --cases 300
    contains "$output" $'1,200 searches in 300 cases of 1 problem; scalar\n1 passed, 0 failed'
    equals "$(ls -A && ls -A "$TMPDIR")" "it's mine.c"
}

@test "a C++ plugin works, and each setting of its options is a kernel of its own" {
    exits 1 gridbench check --plugin "$ROOT/tests/plugins/cxx_kernel.cpp" --cases 50 \
        --kernel cxx-kernel:extra=0,cxx-kernel:extra=4
    contains "$output" 'cxx-kernel:extra=0 ok'
    contains "$output" 'cxx-kernel:extra=4 FAILED'
    contains "$output" $'expected: distance 0\nactual:   distance 4'
}

@test "options are checked against the keys that a plugin declares, and by its prepare" {
    edited_kernel mine.c 's/^    \.exact = true,/& .option_keys = "alpha",/
        s/^    \*state = work;/& if (gb_option_number(setup, "alpha", 1) != 4) \
            return GB_FAIL(error, GB_INVALID, "alpha must be 4");/'
    build mine.c mine.so
    exits 0 gridbench "${open[@]}" --plugin mine.so --kernel my-kernel:alpha=4
    equals "$(json 'j["kernel"]')" '"my-kernel:alpha=4"'
    refuses 'alpha must be 4' "${open[@]}" --plugin mine.so --kernel my-kernel:alpha=8
    refuses 'alpha must be 4' check --plugin mine.so
    refuses 'alpha' "${open[@]}" --plugin mine.so --kernel my-kernel:beta=4
    contains "$stderr" beta
}

@test "--plugin-flags reaches the compiler and the linker, and its errors are shown" {
    mkdir 'my lib'
    echo 'int first_distance(void);' >'my lib/first.h'
    echo 'int first_distance(void) { return 0; }' >first.c
    cc -c -fPIC first.c
    edited_kernel mine.c 's/col, 0);/col, first_distance());/
        s/^#include.*/&\n#include <first.h>/'
    refuses 'first.h' "${open[@]}" --plugin mine.c
    contains "$stderr" 'plugin mine.c: it does not compile'
    refuses 'first_distance' "${open[@]}" --plugin mine.c --plugin-flags "-I 'my lib'"
    exits 0 gridbench "${open[@]}" --plugin mine.c --plugin-flags "-I 'my lib'" --plugin-flags first.o
    refuses 'never closed' "${open[@]}" --plugin mine.c --plugin-flags "-I 'my lib"
    refuses 'name one with --plugin' "${open[@]}" --plugin-flags -O2
}

@test "a module that is not a plugin of this version gets a clear message" {
    edited_kernel version.c 's/= GB_ABI_VERSION/= 99/'
    edited_kernel symbol.c 's/^GB_PLUGIN.*//'
    edited_kernel name.c 's/"my-kernel"/"Queue-BFS"/'
    edited_kernel member.c '/\.search = /d'
    edited_kernel size.c '/\.size = /d'
    local name
    for name in version symbol name member size; do
        build "$name.c" "$name.so"
    done
    refuses 'plugin version.so: its ABI version is 99' list kernels --plugin version.so
    refuses 'end the file with GB_PLUGIN' list kernels --plugin symbol.so
    refuses "'Queue-BFS' is already taken" list kernels --plugin name.so
    refuses 'must set .search' list kernels --plugin member.so
    refuses 'set .size = sizeof(gb_kernel)' list kernels --plugin size.so
    echo 'not a library' >text.so
    refuses 'it cannot be loaded' list kernels --plugin text.so
    refuses 'cannot read missing.c' list kernels --plugin missing.c
    build "$ROOT/examples/my_kernel.c" one.so
    cp one.so two.so
    refuses 'already taken by one.so' list kernels --plugin one.so --plugin two.so
    equals "$(ls -A "$TMPDIR")" ''
}

@test "an older, smaller descriptor works, and so does a newer, larger one" {
    edited_kernel mine.c 's/= sizeof(gb_kernel)/= SIZE/; s/= INT32_MAX/= 1/'
    build mine.c older.so '-DSIZE=offsetof(gb_kernel, max_cells)'
    exits 0 gridbench "${open[@]}" --plugin older.so
    build mine.c newer.so '-DSIZE=sizeof(gb_kernel) + 64'
    refuses 'my-kernel' "${open[@]}" --plugin newer.so # here max_cells counts
    exits 0 gridbench solve --grid open --size 1x1 --plugin newer.so
}

@test "solve survives a plugin that is wrong, crashes or prints" {
    edited_kernel mine.c 's/^    (void)error;/& puts("chatter"); FAULT;/'
    build mine.c prints.so -DFAULT=
    exits 0 gridbench "${open[@]}" --plugin prints.so
    equals "$(json 'j["distance"]')" 5
    contains "$stderr" chatter
    build mine.c wrong.so '-DFAULT=result->distance = result->reached = 4; return GB_OK'
    exits 1 gridbench "${open[@]}" --plugin wrong.so
    equals "$output" ''
    contains "$stderr" 'my-kernel gave a wrong answer'
    exits 0 gridbench "${open[@]}" --plugin wrong.so --no-verify
    equals "$(json 'j["distance"], j["verified"]')" '[4, false]'
    build mine.c writes.so '-DFAULT=((workspace *)state)->grid->walls[0] ^= 2'
    exits 1 gridbench "${open[@]}" --plugin writes.so
    contains "$stderr" 'it wrote to the grid'
    build mine.c fails.so '-DFAULT=return GB_WRONG'
    exits 1 gridbench "${open[@]}" --plugin fails.so
    contains "$stderr" 'my-kernel: it returned an error, and gave no reason'
    build mine.c exits.so '-DFAULT=exit(0)'
    exits 1 gridbench "${open[@]}" --plugin exits.so
    contains "$stderr" 'my-kernel did not finish: it exited with status'
}

@test "a kernel needs a usable name, but no description" {
    edited_kernel mine.c 's/"my-kernel"/NAME/; /\.description = /d'
    local name
    for name in NULL '""' '"a:b=c"' '"two\nlines"'; do
        build mine.c mine.so "-DNAME=$name"
        refuses 'needs a .name' list kernels --plugin mine.so
    done
    build mine.c mine.so '-DNAME="plain"'
    exits 0 gridbench list kernels --plugin mine.so --json
    equals "$(json '[k["description"] for k in j if k["name"] == "plain"]')" '[""]'
    TMPDIR=nowhere refuses 'set TMPDIR to another place' list kernels --plugin mine.c
}

# ending_with CODE: writes mine.c, the example with this code at the end of each search.
ending_with() {
    edited_kernel mine.c "s/^    result->distance = .*/& $1/
        s/^#include.*/&\n#include <pthread.h>\n#include <signal.h>/"
}

@test "a write just past the field is caught by solve and by check" {
    ending_with 'if (!is_pair) distances[gb_grid_cells(work->grid)] = 1;'
    # With the address sanitizer there are no margins to compare, and it stops the write itself.
    exits 1 gridbench "${open[@]}" --plugin mine.c --query field
    [[ $stderr == *'it wrote outside its field'* || $stderr == *AddressSanitizer* ]]
    exits 1 gridbench check --plugin mine.c --query field --cases 5
    [[ $output == *'it wrote outside its field'* || $stderr == *AddressSanitizer* ]]
}

@test "a kernel that stops its process or ends its thread hangs neither solve nor check" {
    ending_with 'raise(SIGSTOP);'
    exits 1 gridbench "${open[@]}" --plugin mine.c
    contains "$stderr" 'my-kernel did not finish: it was stopped by SIGSTOP'
    exits 1 gridbench check --plugin mine.c --timeout 0.3
    contains "$output" 'FAILED   timeout on case 1'
    ending_with 'pthread_exit(NULL);'
    exits 1 gridbench "${open[@]}" --plugin mine.c
    contains "$stderr" 'my-kernel did not finish: it exited with status'
    exits 1 gridbench check --plugin mine.c
    contains "$output" 'FAILED   crashed on case 1'
}

@test "false threads or a false instruction set fail, and an impossible count is dropped" {
    local claim
    for claim in 'threads = 99' 'isa = GB_ISA_AVX2'; do
        ending_with "result->$claim;"
        exits 1 gridbench "${open[@]}" --plugin mine.c --isa scalar
        contains "$stderr" 'more than it was given'
        exits 1 gridbench "${open[@]}" --plugin mine.c --isa scalar --no-verify
        exits 1 gridbench check --plugin mine.c --isa scalar
        contains "$output" 'more than it was given'
    done
    ending_with 'result->reached = INT64_MAX; result->threads = 0;'
    exits 0 gridbench "${open[@]}" --plugin mine.c
    equals "$(json 'j["distance"], j["reached"], j["threads"]')" '[5, 0, 1]'
    contains "$stderr" 'more cells reached than any search'
    exits 0 gridbench check --plugin mine.c --cases 5
    contains "$stderr" 'more cells reached than any search'
}

@test "solve says that a kernel which declines was skipped, and why" {
    build "$ROOT/tests/plugins/octile_kernel.c" slow.so
    local slow=(solve --plugin slow.so --problem octile --grid open)
    refuses 'skipped: slow: prepare says no' "${slow[@]}" --size 2x2 --kernel slow:prepare=2
    refuses 'skipped: slow: search says no' "${slow[@]}" --size 2x2 --kernel slow:search=4
    refuses 'skipped: slow indexes at most 1000 cells' "${slow[@]}" --size 40x40
    ending_with 'return GB_UNSUPPORTED;'
    refuses 'skipped: my-kernel' "${open[@]}" --plugin mine.c
}
