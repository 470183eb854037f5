#!/bin/sh
# Runs every test. Arguments go to go test, which does not report skips by itself.
set -e
cd "$(dirname "$0")"
go test ./... "$@"
command -v chromium >/dev/null || command -v chromium-browser >/dev/null ||
	echo "Skipped the browser tests of hemlock serve: chromium is not on PATH."
