package mask

import (
	"slices"
	"strings"
	"unicode"
)

// A label's value follows it in any of the ways that programs print one: Key=v, Key: v, "key":"v", JSON inside a
// JSON string, an escaped URL, or an XML element.
const (
	assigned = `(?:\\*["']|\]|&quot;|%22)?\s*(?:=>?|:|%3[ADad])\s*`
	quoted   = `\\+"((?:[^"\\]|\\[^"\\])+)\\+"|"((?:[^"\\]|\\.)+)"|'([^']+)'|(?:&quot;|%22)(.+?)(?:&quot;|%22)`
	// labelled takes a value that ends at a space or at punctuation.
	labelled = assigned + `(?:` + quoted + `|[\[({<]?([^\s"',;:&?|()\[\]{}<>\\][^\s"',;&?|)\]}<>\\]*))`

	passwordLabel = `(?:pass(?:word|wd|phrase|code)|pwd|\bpw|비밀 ?번호|패스워드|암호|비번)`
	// The other labels, from those that a game never uses for anything else to those that it often does.
	credentialLabel = `(?:authorization|(?:client|app|api)[ _-]?secret|(?:access|refresh|auth|session|login|bearer)[ _-]?(?:token|ticket)|` +
		`(?:api|access|private|auth|encryption|secret|session|signing|license|subscription|aes)[ _-]?key)`
	tokenLabel = `(?:token|secret|credentials?|토큰|시크릿|` + credentialLabel + `)`
	keyLabel   = `(?:key|ticket|signature|\bsig|cookie|auth|(?:\b|_)pass|(?:auth|exchange|login|[?&])[ _]?code|키|티켓)`
)

var (
	passwordWords  = containing("pass", "pw", "비밀", "패스워드", "암호", "비번")
	secretWords    = containing("token", "secret", "credential", "auth", "key", "ticket", "토큰", "시크릿")
	issuerPrefixes = containing("eyj", "akia", "asia", "aiza", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "_pat_", "glpat-", "xox",
		"sk-", "sk_", "rk-", "rk_", "npm_", "hf_", "whsec_", "ya29.", "eg1~")
	keyWords = containing("key", "ticket", "sig", "cookie", "auth", "pass", "code", "키", "티켓")
)

// secrets are the forms of a password, a token or a key: by its place, by its label, by its issuer's prefix, and
// last by being a long run of random characters.
var secrets = []form{
	{Secret, containing("private key"), pattern(`-----BEGIN [A-Z ]*PRIVATE KEY-----\s*([^-]+)`), nil},
	{Secret, containing("hook"), pattern(`(?i):\\*/\\*/[^\s"']*?hook[^\s/]*/([^\s"'<>]{12,})`), nil},
	{Secret, containing("://"), pattern(`://([^\s/@:]*:[^\s/@]+|[\w-]{16,})@`), nil},
	{Secret, containing("bearer", "authorization"), pattern(`(?i)\b(?:Bearer|Authorization` + assigned + `\\*"?[a-z]{3,10}) ([\w.~+/=-]{6,})`), isToken},

	{Secret, passwordWords, pattern(`(?i)` + passwordLabel + assigned + `(?:` + quoted + `|([^\s&?:"\\][^\s&?]*))`), isPassword},
	{Secret, passwordWords, pattern(`(?i)(?:^|\s)--?[\w.-]*` + passwordLabel + `\s+(?:` + quoted + `|([^\s-]\S*))|<\w*` + passwordLabel + `>([^<]+)</`), isPassword},
	// An & or a ? ends a password only where another option follows it.
	{Secret, passwordWords, pattern(`(?i)` + passwordLabel + assigned + `[^\s&?]+[&?]([^\s=]+)(?:\s|$)`), isPassword},
	{Secret, containing("curl ", "p4 "), pattern(`\bcurl .*?(?:-u|--user) +[^\s:]+:(\S+)|\bp4 .*?-P +(\S+)`), isPassword},
	{Secret, secretWords, pattern(`(?i)` + credentialLabel + labelled), isCredential},
	{Secret, secretWords, pattern(`(?i)` + tokenLabel + labelled), isToken},
	{Secret, secretWords, pattern(`(?i)(?:^|\s)--?[\w.-]*` + tokenLabel + `\s+(?:` + quoted + `|([^\s-]\S*))|<\w*` + tokenLabel + `>([^<]+)</`), isToken},
	{Secret, keyWords, pattern(`(?i)` + keyLabel + labelled), isKey},
	// In a sentence, as in "the token abc123 has expired".
	{Secret, containing("token", "secret", "key", "pass", "ticket"),
		pattern(`(?i)\b(?:token|secret|key|password|passphrase|ticket)(?: is| was)? ['"\[(]?([\w+/=~-]{8,})`), isKey},

	{Secret, issuerPrefixes, pattern(`\b(eyJ[\w-]{8,}(?:\.[\w-]+)*|A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}|` +
		`(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[sr]k[-_]|npm_|hf_|whsec_|ya29\.|eg1~)[\w.-]{16,})`), hasDigitOrCapital},
	{Secret, runOf(alphanumerics, randomRun), pattern(`(?:^|[^\w+/.\\-])([\w+][\w+/-]{19,}={0,2})|://\S*?/([\w-]{20,})`), isRandom},
}

