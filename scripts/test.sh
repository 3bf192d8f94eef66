#!/usr/bin/env bash
# Usage: scripts/test.sh [--preset NAME] [CTEST OPTION]...
# Installs missing packages, builds gridbench and its tests, and runs them. NAME is a preset of
# CMakePresets.json, such as `sanitize`. `-R kernels` runs only the tests of that name.
# Tests of real maps read the folder $GRIDBENCH_TEST_DATA, and are skipped without it.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
offer_help "$@"

preset=release
if [[ ${1:-} == --preset ]]; then
    preset=${2:?--preset needs a name from CMakePresets.json}
    shift 2
fi
install_packages build test

cd "$root"
say "Building gridbench and its tests ($preset)."
configure_preset "$preset"
quietly cmake --build --preset "$preset" --parallel "$jobs" || die "The build failed."
ctest --preset "$preset" --parallel "$jobs" "$@"
