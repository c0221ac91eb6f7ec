package report

import (
	"regexp"

	"tracecheck/internal/decode"
)

const (
	anyVerdict  = `(?:PASS|FAIL|UNTESTED|ERROR)`
	diagnostics = `(?:(?:warning|error|경고|오류): .*\n)`
	// textReport begins with a log and its length, and has the verdict near its end. After an error it may have nothing else.
	textReport = diagnostics + `*\S.*  \d+(?: lines?|줄)(?:, .*)?\n(?:.*\n)*` + anyVerdict + `  .*\n(?:.*\n){0,9}`
)

// looks tell a report of each format, of this release or an earlier one, from any other file.
var looks = map[string]string{
	"text":     `^(?:` + textReport + `|` + diagnostics + `+(?:(?:.*\n){0,2}ERROR  .*\n)?)$`,
	"json":     `^\{\s*"schema": \d+,\s*"verdict": "\w+",\s*"unproven"`,
	"junit":    `^<\?xml[^>]*>\s*<testsuites name="tracecheck"`,
	"github":   `^(?:` + textReport + `)?(?:::.*\n)*::notice title=tracecheck::.*\n$`,
	"markdown": `^\s*## \S+ ` + anyVerdict + ` · tracecheck\n`,
	"html":     `^<!DOCTYPE html>(?s:.*)<title>` + anyVerdict + ` · tracecheck</title>`,
}

// isEarlierReport decodes the sample, since PowerShell saves a command's output as UTF-16.
func (f File) isEarlierReport(sample []byte) bool {
	text, err := decode.Text(sample)
	return err == nil && regexp.MustCompile(looks[f.format]).MatchString(text)
}
