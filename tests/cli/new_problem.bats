#!/usr/bin/env bats
# Adds a problem to a copy of kernels/, and checks that whatever is left out does not compile, even
# without -Werror, and that no kernel takes the problem unless it lists it.

setup() {
    cp -R "$BATS_TEST_DIRNAME/../../kernels" "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR" || return
    descriptors=kernels/core/problem_descriptor.h
    rules=kernels/verify/rules.h
}

compile() {
    "${CC:-cc}" -std=c11 -D_DEFAULT_SOURCE -I. -Ikernels/include "$@"
}

# refused FILE TEXT: the file does not compile, and the compiler's message has this text.
refused() {
    run compile -fsyntax-only "$1"
    [[ $status -ne 0 && $output == *"$2"* ]]
}

add_to_enumeration() {
    sed -i 's/^    GB_PROBLEM_COUNT$/    GB_DUMMY,\n&/' kernels/include/gridbench/problem.h
}

# append_line FILE TEXT: adds a line to the file's table.
append_line() {
    sed -i "s/^};$/$2,\n&/" "$1"
}

dummy_traits='GB_DUMMY, GB_DUMMY, {"dummy", "a test", "queue-bfs", GB_ALL_QUERIES, false, true},'
dummy_traits+=' GB_MOVES_8, GB_CORNERS_OPEN, GB_COST_UNIT, GB_CELLS_WALLS, GB_GOAL_REACH,'
dummy_traits+=' GB_ESTIMATE_CHEBYSHEV, 1, 4, 1'

@test "a problem with no descriptor or no rules does not compile" {
    compile -fsyntax-only kernels/core/problem.c kernels/verify/route.c
    add_to_enumeration
    refused kernels/core/problem.c "needs a line in gb_problem_descriptors"
    refused kernels/classic/astar.c "needs a line in gb_problem_descriptors"
    refused kernels/verify/route.c "needs a line in gb_rules_of"
}

@test "a line that lacks a trait does not compile" {
    add_to_enumeration
    append_line "$descriptors" "{$dummy_traits}"
    refused kernels/core/problem.c default_grid
    sed -i 's|^.*/\* terrain \*/$|&\n{GB_RULE_CLEAR_DIAGONAL, GB_RULE_PER_MOVE},|' "$rules"
    refused kernels/verify/route.c missing-field-initializers
}

@test "a new kind of move, corner, cost or estimate does not compile until it has code" {
    for kind in move_kind corner_rule cost_kind estimate_kind; do
        sed -i "s/^} gb_$kind;/GB_NEW_$kind,\n&/" "$descriptors"
        refused kernels/support/moves.h "GB_NEW_$kind"
    done
    for kind in move_rule cost_rule; do
        sed -i "s/^} gb_$kind;/GB_NEW_$kind,\n&/" "$rules"
        refused "$rules" "GB_NEW_$kind"
    done
}

@test "auto does not take a problem that it does not list" {
    add_to_enumeration
    append_line "$descriptors" "{$dummy_traits, \"open\"}"
    cat >program.c <<'END'
#include "kernels/tuned/auto.c"
int main(void)
{
    return (gb_auto.problems & (GB_BIT(GB_DUMMY) | GB_BIT(GB_GRID4))) != GB_BIT(GB_GRID4);
}
END
    # The linker drops auto's functions, and with them the need for the rest of the library.
    compile -O1 -ffunction-sections -fdata-sections -Wl,--gc-sections program.c -o program
    ./program
}

@test "no kernel derives its problems from their number" {
    run grep -rE 'GB_BIT\(GB_PROBLEM_COUNT|\.problems = (~|UINT32_MAX)' \
        kernels "$BATS_TEST_DIRNAME/../../bench/peers"
    [[ $status -eq 1 ]]
}
