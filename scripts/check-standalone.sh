#!/usr/bin/env bash
# Uses the ttt that the arguments start as a newcomer would, in an empty folder, to show that it
# carries all that it needs. The arguments must not hold a relative path.
set -euo pipefail
assets=$(cd "$(dirname "$0")/../src/web/assets" && pwd)
command=("$@")
work=$(mktemp -d)
server=

clean_up() {
  if [ -n "$server" ]; then
    kill "$server" 2>/dev/null || true
    wait "$server" 2>/dev/null || true
  fi
  cd / && rm -rf "$work"
}
trap clean_up EXIT
cd "$work"

ttt() { "${command[@]}" "$@" </dev/null; }
fetch() { curl --silent --show-error --fail --noproxy '*' --max-time 60 "$address$1"; }

# Runs a command, whose output must match a pattern.
expect() {
  local output
  if ! output=$("${@:2}" 2>&1) || ! grep -qE -e "$1" <<<"$output"; then
    printf 'Expected %s from: %s\n%s\n' "$1" "${*:2}" "$output" >&2
    exit 1
  fi
}

# The example bots, the word list, the starter bot and the licences are inside it.
expect '"played":20,' ttt play centre blocker --games 20 --json
expect '"forfeits":0,.*"forfeits":0,' ttt play word_guess random --game words --steps 100000 --json
expect 'mine\.lua' ttt new mine
expect 'Lua\.org' ttt licenses

# A bot that never answers loses its own games.
echo 'function move() while true do end end' >stuck.lua
echo '(roster: ["mine", "stuck.lua", "centre"], format: RoundRobin, limits: (steps: 100000))' >cup.ron
expect '"name":"stuck"[^}]*"forfeits":4,' ttt run cup.ron --json
expect 'report\.html' ttt report results/cup.db -o report.html
expect '<script type="importmap">' cat report.html
expect '"stuck"' cat report.html

# It runs a program, which here is itself as an engine.
engine="gomocup:command='${*: -1}' engine blocker --protocol gomocup,ms=20000"
expect '"forfeits":0,.*"forfeits":0,' ttt play "$engine" centre --size 9 --in-a-row 5 --games 4 --json

"${command[@]}" serve --port 0 --no-open --json </dev/null >served.json 2>served.log &
server=$!
for _ in $(seq 600); do
  if [ -s served.json ]; then break; fi
  sleep 0.1
done
expect 'http://127\.0\.0\.1:' cat served.json served.log
address=$(grep -oE 'http://127\.0\.0\.1:[0-9]+' served.json)
expect 'src="/assets/play/main\.js"' fetch /
for file in "$assets"/*/*; do
  fetch "/assets${file#"$assets"}" | cmp - "$file"
done
echo "It plays, reports and serves from an empty folder."
