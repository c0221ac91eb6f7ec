#!/usr/bin/env bash
# On Linux: builds the Linux and Windows archives, uses each outside the checkout, and runs
# the tests of the packages that have Windows code. Windows programs run under Wine.
#
#   scripts/check-release.sh VERSION
#
# The checks include --source and --changed. Under Wine, --changed needs WINDOWS_GIT to name a folder that holds git.exe.
set -euo pipefail

for program in git wine wineserver zip; do
	if ! command -v "$program" >/dev/null; then
		echo "error: $program is not installed" >&2
		exit 2
	fi
done
DIST=$(realpath -m "${DIST:-$(dirname "$0")/../dist}")
export DIST
cd "$(dirname "$0")/.."
scripts/release.sh "${1:-}" linux windows
go test -count=1 -timeout 30m -v -run '^TestArchives$' ./scripts
mapfile -t packages < <(find . -name '*_windows*.go' -printf '%h\n' | sort -u)
scripts/test-windows.sh -count=1 "${packages[@]}"
