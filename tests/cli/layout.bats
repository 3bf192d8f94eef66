#!/usr/bin/env bats
# The rules of docs/architecture.md on what may include what.

load helpers

# Prints "INCLUDER INCLUDED" for the project's own headers. A file and its header count as one.
includes() {
    (cd "$ROOT" && grep -r '^#include "[a-z]*/' bench datasets kernels) |
        sed -E 's/\.[a-z]+:#include "/ /; s/\.[a-z]+".*//'
}

# upward FOLDER...: the includes that lead from one of these folders to a later one.
upward() {
    includes | awk -v order="$*" '
        function position(file,    i) {
            for (i = 1; i <= count; i++) if (index(file, folders[i] "/") == 1) return i
            return 0
        }
        BEGIN { count = split(order, folders, " ") }
        position($1) > 0 && position($2) > position($1)'
}

@test "includes point from bench to datasets to kernels" {
    equals "$(upward kernels datasets bench)" ''
    contains "$(upward bench kernels)" 'bench/'
}

@test "a stage includes only earlier stages" {
    equals "$(upward bench/{support,calibration,plugin,record,plan,workload,worker,run,analysis,report,cli})" ''
}

@test "no files of the program depend on each other in a circle" {
    includes | grep -v '^kernels/' | tsort >/dev/null
}
