#!/usr/bin/env bash
# Usage: scripts/coverage.sh [CTEST OPTION]...
# Runs the tests in a build that counts lines, and prints the lines that no test ran.
# build/coverage/report/index.html shows them in the source code.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
offer_help "$@"

install_packages coverage
cd "$root"
mkdir -p build/coverage/report
find build/coverage -name '*.gcda' -delete

status=0
scripts/test.sh --preset coverage "$@" || status=$?
# Threads race on the counters: that spoils the counts, but not whether a line has run.
gcovr build/coverage -j "$jobs" --filter '(kernels|datasets|bench)/' --gcov-ignore-parse-errors \
    --sort-uncovered --txt --html-details build/coverage/report/index.html
exit "$status"
