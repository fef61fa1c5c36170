#!/bin/sh
# Makes the word lists in data/ from Debian's `scowl` package (2020.12.07).
#
# Usage: scripts/make-word-list.sh
set -eu
export LC_ALL=C

scowl=/usr/share/dict/scowl
data=$(dirname "$0")/../data

if [ ! -d "$scowl" ]; then
    echo "$scowl is missing: install it with 'apt-get install scowl'" >&2
    exit 1
fi

excluded=$(grep -Ev '^(#|$)' "$data/excluded-words.txt")

# Writes the words of the given SCOWL sizes to a file. SCOWL keeps names and abbreviations in
# files of their own, and a-z alone leaves out possessives and accents.
make_list() {
    file=$1
    shift
    words=$(for size in "$@"; do
        cat "$scowl/english-words.$size" "$scowl/american-words.$size" || exit
    done)
    printf '%s\n' "$words" | grep -aEx '[a-z]{2,32}' | grep -Evx -e "$excluded" | sort -u |
        gzip -9 --no-name >"$data/$file"
}

make_list words.txt.gz 10 20 35 40 50
make_list common-words.txt.gz 10 20
cp /usr/share/doc/scowl/copyright "$data/words.LICENSE"
