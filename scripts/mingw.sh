# shellcheck shell=bash
# Sourced by the scripts that build for Windows.

# find_mingw sets $mingw to the prefix of a UCRT cross compiler's programs. It uses the
# toolchain in the folder $MINGW, and installs conda-forge's there if there is none.
find_mingw() {
	local folder=${MINGW:-${XDG_CACHE_HOME:-$HOME/.cache}/tracecheck/mingw}
	mingw=$folder/bin/x86_64-w64-mingw32
	if [[ -x $mingw-g++ ]]; then
		return
	elif ! command -v micromamba >/dev/null; then
		echo "error: $mingw-g++ is missing; install micromamba, or set MINGW to a folder with a UCRT MinGW" >&2
		return 2
	fi
	micromamba create --yes --quiet --prefix "$folder" --channel conda-forge 'gxx_impl_win-64=15.2' >&2
}

# target_windows points go at Windows, and sets $windows_ldflags and $objdump.
# shellcheck disable=SC2034 # they are for the caller
target_windows() { # SCRATCH_FOLDER
	local libraries=-lpthread shim symbol
	shim=$(dirname "${BASH_SOURCE[0]}")/windows/condition_variable.c
	export GOOS=windows GOARCH=amd64 CGO_ENABLED=1
	objdump=objdump
	if [[ $(go env GOHOSTOS) != windows ]]; then
		find_mingw
		export CC=$mingw-gcc CXX=$mingw-g++
		objdump=$mingw-objdump
	fi
	if [[ $("$(go env CC)" -v 2>&1) == *"Thread model: win32"* ]]; then
		"$(go env CC)" -O2 -c "$shim" -o "$1/condition_variable.o"
		libraries="$1/condition_variable.o $libraries"
		while read -r symbol; do
			libraries+=" -Wl,--wrap=${symbol#__wrap_}"
		done < <(grep -o '__wrap_[0-9A-Za-z_]*' "$shim")
	fi
	windows_ldflags="-extldflags '$libraries'"
}
