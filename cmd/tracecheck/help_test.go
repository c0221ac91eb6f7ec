package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/charmbracelet/x/ansi"
)

func inKorean(t *testing.T, line string) string {
	t.Helper()
	var out strings.Builder
	run(t.Context(), append([]string{"--lang", "ko"}, strings.Fields(line)...), nil, &out, &out)
	return out.String()
}

func TestEveryHelpPageIsKoreanAndFits(t *testing.T) {
	t.Setenv("COLUMNS", "80")
	english := regexp.MustCompile(`(?i)\b(the|of|usage|flags:|arguments|commands)\b|\{enum\}|%!|` + filler)
	var visit func(node *kong.Node)
	visit = func(node *kong.Node) {
		page := inKorean(t, node.Path()+" --help")
		if word := english.FindString(page); word != "" || !strings.HasPrefix(page, "사용법") {
			t.Errorf("%s has %q in:\n%s", node.FullPath(), word, page)
		}
		_, flags, _ := strings.Cut(page, "\n플래그:")
		for line := range strings.Lines(flags) {
			if ansi.StringWidth(line) > 80 {
				t.Errorf("%s has too wide a line: %s", node.FullPath(), line)
			}
		}
		for _, child := range node.Children {
			visit(child)
		}
	}
	visit(kong.Must(&commandLine{}, kong.Vars{"version": ""}).Model.Node)
}

// This fails if a new version of kong rewords an error.
func TestUsageErrorsAreKorean(t *testing.T) {
	english := regexp.MustCompile(`\b(expected|unexpected|unknown|missing|must|mean|perhaps|or|together|see|error)\b|%!`)
	for _, line := range []string{
		"chek", "s", "check", "rules", "rules new a", "export a b", "check a --fromat x", "check a --format x", "check a --format",
		"check a --rules --x", "check a --stamp x --no-stamp", "sim --fps x", "sim --bug", "scan a --top x", "scan a --all=3",
	} {
		if said := inKorean(t, line); english.MatchString(strings.ReplaceAll(said, "--must", "")) || !strings.HasPrefix(said, "오류: ") {
			t.Errorf("%s: %s", line, said)
		}
	}
}
