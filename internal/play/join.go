package play

import (
	"tracecheck/grammar"
	"tracecheck/internal/engine"
)

// unansweredWindow is how long, in seconds, a client may take to answer where the server prints no line after that.
// Over 14 real connections it took at most 0.33 s.
const unansweredWindow = 0.4

// sessionOf is a session of a file.
type sessionOf struct {
	file    *File
	session int
}

// link ties a client's clock to a server's: the client printed a line, at its time at, between two of the server's.
type link struct {
	server, client sessionOf
	from, to, at   float64
	// cookie is "" if the link rests on the user's word, and challenged, the server's line with it, is then unknown.
	cookie     string
	challenged engine.Moment
}

// join makes timelines of the judged sessions that share a handshake cookie. With
// onePlay, it also joins those that do not, on the user's word.
func (set *Set) join(onePlay bool) error {
	links, err := set.cookieLinks(), error(nil)
	assumed := map[sessionOf]bool{}
	if onePlay {
		var stated []link
		stated, err = set.statedLinks(links, assumed)
		links = append(links, stated...)
	}
	of := map[sessionOf][]link{}
	for _, l := range links {
		of[l.server], of[l.client] = append(of[l.server], l), append(of[l.client], l)
	}
	for s, own := range of {
		s.file.visits[s.session] = s.visits(own)
	}
	for _, file := range set.Files {
		for _, n := range file.JudgedSessions() {
			if t := gather(sessionOf{file, n}, of[sessionOf{file, n}], assumed); t != nil {
				set.Timelines = append(set.Timelines, t)
			}
		}
	}
	return err
}

// gather makes the timeline of a host and of the visits that were paid to it. It is nil if none is judged.
func gather(host sessionOf, links []link, assumed map[sessionOf]bool) *Timeline {
	t := &Timeline{}
	if host.judgedVisits(host) == nil {
		return nil
	}
	added := map[sessionOf]bool{}
	for _, l := range links {
		if l.server != host || added[l.client] || l.client.judgedVisits(host) == nil {
			continue
		}
		if t.Members == nil {
			t.add(&Member{File: host.file, Session: host.session, Side: grammar.Server}, host)
		}
		t.add(&Member{File: l.client.file, Session: l.client.session, Side: grammar.Client, Shift: (l.from+l.to)/2 - l.at, Uncertainty: (l.to - l.from) / 2}, host)
		added[l.client], t.Assumed = true, t.Assumed || assumed[l.client]
	}
	if t.Members == nil {
		return nil
	}
	t.closeStays()
	t.gatherMarks()
	t.shareTyped()
	return t
}

// judgedVisits lists, by index, the session's visits to a server that have judged lines.
func (s sessionOf) judgedVisits(server sessionOf) (all []int) {
	for i, v := range s.file.visits[s.session] {
		if judged := within(s.file.Judged(s.session), s.file.extentOf(s.session, i)); v.server == server && judged.FirstLine <= judged.LastLine {
			all = append(all, i)
		}
	}
	return all
}

// add gives a member its session's visits to the host.
func (t *Timeline) add(m *Member, host sessionOf) {
	m.Timeline, t.Members = t, append(t.Members, m)
	for n, i := range (sessionOf{m.File, m.Session}).judgedVisits(host) {
		v, extent := &m.File.visits[m.Session][i], m.File.extentOf(m.Session, i)
		if v.member = m; n == 0 {
			m.Span = extent
		}
		if m.Span.LastLine, m.Span.EndT = extent.LastLine, extent.EndT; m.Side == grammar.Client {
			m.addStay(v, within(m.File.Judged(m.Session), extent))
		}
	}
}

// cookieLinks pairs each server's challenge with a response to it in another file, in the order in which the clients came.
func (set *Set) cookieLinks() (links []link) {
	type step struct {
		cookie string
		step   engine.StepKind
	}
	first := map[step]sessionOf{}
	moments := map[step]engine.Moment{}
	var cookies []string
	for _, file := range set.Files {
		for _, h := range file.Steps {
			key, s := step{h.Detail, h.Kind}, sessionOf{file, h.Session}
			if _, seen := first[key]; seen || h.InStory() || len(file.PartsOf(h.Session)) == 0 {
				continue
			}
			if first[key], moments[key] = s, h.Moment; h.Kind == engine.Challenge {
				cookies = append(cookies, h.Detail)
			}
		}
	}
	for _, cookie := range cookies {
		l := link{server: first[step{cookie, engine.Challenge}], client: first[step{cookie, engine.Response}], cookie: cookie, challenged: moments[step{cookie, engine.Challenge}]}
		l.from, l.at = l.challenged.T, moments[step{cookie, engine.Response}].T
		if l.to = l.from + unansweredWindow; first[step{cookie, engine.Ack}] == l.server {
			l.to = max(moments[step{cookie, engine.Ack}].T, l.from)
		}
		if l.client.file != nil && l.client.file != l.server.file {
			links = append(links, l)
		}
	}
	return links
}
