#!/bin/sh
# Gradescope runs this once, to build the autograder.
# Zip it with run_autograder, ttt.ron, rubric.ron, the staff folder, any other file that the
# rubric names, and ttt for Linux.
set -eu
cd "$(dirname "$0")"
for file in ttt ttt.ron rubric.ron staff/marking.ron; do
  if [ ! -f "$file" ]; then
    echo "The autograder's zip must hold $file. Its ttt must be for Linux on x86-64." >&2
    exit 1
  fi
done
chmod +x ttt
./ttt --version
