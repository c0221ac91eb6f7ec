package play

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"tracecheck/grammar"
	"tracecheck/ingest"
)

// lowWindow is the length, in seconds, of the stretch that fps_low measures.
const lowWindow = 5

// tick is the first line of a frame.
type tick struct {
	ingest.Moment
	frame int
}

// noteFrame keeps the first line of each frame.
func (f *File) noteFrame(e *ingest.Entry) {
	if e.Frame < 0 || e.Clock == grammar.NoClock || e.Continues {
		return
	}
	for len(f.ticks) <= e.Session {
		f.ticks = append(f.ticks, nil)
	}
	if own := f.ticks[e.Session]; len(own) == 0 || own[len(own)-1].frame != e.Frame {
		f.ticks[e.Session] = append(own, tick{ingest.Moment{Line: e.Line, Session: e.Session, T: e.T}, e.Frame})
	}
}

// steps returns the frames between each two of a session's lines. whole is false if there is a gap in
// which the counter, which goes round at 1000, may have gone round.
func (f *File) steps(session int) (steps []ingest.FrameSample, whole bool) {
	fps := f.Sessions[session].FPS
	if session >= len(f.ticks) || fps == 0 {
		return nil, false
	}
	ticks, longest, whole := f.ticks[session], max(900/fps, 8), true
	for i := 1; i < len(ticks); i++ {
		step := ingest.FrameSample{Moment: ticks[i].Moment, Seconds: ticks[i].T - ticks[i-1].T, Frames: (ticks[i].frame - ticks[i-1].frame + 1000) % 1000}
		switch {
		case i == 1 && step.Frames == 1: // the first frame loads the map
		case step.Seconds > longest:
			whole = false
		case step.Seconds > 0 && float64(step.Frames) < 1000*step.Seconds+10: // else another thread printed a frame late
			steps = append(steps, step)
		}
	}
	return steps, whole && steps != nil
}

// ShowsEveryFrame reports whether a session's lines are close enough together to show any drop in its frame rate.
func (f *File) ShowsEveryFrame(session int) bool {
	_, whole := f.steps(session)
	return whole
}

// measureFacts gives the mean frame time between each two lines of a play, and at its end its duration, clients, fps and fps_low.
func (f *File) measureFacts() (facts []Fact) {
	for n, s := range f.Sessions {
		if !f.Measures || n == 0 && len(f.Sessions) > 1 || s.LastLine == 0 {
			continue
		}
		steps, _ := f.steps(n)
		for _, step := range steps {
			facts = append(facts, Fact{step.Moment, SessionCategory, fmt.Sprintf("frame_ms=%.1f ms", 1000*step.Seconds/float64(step.Frames))})
		}
		text := fmt.Sprintf("clients=%d", f.clientsOf(n))
		if s.Timed {
			text += fmt.Sprintf(" | duration=%.3f s", s.EndT-s.StartT)
		}
		if s.FPS > 0 && spanMostOf(f.samples(n, s.FirstLine, s.LastLine), s.EndT-s.StartT) {
			text += fmt.Sprintf(" | fps=%.0f", s.FPS)
		}
		if low := lowestRate(steps); !math.IsInf(low, 1) {
			text += fmt.Sprintf(" | fps_low=%.1f", low)
		}
		facts = append(facts, Fact{ingest.Moment{Line: s.LastLine, Session: n, T: s.EndT}, SessionCategory, text})
	}
	return facts
}

// lowestRate is the frame rate of the slowest stretch of lowWindow, or infinity if the steps are too few.
func lowestRate(steps []ingest.FrameSample) float64 {
	lowest, from, seconds, frames := math.Inf(1), 0, 0.0, 0
	for _, step := range steps {
		seconds, frames = seconds+step.Seconds, frames+step.Frames
		for ; seconds-steps[from].Seconds >= lowWindow-1e-6; from++ {
			seconds, frames = seconds-steps[from].Seconds, frames-steps[from].Frames
		}
		if seconds >= lowWindow-1e-6 {
			lowest = min(lowest, float64(frames)/seconds)
		}
	}
	return lowest
}

// clientsOf is the most clients in a session's play. A client's own log shows only itself, so a joined play gives the count.
func (f *File) clientsOf(session int) int {
	s := f.Sessions[session]
	if m := f.MemberAt(session, s.LastLine); m != nil {
		return m.Timeline.MostClients()
	}
	return f.MostClients(s.FirstLine, s.LastLine)
}

// MostClients is the most clients that were connected at once between two lines.
func (f *File) MostClients(first, last int) (most int) {
	from, _ := slices.BinarySearchFunc(f.clients, first+1, func(s setting, line int) int { return s.line - line })
	for _, s := range f.clients[max(from-1, 0):] {
		if s.line > last {
			break
		}
		count, _ := strconv.Atoi(s.value) // it was written from a number
		most = max(most, count)
	}
	return most
}
