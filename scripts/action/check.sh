#!/usr/bin/env bash
# The action's last step: turns its inputs into one `tracecheck check`, and exits as that does.
set -euo pipefail

finish() { # EXIT_CODE
	local verdict=error
	case $1 in
	0) verdict=pass ;;
	1) verdict=fail ;;
	3) verdict=untested ;;
	esac
	echo "verdict=$verdict" >>"$GITHUB_OUTPUT"
	exit "$1"
}

# GitHub does not enforce an input's `required`.
demand() { # VALUE MESSAGE
	if [[ $1 != *[![:space:]]* ]]; then
		echo "::error title=tracecheck::$2"
		finish 2
	fi
}

# add appends an argument for each line that is not blank.
add() { # PREFIX LINES
	local line
	while read -r line; do
		if [[ -n $line ]]; then arguments+=("$1$line"); fi
	done <<<"${2//$'\r'/}"
}

demand "$INPUT_RULES$INPUT_EXPECT$INPUT_MUST$INPUT_NEVER" \
	"Name the packs in the input 'rules', such as 'rules: stairs', or give 'expect', 'must' or 'never'. Otherwise a log of some other feature could pass the gate."
demand "$INPUT_LOGS" "Name the logs in the input 'logs', such as 'logs: playlogs'."

arguments=(check --format=github)
if [[ -n $INPUT_REPORTS ]]; then
	arguments+=("--report=html=$INPUT_REPORTS/tracecheck.html" "--report=junit=$INPUT_REPORTS/tracecheck.xml" "--report=json=$INPUT_REPORTS/tracecheck.json")
fi
add --stamp= "$INPUT_STAMP" # not last, since it takes the paths that follow it
add --rules= "$INPUT_RULES"
add --expect= "$INPUT_EXPECT"
add --must= "$INPUT_MUST"
add --never= "$INPUT_NEVER"
add --baseline= "$INPUT_BASELINE"
add --require= "$INPUT_REQUIRE"
add --allow-untested= "$INPUT_ALLOW_UNTESTED"
add --set= "$INPUT_SET"
add --source= "$INPUT_SOURCE"
add --changed= "$INPUT_CHANGED"
add --session= "$INPUT_SESSION"
add --lang= "$INPUT_LANG"
arguments+=(--)
add "" "$INPUT_LOGS"

code=0
"$BINARY" "${arguments[@]}" </dev/null || code=$?
finish "$code"
