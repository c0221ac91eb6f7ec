package play

import (
	"tracecheck/grammar"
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
}

// Join makes timelines of the judged sessions that share a handshake cookie. With
// onePlay, it also joins those that do not, on the user's word. Call it after Choose.
func (p *Play) Join(onePlay bool) error {
	links, err := p.cookieLinks(), error(nil)
	assumed := map[sessionOf]bool{}
	if onePlay {
		var stated []link
		stated, err = p.statedLinks(links, assumed)
		links = append(links, stated...)
	}
	// A host is a server that is no one's client. Those come first, so that each takes in all that is linked to it.
	isClient, of := map[sessionOf]bool{}, map[sessionOf][]link{}
	for _, l := range links {
		isClient[l.client], of[l.server], of[l.client] = true, append(of[l.server], l), append(of[l.client], l)
	}
	for _, mayBeClient := range []bool{false, true} {
		for _, file := range p.Files {
			for _, n := range file.JudgedSessions() {
				if s := (sessionOf{file, n}); of[s] != nil && file.Member(n) == nil && (mayBeClient || !isClient[s]) {
					p.Timelines = append(p.Timelines, gather(s, of, isClient, assumed))
				}
			}
		}
	}
	return err
}

// gather makes the timeline of a host and of all that links lead to from it.
func gather(host sessionOf, links map[sessionOf][]link, isClient, assumed map[sessionOf]bool) *Timeline {
	t := &Timeline{}
	add := func(s sessionOf, shift, uncertainty float64) {
		m := &Member{File: s.file, Session: s.session, Side: grammar.Server, Shift: shift, Uncertainty: uncertainty, Timeline: t}
		if isClient[s] && s != host {
			m.Side = grammar.Client
		}
		t.Members, t.Assumed, s.file.members[s.session] = append(t.Members, m), t.Assumed || assumed[s], m
	}
	add(host, 0, 0)
	for i := 0; i < len(t.Members); i++ {
		m := t.Members[i]
		here := sessionOf{m.File, m.Session}
		for _, l := range links[here] {
			other, shift := l.client, (l.from+l.to)/2-l.at
			if other == here {
				other, shift = l.server, -shift
			}
			if other.file.Member(other.session) == nil {
				add(other, m.Shift+shift, m.Uncertainty+(l.to-l.from)/2)
			}
		}
	}
	t.gatherMarks()
	t.shareTyped()
	return t
}

// cookieLinks pairs each server's challenge with a response to it in another file, in the order in which the clients came.
func (p *Play) cookieLinks() (links []link) {
	type step struct {
		cookie string
		step   handshakeStep
	}
	first := map[step]sessionOf{}
	times := map[step]float64{}
	var cookies []string
	for _, file := range p.Files {
		for _, h := range file.handshakes {
			key, s := step{h.cookie, h.step}, sessionOf{file, h.Session}
			if _, seen := first[key]; seen || len(file.PartsOf(h.Session)) == 0 {
				continue
			}
			if first[key], times[key] = s, h.T; h.step == challenge {
				cookies = append(cookies, h.cookie)
			}
		}
	}
	for _, cookie := range cookies {
		l := link{server: first[step{cookie, challenge}], client: first[step{cookie, response}], from: times[step{cookie, challenge}], at: times[step{cookie, response}]}
		if l.to = l.from + unansweredWindow; first[step{cookie, ack}] == l.server {
			l.to = max(times[step{cookie, ack}], l.from)
		}
		if l.client.file != nil && l.client.file != l.server.file {
			links = append(links, l)
		}
	}
	return links
}