func isPassword(value string) bool { return !isPlaceholder(value) && strings.Trim(value, "*") != "" }

// isCredential leaves the scheme before a credential, and a word on how it fared.
func isCredential(value string) bool {
	return len(value) >= 6 && isPassword(value) && !isEngineName(value) &&
		!slices.Contains([]string{"bearer", "digest", "failed", "denied", "expired", "missing", "required"}, strings.ToLower(value))
}

// isToken leaves a game's own tokens and secrets, which are numbers, short words, or the names of objects.
func isToken(value string) bool {
	return !isNumber(value) && !isEngineName(value) && !isPlaceholder(value) &&
		(len(value) >= 12 || len(value) >= 3 && strings.ContainsAny(value, digits+":"))
}

// isKey asks more than isToken: a key may be a button or a map's, and a signature a function's.
func isKey(value string) bool {
	return len(value) >= 8 && strings.ContainsAny(value, digits) && isToken(value) && (!strings.ContainsAny(value, "_.") || isRandom(value)) &&
		!numberedWords().MatchString(value)
}

var (
	// engineName matches an asset's path, an instance such as Door_C_3, and words joined by underscores or dots.
	engineName    = pattern(`^/\w+/[\w/]+(?:\.[\w:.]+)?$|^[A-Z]\w*_(?:C|\d{1,2}|2147\d{6})$|^[A-Z]+(?:[a-z]{2,}[A-Z]*)*(?:(?:[_.]|::)(?:[A-Z]+[a-z]{2,})+)+$`)
	numberedWords = pattern(`^(?:[A-Z][a-z]{2,}\d{0,3}|\+F?\d*)+$`)
	piece         = pattern(`[A-Z]?[a-z]+|[A-Z]+|\d+`)
	separator     = pattern(`[^A-Za-z\d]+`)
	hasHash       = runOf(digits+"ABCDEF", randomRun)
)

func isEngineName(value string) bool { return engineName().MatchString(value) && !isRandom(value) }

func hasDigitOrCapital(value string) bool {
	return strings.ContainsFunc(value, func(c rune) bool { return unicode.IsDigit(c) || unicode.IsUpper(c) })
}

// randomRun is how many letters and digits in a row it takes to tell chance from a name.
const randomRun = 16

// isRandom reports whether some run of a text keeps changing between capitals, small letters and digits, and holds few words.
// Hex digits and capitals alone do not count: Unreal names actors, packages and shaders so.
func isRandom(value string) bool {
	if strings.HasPrefix(value, "_Z") { // a C++ symbol
		return false
	}
	for _, run := range separator().Split(value, -1) {
		if len(run) < randomRun || !strings.ContainsAny(strings.TrimPrefix(run, "0x"), "ghijklmnopqrstuvwxyz") || hasHash(run) {
			continue
		}
		pieces, inWords := piece().FindAllString(run, -1), 0
		for _, p := range pieces {
			if len(p) >= 4 && strings.ContainsAny(p, "aeiouy") {
				inWords += len(p)
			}
		}
		if 10*len(pieces) >= 3*len(run) && 2*inWords < len(run) && (strings.ContainsAny(run, digits) || 4*inWords < len(run)) {
			return true
		}
	}
	return false
}
