#!/usr/bin/env bash
# The action's first step. Sets the output `binary` to the path of a tracecheck, and `build`
# to true if that has yet to be built.
set -euo pipefail

fail() {
	echo "::error title=tracecheck::$1"
	exit 2
}

if [[ -n $INPUT_BINARY ]]; then
	if [[ -f $INPUT_BINARY && $INPUT_BINARY != *[/\\]* ]]; then INPUT_BINARY=./$INPUT_BINARY; fi
	if [[ $INPUT_BINARY == *[$'\r\n']* ]] || ! "$INPUT_BINARY" --version; then
		fail "The input 'binary' does not name a tracecheck that runs here. Check its path and its execute bit."
	fi
	echo "binary=$INPUT_BINARY" >>"$GITHUB_OUTPUT"
	exit
fi

program=tracecheck ending=tar.gz
case $RUNNER_OS in
Windows) system=windows program=tracecheck.exe ending=zip ;;
macOS) system=darwin ;;
*) system=linux ;;
esac
case $RUNNER_ARCH in
X64) processor=amd64 ;;
ARM64) processor=arm64 ;;
*) fail "tracecheck runs only on X64 and ARM64 runners." ;;
esac
if [[ $system-$processor == windows-arm64 ]]; then
	fail "tracecheck has no build for Windows on ARM, since DuckDB's Go bindings have none. Use an X64 runner, or a Linux or macOS one."
fi

# The runner unpacks an action into _actions/OWNER/REPOSITORY/REF. That path is right even inside
# another composite action, where github.action_ref is the outer action's.
repository='' tag=''
if [[ ${GITHUB_ACTION_PATH//\\//} =~ /_actions/([^/]+/[^/]+)/(v[0-9]+\.[0-9]+\.[0-9]+[0-9A-Za-z.+-]*)/?$ ]]; then
	repository=${BASH_REMATCH[1]} tag=${BASH_REMATCH[2]}
fi
name=tracecheck-${tag#v}-$system-$processor
folder=$(mktemp -d "${RUNNER_TEMP//\\//}/tracecheck.XXXXXX")
cd "$folder"

download() { # FILE
	curl --fail --silent --show-error --location --retry 3 --connect-timeout 30 --output "$1" \
		"$GITHUB_SERVER_URL/$repository/releases/download/$tag/$1"
}

if [[ -z $tag ]] || ! download "$name.$ending"; then
	echo "There is no release archive for this version of the action and this runner, so tracecheck is built from source."
	printf 'build=true\nbinary=%s\n' "$folder/$program" >>"$GITHUB_OUTPUT"
	exit
fi

download SHA256SUMS || fail "The release has no SHA256SUMS, so its archive was not used."
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
got=$("${sum[@]}" <"$name.$ending")
if ! grep -qxF -e "${got%% *}  $name.$ending" -e "${got%% *} *$name.$ending" SHA256SUMS; then
	fail "$name.$ending does not match the release's SHA256SUMS, and was not used."
fi
if [[ $ending == zip ]]; then unzip -q "$name.zip"; else tar -xzf "$name.tar.gz"; fi
echo "binary=$folder/$name/$program" >>"$GITHUB_OUTPUT"
