#!/usr/bin/env bash
# Plays a tournament's shards with GNU parallel, then merges them:
#
#     cluster/parallel.sh matches/class.ron 16 [OPTION FOR PARALLEL...]
#
# Each shard takes one core. To use other machines, add --sshlogin lab1,lab2 --workdir . in a
# folder that they all see, with ttt on their PATH or named by $TTT. The match file needs a seed.
# After a failure, run it again: each shard goes on where it stopped.
set -euo pipefail

if [[ $# -lt 2 || ! $2 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 MATCH_FILE SHARDS [OPTION FOR PARALLEL...]" >&2
  exit 2
fi
match=$1 shards=$2 ttt=${TTT:-ttt}
shift 2
stem=$(basename "$match")
stem=${stem%.*}

seq "$shards" | parallel --quote "$@" "$ttt" run "$match" --shard "{}/$shards" --jobs 1 >&2
# Each by its name, since a pattern could take the shards of another match too.
files=()
for ((shard = 1; shard <= shards; shard++)); do files+=("results/$stem.$shard-of-$shards.db"); done
"$ttt" merge "${files[@]}" -o "results/$stem.db"
