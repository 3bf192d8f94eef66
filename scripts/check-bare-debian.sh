#!/usr/bin/env bash
# Usage: scripts/check-bare-debian.sh [--mirror URL] [--base DIRECTORY] [--package FILE.deb]
# Runs the README's two commands, scripts/run.sh and scripts/test.sh, on a copy of this checkout in
# a new minimal Debian 12, as a user who is not root but has sudo. It needs root or sudo itself.
# With --package it installs that instead, and sweeps with a plugin.
# The mirror is by default the one that this machine's apt uses. A base that debootstrap has made
# is kept in DIRECTORY, and copied from there the next time.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
offer_help "$@"

mirror=
base=
package=
while [[ $# -gt 0 ]]; do
    case $1 in
    --mirror) mirror=${2:?--mirror needs a URL} ;;
    --base) base=${2:?--base needs a directory} ;;
    --package) package=${2:?--package needs a file} ;;
    *) die "$(usage)" ;;
    esac
    shift 2
done

install_packages bare-debian package
if [[ -z $mirror ]] && has apt-get; then
    # shellcheck disable=SC2016  # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
fi

# /tmp is often mounted so that devices and sudo do not work in it.
work=$(mktemp -d /var/tmp/gridbench.XXXXXX)
trap 'as_root rm -rf --one-file-system "$work"' EXIT
base=${base:-$work/base}
system=$work/system

if [[ ! -x $base/usr/bin/sudo ]]; then
    [[ -n $mirror ]] || die "apt knows no Debian mirror here; name one with --mirror URL."
    say "Making a minimal Debian 12 in $base."
    quietly as_root debootstrap --variant=minbase --include=sudo bookworm "$base" "$mirror"
fi
as_root cp -a "$base" "$system"
if [[ -n $package ]]; then
    mkdir "$work/gridbench"
    cp "$package" "$work/gridbench/package.deb"
    commands='sudo apt-get -qq update
        sudo DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends ./package.deb
        gridbench sweep --plugin /usr/share/gridbench/examples/my_kernel.c --cells 1e3,1e4 \
            --problem grid4 --query pair'
else
    copy_checkout "$work/gridbench"
    commands='scripts/run.sh
        scripts/test.sh'
fi
as_root chroot "$system" useradd --create-home --shell /bin/bash newcomer
as_root mv "$work/gridbench" "$system/home/newcomer/"
as_root chroot "$system" chown -R newcomer: /home/newcomer
echo 'newcomer ALL=(ALL) NOPASSWD: ALL' | as_root tee "$system/etc/sudoers.d/newcomer" >/dev/null
echo "127.0.0.1 localhost $(uname -n)" | as_root tee "$system/etc/hosts" >/dev/null

# The mounts are in a namespace of their own, so they go away when the commands end, in any way.
# shellcheck disable=SC2016  # the inner shells expand these
as_root unshare --mount bash -ec '
    mount -t proc proc "$1/proc"
    mount --rbind /dev "$1/dev"
    mount --rbind /sys "$1/sys"
    chroot "$1" su --login newcomer --command "$2"' bash "$system" "set -e
        cd gridbench
        $commands"
as_root find "$system/home/newcomer/gridbench/results" -name reference -prune -o -name '*.png' \
    -print | grep . >/dev/null || die "The sweep left no plots."
echo "The check on a bare Debian 12 has passed."
