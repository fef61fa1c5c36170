#!/bin/sh
# Gradescope runs this once, to build the autograder.
# Zip it with run_autograder, rubric.ron, any file that the rubric names, and ttt for Linux.
set -eu
cd "$(dirname "$0")"
if [ ! -f ttt ] || [ ! -f rubric.ron ]; then
  echo "The autograder's zip must hold rubric.ron and a build of ttt for Linux on x86-64." >&2
  exit 1
fi
chmod +x ttt
./ttt --version
