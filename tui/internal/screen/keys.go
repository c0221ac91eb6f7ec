package screen

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tracecheck/internal/safetext"
	"tracecheck/tui/internal/hangul"
	"tracecheck/tui/internal/source"
)

// binding is a key, its action and its help. One with a brief description is also in the footer.
type binding struct {
	key.Binding
	about string
	do    func()
}

// bind takes keys separated by spaces. The first one is the label.
func bind(keys, about string, do func()) binding {
	names := strings.Fields(keys)
	return binding{key.NewBinding(key.WithKeys(names...), key.WithHelp(keyLabel(names[0]), "")), about, do}
}

func (b binding) brief(word string) binding {
	b.SetHelp(b.Help().Key, word)
	return b
}

var keyLabels = map[string]string{
	"up": "↑", "down": "↓", "left": "←", "right": "→", "pgup": "PgUp", "pgdown": "PgDn",
	"home": "Home", "end": "End", "enter": "Enter", "esc": "Esc", "tab": "Tab", "space": "Space", "backspace": "Backspace",
}

func keyLabel(name string) string {
	if label, ok := keyLabels[name]; ok {
		return label
	}
	return name
}

// failureKeys are e and E.
func (a *app) failureKeys(seek func(backward bool)) []binding {
	return []binding{
		bind("e", a.Pick("next failure", "다음 실패"), func() { seek(false) }).brief(a.Pick("next failure", "다음 실패")),
		bind("E", a.Pick("previous failure", "이전 실패"), func() { seek(true) }),
	}
}

func (a *app) noFailure(backward bool) {
	if backward {
		a.say("no failure before this", "이 앞에는 실패가 없습니다")
	} else {
		a.say("no failure after this", "이 뒤에는 실패가 없습니다")
	}
}

// bindings are the keys that work on a screen.
func (a *app) bindings(s screen) []binding {
	c := s.list()
	all := slices.Concat(s.bindings(), []binding{
		bind("down j", a.Pick("down; the wheel too", "아래로 (휠도 가능)"), func() { c.move(c.at + 1) }),
		bind("up k", a.Pick("up", "위로"), func() { c.move(c.at - 1) }),
		bind("pgdown space f", a.Pick("a page down", "한 쪽 아래로"), func() { c.scroll(c.height) }),
		bind("pgup b", a.Pick("a page up", "한 쪽 위로"), func() { c.scroll(-c.height) }),
		bind("g home", a.Pick("first row", "처음으로"), func() { c.move(0) }),
		bind("G end", a.Pick("last row", "끝으로"), func() { c.move(c.count - 1) }),
		bind("/", a.Pick("search for text", "텍스트 찾기"), func() { a.prompt = new(string) }).brief(a.Pick("search", "찾기")),
		bind("n", a.Pick("next match", "다음 찾기"), func() { a.find(false, 1) }),
		bind("N p", a.Pick("previous match", "이전 찾기"), func() { a.find(true, 1) }),
	})
	if at := s.here(); at.log != nil {
		all = append(all, bind("y", a.Pick("copy file:line, text", "파일:줄과 내용 복사"), func() { a.copyLine(at) }).brief(a.Pick("copy", "복사")))
		if _, there := s.(*logScreen); !there {
			all = append(all, bind("l", a.Pick("the raw log, here", "이 위치의 원본 로그"), func() { a.push(newLog(a, at)) }).brief(a.Pick("log", "로그")))
		}
		if _, there := s.(*signalsScreen); !there {
			all = append(all, bind("s", a.Pick("plot any number", "숫자 필드 그래프"), func() { a.push(newSignals(a, at)) }).brief(a.Pick("signals", "신호")))
		}
	}
	return append(all,
		bind("r", a.Pick("reload logs and packs", "로그와 팩 다시 읽기"), a.askToLoad),
		bind("esc backspace", a.Pick("back", "뒤로"), a.back),
		bind("?", a.Pick("these keys", "키 도움말"), func() { a.push(newHelp(a, s)) }),
		bind("q", a.Pick("quit", "종료"), func() { a.emit(tea.Quit) }))
}

// receive lets the keys that leave overtake slow work.
func (a *app) receive(k tea.KeyPressMsg) {
	stuck := (a.slow || len(a.stack) == 0 || a.tooSmall()) && a.prompt == nil
	typesSearch := a.slashQueued && len(a.queue) > 0
	a.slashQueued = typesSearch || k.Text == "/"
	switch {
	case k.String() == "ctrl+c":
		a.emit(tea.Interrupt)
	case stuck && !typesSearch && slices.Equal(keyNames(k), []string{"q"}):
		a.emit(tea.Quit)
	case a.slow && k.String() == "esc":
		a.abandon()
	case !a.tooSmall() || a.width == 0:
		a.enqueue(func() { a.press(k) })
	}
}

// keyNames returns the keys behind a message: one, unless an input method joined several into a syllable.
func keyNames(k tea.KeyPressMsg) []string {
	var keys string
	for _, r := range k.Text {
		keys += hangul.Keys(r)
	}
	if keys == "" {
		return []string{k.String()}
	} else if len(keys) == 1 && k.Mod.Contains(tea.ModShift) {
		keys = strings.Map(unicode.ToUpper, keys)
	}
	return strings.Split(keys, "")
}

func (a *app) press(k tea.KeyPressMsg) {
	if a.notice = ""; a.prompt != nil {
		a.edit(k)
		return
	}
	var inputs []func()
	for _, name := range keyNames(k) {
		inputs = append(inputs, func() { a.act(name) })
	}
	a.queue = append(inputs, a.queue...)
}

func (a *app) act(name string) {
	for _, b := range a.bindings(a.top()) {
		if slices.Contains(b.Keys(), name) {
			b.do()
			return
		}
	}
}

func (a *app) wheel(button tea.MouseButton) {
	const rows = 3
	switch button {
	case tea.MouseWheelUp:
		a.top().list().scroll(-rows)
	case tea.MouseWheelDown:
		a.top().list().scroll(rows)
	}
}

func (a *app) copyLine(at place) {
	catalog := a.catalog
	a.pending = fetch(func(ctx context.Context) ([]string, error) {
		lines, err := catalog.Lines(ctx, at.log)
		if err != nil {
			return nil, err
		}
		return lines.Texts(ctx, []int32{int32(at.line)})
	}, func(texts []string) {
		a.emit(tea.SetClipboard(safetext.Line(fmt.Sprintf("%s:%d: %s", at.log.Path, at.line, texts[0]))))
		a.say("copied %s:%d and its text", "%s:%d 줄을 복사했습니다", baseName(at.log), at.line)
	})
}

func baseName(log *source.Log) string { return log.Path[strings.LastIndexAny(log.Path, `/\`)+1:] }
