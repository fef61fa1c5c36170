#!/usr/bin/env bash
# Plays a tournament as a Slurm job array, and merges the shards when all have succeeded:
#
#     cluster/slurm.sh matches/class.ron 16 [FLAG FOR TTT RUN...]
#
# Run it in a folder that every node sees, with ttt on the PATH or named by $TTT. Set the partition,
# account and time as sbatch reads them: SBATCH_PARTITION, SBATCH_ACCOUNT, SBATCH_TIMELIMIT.
# After a failure or a time-out, run it again: each shard goes on where it stopped.
set -euo pipefail

if [[ $# -lt 2 || ! $2 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 MATCH_FILE SHARDS [FLAG FOR TTT RUN...]" >&2
  exit 2
fi
match=$1 shards=$2
shift 2
stem=$(basename "$match")
stem=${stem%.*}
# A site may give jobs none of this environment, so they get the program's path as an argument.
ttt=$(command -v "${TTT:-ttt}" || echo "${TTT:-ttt}")
# The jobs' output has the seed.
umask 077
mkdir -p results

# Slurm copies each script from standard input, and hands it the arguments that follow.
array=$(sbatch --parsable --job-name="$stem" --array="1-$shards" --output=results/%x.%a.out \
  /dev/stdin "$ttt" "$shards" "$match" "$@" <<'SHARD'
#!/bin/sh
ttt=$1 shards=$2
shift 2
exec "$ttt" run "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "${SLURM_CPUS_PER_TASK:-1}"
SHARD
)

merge=$(sbatch --parsable --job-name="$stem" --output=results/%x.merge.out \
  --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
  /dev/stdin "$ttt" "$stem" "$shards" <<'MERGE'
#!/bin/bash
# Each by its name, since a pattern could take the shards of another match too.
for ((shard = 1; shard <= $3; shard++)); do files+=("results/$2.$shard-of-$3.db"); done
exec "$1" merge "${files[@]}" -o "results/$2.db"
MERGE
)

echo "Job ${array%%;*} plays the shards. Job ${merge%%;*} then writes results/$stem.db,"
echo "and the standings to results/$stem.merge.out."
