#!/usr/bin/env bash
# Builds a ttt that runs on any Linux with this machine's kind of processor, since it needs no
# library, and holds it to the pinned log. It prints the binary's path.
#
# Usage: scripts/build-static.sh [--debug]
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
  echo "error: $*" >&2
  exit 2
}

case $* in
"") profile=release folder=release ;;
--debug) profile=dev folder=debug ;;
*) fail "usage: scripts/build-static.sh [--debug]" ;;
esac
[ "$(uname -s)" = Linux ] || fail "this builds for Linux, on Linux"
command -v cargo >/dev/null || fail "Rust is missing: install it from https://rustup.rs"
command -v musl-gcc >/dev/null ||
  fail "musl-gcc is missing: install musl-tools (Debian, Ubuntu), musl-gcc (Fedora) or musl (Arch)"

target=$(uname -m)-unknown-linux-musl
[ -d "$(rustc --print target-libdir --target "$target")" ] || rustup target add "$target" >&2 ||
  fail "Rust lacks the target $target, and rustup could not add it"

output=${CARGO_TARGET_DIR:-target}
TARGET_CC=musl-gcc cargo build --locked --profile "$profile" --target "$target" --target-dir "$output"
ttt=$(realpath "$output/$target/$folder/ttt")

needs=$(readelf --program-headers --dynamic "$ttt")
if grep -E 'INTERP|NEEDED' <<<"$needs" >&2; then
  fail "$ttt is not static: unset RUSTFLAGS"
fi
scripts/check-pinned-log.sh "$ttt" >&2
echo "$ttt"
