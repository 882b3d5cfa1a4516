#!/bin/sh
# Double-click this file to open your club's page.
cd -- "$(dirname -- "$0")" || exit
{window}{python} -P -m cardprint serve "$@"
status=$?
# 130 is Ctrl-C.
if [ $status -ne 0 ] && [ $status -ne 130 ]; then
  echo "cardprint has stopped. Press Enter to close this window."
  read -r _
fi
exit $status
