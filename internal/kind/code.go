package kind

import (
	"slices"
	"strings"
)

// isCode reports whether the number at text[start:end] is a status or an error code, and so tells faults apart.
// Any other number is a measure, a count or an id, and differs from run to run.
func isCode(text string, start, end int) bool {
	number, after := text[start:end], text[end:]
	if len(number) == 10 && hasPrefix(strings.ToLower(number), "0x800", "0x887", "0x888", "0xc00") { // as Windows and DirectX give them
		return true
	}
	before := trimSeparators(text[:start], ` =:[("'#-`)
	if before == "" || len(number) > 10 || !all(number, isDigit) && !hasPrefix(number, "0x") {
		return hasPlainLabel(text, start, end)
	}
	if isFailedHTTPStatus(number) && (endsIn(before, "failed", "returned", "response", "responded with", "failed with", "received", "got") ||
		endsIn(before, "http/1.0", "http/1.1", "http/2")) && !startsUnit(after) {
		return true
	}
	last := before[len(before)-1]
	if last < 0x80 && strings.IndexByte("esportdn", last|0x20) < 0 { // the labels' last letters, which spares most numbers the lists
		return false
	}
	counts := len(after) > 1 && after[0] == ' ' && isLetter(after[1]) && len(number) < 3 // as in "Error: 3 files are missing"
	switch {
	case hasPlainLabel(text, start, end):
		return true
	case endsIn(before, "code", "코드"):
		return !endsIn(withoutLastWord(before, "code", "코드"), "room", "invite", "join", "lobby", "session", "hash", "key", "pin", "access", "방", "초대")
	case endsIn(before, "status", "hr"):
		return !startsUnit(after)
	case endsIn(before, "error", "err", "에러", "오류"):
		isMeasure := startsUnit(after) || hasFraction(text) && !tellsOfFailure(text) || endsIn(withoutLastWord(before, "error", "err", "에러", "오류"),
			"position", "pos", "location", "loc", "rotation", "distance", "prediction", "sync", "max", "avg", "mean", "total", "위치", "예측")
		return !isMeasure && (!counts || text[len(before):start] == " ")
	case endsIn(before, "result", "returned", "response", "reason"):
		return tellsOfFailure(text) && !counts && !startsUnit(after)
	}
	return false
}

// hasPlainLabel reports whether a number follows a label that can only be a code's, as in "HTTP status 404".
func hasPlainLabel(text string, start, _ int) bool {
	before := trimSeparators(text[:start], " =:[(")
	return before != "" && strings.IndexByte("esport", before[len(before)-1]|0x20) >= 0 &&
		endsIn(before, "errorcode", "error code", "exitcode", "exit code", "returncode", "return code", "statuscode", "status code",
			"responsecode", "response code", "httpstatus", "http status", "http", "errno", "lasterror", "hresult")
}

// trimSeparators is strings.TrimRight, less the time that it takes to prepare for each call.
func trimSeparators(text, separators string) string {
	for text != "" && strings.IndexByte(separators, text[len(text)-1]) >= 0 {
		text = text[:len(text)-1]
	}
	return text
}

// withoutLastWord takes off whichever of some labels a text ends in.
func withoutLastWord(text string, labels ...string) string {
	label := labels[slices.IndexFunc(labels, func(label string) bool { return endsIn(text, label) })]
	return trimSeparators(text[:len(text)-len(label)], " _")
}

func isFailedHTTPStatus(number string) bool {
	return len(number) == 3 && ("400" <= number && number <= "431" || "500" <= number && number <= "511")
}

func startsUnit(text string) bool {
	word := strings.TrimLeft(text, " ")
	if end := strings.IndexAny(word, " ,.;:)|"); end >= 0 {
		word = word[:end]
	}
	return slices.Contains([]string{"cm", "m", "uu", "units", "ms", "s", "%", "deg", "°", "frames", "bytes", "times"}, word)
}

func hasFraction(text string) bool {
	for i := 1; i < len(text); i++ {
		if isDigit(text[i-1]) && startsFraction(text[i:]) {
			return true
		}
	}
	return false
}

func tellsOfFailure(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"fail", "cannot", "could not", "couldn't", "unable", "refused", "rejected", "실패"},
		func(word string) bool { return strings.Contains(text, word) })
}
