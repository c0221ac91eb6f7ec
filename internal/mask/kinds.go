package mask

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// detail is one form that a personal detail takes.
type detail struct {
	kind string // for the stand-in
	// pattern has the value in the first of its groups that matched. It must treat all digits alike, since a
	// Masker remembers texts without their digits.
	pattern func() *regexp.Regexp
	accepts func(value string) bool // nil accepts any value
}

const (
	standInPrefix = "Masked"
	digits        = "0123456789"
	alphanumerics = digits + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

	// labelled follows a label, and takes its value, with or without quotes.
	labelled = `["']?\s*(?:=|:\s|:\b|:["'])\s*(?:"([^"]+)"|'([^']+)'|([^\s"',;&?|)\]}]+))`

	// A folder's name may have several words, but a file's extension ends the path.
	folderName = `(?:[^\s\\/:*?"<>|\[\]=,.]+(?:\.\d*)* ){0,6}[^\s\\/:*?"<>|\[\]=]+[\\/]+`
	// diskRoot leaves out Unreal's own paths, such as /Game/Maps or /MyPlugin/Maps.
	diskRoot = `(?:\b[A-Za-z]:[\\/]+|\\\\|(?:\.\.[\\/])+|\B/(?:home|Users|Volumes|root|mnt|media|opt|srv|var|tmp|usr|private|data|storage|` +
		`sdcard|builds?|workspace|github|__w)/)`
	// homeFolder is the end of a path that stops at a user's name.
	homeFolder = `(?:Users|home)[\\/]+[^\s\\/'"\]]+(?: [\p{Lu}\p{Hangul}][\pL.]*)*`
)

// pattern compiles at first use, since most commands mask nothing.
func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// longest is a pattern that takes the longest of its readings, not the first.
func longest(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		compiled := regexp.MustCompile(source)
		compiled.Longest()
		return compiled
	})
}

var (
	standIn      = pattern(standInPrefix + `(?:Secret|Email|Folder|Address|Id|Name)(?:\d+|\b)`)
	introduction = pattern(`^(?:Computer|User|Join succeeded): (.+)|\?Name=([^?"]+?)(?:[?"]| userId:|$)|-epicusername=(?:"([^"]+)"|(\S+))`)
)

// details are tried in order, so a form that can hold another comes before it.
var details = []detail{
	{"Secret", pattern(`(?i)\b(?:Bearer|Authorization: \w+) ([\w.~+/=-]{6,})|://([^\s/@:]+:[^\s/@]+)@`), isToken},
	{"Secret", pattern(`(?i)(?:password|passwd|passphrase|pwd|비밀번호)["']?\s*[=:]\s*(?:"([^"]+)"|'([^']+)'|([^\s&?]+))`), isPassword},
	{"Secret", pattern(`(?i)(?:token|secret|ticket|signature|credentials?|cookie|토큰|(?:api|access|private|auth|encryption)[ _-]?key)` + labelled), isToken},
	{"Secret", pattern(`\b(eyJ[\w-]{8,}(?:\.[\w-]+)*|(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|sk-)[\w-]{16,}|AKIA[A-Z\d]{16})`), nil},
	{"Email", pattern(`([\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,})`), nil},

	{"Folder", longest(`(` + diskRoot + `(?:` + folderName + `)*(?:` + homeFolder + `)?|\B/` + homeFolder + `)`), nil},
	{"Folder", pattern(`\B(/(?:` + folderName + `)+)[\w.-]+\.(?:cpp|h|inl|cs|so|log|ini|sav)\b`), nil},

	{"Name", pattern(`^Join succeeded: (.*\S)|\?Name=([^?"]+?) userId:|\?Name=([^\s?",]+)`), isName},
	{"Name", pattern(`(?i)(?:(?:player|user|nick|display|persona|computer|host)[ _]?name|닉네임)` + labelled), isName},
	{"Id", pattern(`(?i)(?:user|unique|net|login|machine|device|account|steam|player)[ _]?id` + labelled), isID},
	// A login is the computer's name and 32 hex digits. A Steam ID has four spellings.
	{"Id", pattern(`\b((?:[\w-]+-)?[\dA-Fa-f]{32,}|[\dA-Fa-f]{8}(?:-[\dA-Fa-f]{4}){3}-[\dA-Fa-f]{12})\b`), isNoCookie},
	{"Id", pattern(`(?:^|[^\d.]|\D\.)(\d{17}|\dx[\dA-Fa-f]{15})\b`), isSteamID},
	{"Id", pattern(`\b(STEAM_\d:\d:\d+|U:\d:\d{4,})`), nil},
	{"Name", pattern(`\b((?:DESKTOP|LAPTOP)-[A-Z\d]{7}[\w-]*)`), nil},

	{"Address", pattern(`(?:^|[^\d.])((?:\d{1,3}\.){3}\d{1,3})\b`), isRemoteIPv4},
	{"Address", pattern(`(?i)(?:^|[^\w:]|[g-z]\w*:)((?:[\da-f]{0,4}:){2,8}[\da-f]{1,4})\b`), isIPv6OrMAC},
	{"Address", pattern(`://(?:\w+@)?([A-Za-z][\w.-]*)|\b((?:[a-z\d-]{2,}\.)+(?:com|net|org|io|dev|gg|kr|cloud|local|lan|internal))\b`), isName},
}

// commonWords stand where a detail could, and are no one's.
var commonWords = []string{
	"true", "false", "none", "null", "invalid", "unknown", "player", "user", "admin", "root", "host", "localhost", "server", "client",
}

func isCommon(value string) bool { return slices.Contains(commonWords, strings.ToLower(value)) }

func isNumber(value string) bool { return strings.Trim(value, digits+".+-") == "" }

func isName(value string) bool {
	return !isCommon(value) && strings.ContainsFunc(value, unicode.IsLetter)
}

func isPassword(value string) bool { return value != "true" && value != "false" }

// isToken leaves a game's own tokens and tickets, which are numbers or short words, and the handshake's cookie.
func isToken(value string) bool {
	return !isNumber(value) && (len(value) >= 12 || strings.ContainsAny(value, digits+":"))
}

// isID leaves the small numbers that tell a session's players apart.
func isID(value string) bool { return len(value) >= 8 }

// isNoCookie leaves the 60 digits that pair a client's log with its server's. They mean nothing after the handshake.
func isNoCookie(value string) bool { return len(value) != 60 || !isNumber(value) }

func isSteamID(value string) bool {
	return strings.HasPrefix(value, "7656") || strings.HasPrefix(value, "0x1100001")
}

func isRemoteIPv4(value string) bool {
	address, err := netip.ParseAddr(value)
	return err == nil && !address.IsLoopback() && !address.IsUnspecified()
}

// isIPv6OrMAC leaves times of day, and C++ names such as Face::Add.
func isIPv6OrMAC(value string) bool {
	return value != "::1" && (strings.Contains(value, "::") && strings.ContainsAny(value, digits) || strings.Count(value, ":") >= 5)
}
