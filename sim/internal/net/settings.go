package net

import (
	"math"

	"tracecheck/sim/internal/scene"
	"tracecheck/sim/internal/uelog"
)

var (
	lag    = scene.Whole{Name: "lag", Help: "round trip, in ms", Max: 4000, Default: 200}
	jitter = scene.Whole{Name: "jitter", Help: "the most that one packet is delayed further, in ms", Max: 4000, Default: 30}
	loss   = scene.Number{Name: "loss", Help: "packets lost, in percent", Max: 90, Default: 2}
)

// Settings lists the connection's settings, then the scene's own.
func Settings(own ...scene.Setting) []scene.Setting {
	return append([]scene.Setting{lag, jitter, loss}, own...)
}

// Of returns the conditions that a run's settings ask for.
func Of(run *scene.Run) Conditions {
	return Conditions{
		RoundTrip: float64(lag.Of(run)) / 1000,
		Jitter:    float64(jitter.Of(run)) / 1000,
		Loss:      loss.Of(run) / 100,
	}
}

// Open returns the run's channel of that name.
func Open[M any](run *scene.Run, name string) *Channel[M] {
	return NewChannel[M](Of(run), run.Rand("channel "+name))
}

// StartSession writes the start of a PIE session that one lagged client joins.
func StartSession(log *uelog.Log, level string, c Conditions) {
	log.StartPIE(level)
	log.Join(level, "SIM-CLIENT")
	log.PktLag(int(math.Round(c.RoundTrip * 1000)))
}
