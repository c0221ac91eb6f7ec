#!/usr/bin/env bash
# Cross-compiles tests for Windows and runs them under Wine. It takes the arguments of `go test`.
#
#   scripts/test-windows.sh ./ingest -run Writer
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=scripts/mingw.sh
source "$here/mingw.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
target_windows "$work"
printf '{"Replace": {"%s": "%s"}}' "$(go env GOROOT)/src/testing/wine.go" "$here/windows/delete_fallback.go.txt" >"$work/overlay.json"
go test -trimpath -vet=off -overlay "$work/overlay.json" -ldflags "$windows_ldflags" -exec "'$here/wine.sh'" "$@"
