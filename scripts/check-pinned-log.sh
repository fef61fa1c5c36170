#!/usr/bin/env bash
# Plays the pinned matches with the ttt that the arguments start, and compares the log.
set -euo pipefail
tests=$(cd "$(dirname "$0")/../tests" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cd "$tests/bots/pinned"
while read -ra match; do
  "$@" play "${match[@]}" --seed 1 --log "$work/match.jsonl" >/dev/null </dev/null
  cat "$work/match.jsonl" >>"$work/log.jsonl"
done <"$tests/pinned/matches.txt"
diff "$tests/pinned/log.jsonl" "$work/log.jsonl"
echo "The pinned log holds."
