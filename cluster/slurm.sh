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
stem=$(basename "${match%.*}")
export TTT=${TTT:-ttt}
mkdir -p results

# Slurm copies each script from standard input, and hands it the arguments that follow.
array=$(sbatch --parsable --job-name="$stem" --array="1-$shards" --output=results/%x.%a.out \
  /dev/stdin "$shards" "$match" "$@" <<'SHARD'
#!/bin/sh
shards=$1
shift
exec "$TTT" run "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "${SLURM_CPUS_PER_TASK:-1}"
SHARD
)

merge=$(sbatch --parsable --job-name="$stem" --output=results/%x.merge.out \
  --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes /dev/stdin "$stem" "$shards" <<'MERGE'
#!/bin/sh
exec "$TTT" merge "results/$1".*-of-"$2".db -o "results/$1.db"
MERGE
)

echo "Job ${array%%;*} plays the shards. Job ${merge%%;*} then writes results/$stem.db,"
echo "and the standings to results/$stem.merge.out."
