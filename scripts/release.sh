#!/usr/bin/env bash
# Builds release archives and their checksums.
#
#   scripts/release.sh VERSION [linux|windows|darwin]...
#
# On Linux the default is linux and windows; elsewhere it is the host. The archives go to
# $DIST (default dist). See mingw.sh for the Windows cross compiler.
set -euo pipefail

version=${1:-}
if [[ ! $version =~ ^[0-9A-Za-z][0-9A-Za-z.+-]*$ ]]; then
	echo "usage: $0 VERSION [linux|windows|darwin]..." >&2
	exit 2
fi
shift
root=$(cd "$(dirname "$0")/.." && pwd)
dist=$(mkdir -p "${DIST:-$root/dist}" && cd "${DIST:-$root/dist}" && pwd)
cd "$root"
# shellcheck source=scripts/mingw.sh
source scripts/mingw.sh
host=$(go env GOHOSTOS)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CGO_ENABLED=1

compile() { # OUTPUT [LINKER FLAG]
	go build -trimpath -buildvcs=false -ldflags "-s -w -X main.version=$version ${2:-}" -o "$1" ./cmd/tracecheck
}

# check_imports fails if an exe needs a DLL that Windows 10 does not come with.
check_imports() { # EXE
	"$objdump" -p "$1" | awk '/DLL Name:/ { print tolower($3) }' | tr -d '\r' >"$work/imports"
	if grep -Ev '^(api-ms-win-crt-.*|advapi32|bcrypt|kernel32|ntdll|rstrtmgr|ucrtbase|user32|ws2_32|wsock32)\.dll$' "$work/imports" >&2; then
		echo "error: the exe needs the DLLs above, which are not known to come with Windows" >&2
		return 1
	fi
}

# licences prints the licence files of one module, and fails if it has none.
licences() { # MODULE FOLDER
	local file found=
	for file in "$2"/{LICEN[CS]E,[Ll]icen[cs]e,COPYING,NOTICE,PATENTS}*; do
		if [[ -f $file ]]; then
			printf '\n==== %s: %s\n\n' "$1" "${file##*/}"
			cat "$file"
			found=yes
		fi
	done
	if [[ -z $found ]]; then
		echo "error: $1 is linked in, and has no licence file in $2" >&2
		return 1
	fi
}

# notices prints the licence of everything that is linked in.
notices() {
	local module folder
	echo "tracecheck $version holds the software below, each under its own licence."
	licences Go "$(go env GOROOT)"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/tracecheck | sort -u >"$work/modules"
	while read -r module folder; do
		licences "$module" "$folder"
	done <"$work/modules"
	cat scripts/licences/duckdb.txt
	if [[ $GOOS == windows ]]; then cat scripts/licences/mingw.txt; fi
}

pack_zip() { # FOLDER
	if command -v zip >/dev/null; then
		zip -qrX "$1.zip" "$1"
	else
		7z a -tzip "$1.zip" "$1" >/dev/null # Git for Windows has no zip
	fi
}

build() ( # SYSTEM
	export GOOS=$1
	if [[ $GOOS == windows ]]; then target_windows "$work"; fi
	name=tracecheck-$version-$GOOS-$(go env GOARCH)
	mkdir "$work/$name"
	notices >"$work/$name/THIRD-PARTY.txt"
	for extra in README*.md LICENSE* docs; do
		if [[ -e $extra ]]; then cp -R "$extra" "$work/$name/"; fi
	done
	if [[ $GOOS == windows ]]; then
		compile "$work/$name/tracecheck.exe" "$windows_ldflags"
		check_imports "$work/$name/tracecheck.exe"
		cd "$work"
		pack_zip "$name"
		mv "$name.zip" "$dist/"
	else
		compile "$work/$name/tracecheck"
		COPYFILE_DISABLE=1 tar -C "$work" -czf "$work/$name.tar.gz" "$name" # without macOS's attribute files
		mv "$work/$name.tar.gz" "$dist/"
	fi
)

if [[ $# == 0 && $host == linux ]]; then
	set -- linux windows
elif [[ $# == 0 ]]; then
	set -- "$host"
fi
for system in "$@"; do
	if [[ $system != "$host" && $system != windows ]]; then
		echo "error: $system cannot be built on $host; name $host or windows" >&2
		exit 2
	fi
done
for system in "$@"; do
	build "$system"
done

cd "$dist"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" "tracecheck-$version"-[dlw]*-*.* | tee SHA256SUMS
