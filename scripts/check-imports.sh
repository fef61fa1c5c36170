#!/usr/bin/env bash
# Fails if this ttt.exe needs a DLL that is no part of Windows itself.
set -euo pipefail
of_windows='advapi32|api-ms-win-core-.*|bcrypt|bcryptprimitives|combase|crypt32|kernel32|msvcrt|ntdll|ole32|shell32|user32|userenv|ws2_32'

imports=$(objdump -p "${1:?give the path of ttt.exe}" | tr -d '\r' | sed -n 's/.*DLL Name: //p')
if grep -ivxE "($of_windows)\.dll" <<<"${imports:-(nothing was listed)}"; then
  echo "$1 needs the above, which a student's Windows may lack." >&2
  exit 1
fi
echo "It needs only Windows' own DLLs."
