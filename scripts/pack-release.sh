#!/usr/bin/env bash
# Packs a binary with its licences, manual, examples and completions, and prints the archive's path.
#
# Usage: scripts/pack-release.sh BINARY SYSTEM FOLDER, where SYSTEM is such as linux-x86_64.
set -euo pipefail
binary=${1:?give a binary} system=${2:?give a system} folder=${3:?give a folder}
root=$(dirname "$0")/..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

version=$("$binary" --version)
name=ttt-${version#ttt }-$system
mkdir -p "$folder" "$work/$name/completions"
cp "$binary" "$root/licenses/THIRD-PARTY-LICENSES.txt" "$work/$name"
git -C "$root" archive HEAD README.md CHANGELOG.md LICENSE docs players matches cluster examples/programs |
  tar -xf - -C "$work/$name"
for pair in bash:ttt.bash zsh:_ttt fish:ttt.fish powershell:_ttt.ps1 elvish:ttt.elv; do
  "$binary" completions "${pair%:*}" >"$work/$name/completions/${pair#*:}"
done

case $system in
windows-*) archive=$name.zip && (cd "$work/$name" && 7z a "../$archive" . >/dev/null) ;;
*) archive=$name.tar.gz && (cd "$work" && tar -czf "$archive" "$name") ;;
esac
mv "$work/$archive" "$folder"
echo "$folder/$archive"
