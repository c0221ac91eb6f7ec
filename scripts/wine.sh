#!/usr/bin/env bash
# Runs a Windows program under Wine, in a prefix of its own.
#
#   scripts/wine.sh PROGRAM.exe [ARGUMENT]...
set -euo pipefail

here=$(dirname "$0")
export WINEPREFIX=${TRACECHECK_WINEPREFIX:-${XDG_CACHE_HOME:-$HOME/.cache}/tracecheck/wine}
export WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# Wine reads file names in the locale's encoding, and in the C locale Hangul is lost.
export LC_CTYPE=C.UTF-8
unset LC_ALL

random_dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
mkdir -p "$WINEPREFIX"
(
	flock 9
	if [[ ! -e $WINEPREFIX/system.reg ]]; then
		wine winecfg -v win10 </dev/null >/dev/null 2>&1 9>&-
	fi
	if [[ ! -e $random_dll ]]; then
		# shellcheck source=scripts/mingw.sh
		source "$here/mingw.sh"
		find_mingw
		"$mingw-gcc" -shared -o "$random_dll" "$here/windows/bcryptprimitives.c" -ladvapi32
	fi
	# Wine's services would otherwise be started by the program, and hold its output open.
	if wineserver --persistent=30 </dev/null >/dev/null 2>&1 9>&-; then
		wine cmd /c exit </dev/null >/dev/null 2>&1 9>&-
	fi
) 9>"$WINEPREFIX/lock"
exec wine "$@"
