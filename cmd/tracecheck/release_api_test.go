// Code generated from the first release (commit 9a685de). DO NOT EDIT.

// This file names all that the first release exported, each with its type. It only has to compile.

package main

import (
	"context"
	"io"
	"time"

	"tracecheck/fixtures"
	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/rules"
	"tracecheck/sim"
	"tracecheck/tui"
)

var (
	_ func(string, string) ([]byte, error) = fixtures.Golden
)

var (
	_ grammar.Side                 = grammar.Client
	_ grammar.Clock                = grammar.Date
	_ grammar.Clock                = grammar.Elapsed
	_ grammar.Clock                = grammar.NoClock
	_ grammar.Side                 = grammar.NoSide
	_ func(string) (float64, bool) = grammar.ParseNumber
	_ func(string) grammar.Prefix  = grammar.ReadPrefix
	_ grammar.Side                 = grammar.Server
	_ grammar.Clock                = grammar.Timecode
)

func _(v grammar.Clock) {
	var (
		_ = (*uint8)(&v)
	)
}

func _(v grammar.Field) {
	var (
		_ *string  = &v.Key
		_ *string  = &v.Phrase
		_ *bool    = &v.IsNumber
		_ *float64 = &v.Number
		_ *string  = &v.Unit
		_ *string  = &v.Text
	)
}

func _(v grammar.Line) {
	var (
		_ *[]string        = &v.Tags
		_ *string          = &v.Tag
		_ *grammar.Side    = &v.Side
		_ *int             = &v.Instance
		_ *string          = &v.Actor
		_ *string          = &v.Body
		_ *[]grammar.Field = &v.Fields
	)
}

func _(v grammar.Parser) {
	var (
		_ func(string, string) *grammar.Line = v.Head
		_ func(string, string) *grammar.Line = v.Parse
	)
}

func _(v grammar.Prefix) {
	var (
		_ *grammar.Stamp = &v.Stamp
		_ *string        = &v.Category
		_ *string        = &v.Verbosity
		_ *string        = &v.Message
	)
}

func _(v grammar.Side) {
	var (
		_ = (*string)(&v)
	)
}

func _(v grammar.Stamp) {
	var (
		_ *grammar.Clock = &v.Clock
		_ *int64         = &v.Micros
		_ *int           = &v.Subframe
		_ *int           = &v.Frame
	)
}

var (
	_ ingest.Event                                                                                 = ingest.CVarShown
	_ ingest.Event                                                                                 = ingest.ClientJoined
	_ ingest.Event                                                                                 = ingest.DedicatedServer
	_ ingest.Event                                                                                 = ingest.EngineVersion
	_ func([]string, io.Reader) *ingest.Found                                                      = ingest.Find
	_ ingest.Event                                                                                 = ingest.MarkSet
	_ ingest.Event                                                                                 = ingest.NoEvent
	_ string                                                                                       = ingest.NoteCategory
	_ ingest.Event                                                                                 = ingest.Recompiled
	_ func(context.Context, io.Reader, string, func(*ingest.Entry) error) (*ingest.Summary, error) = ingest.Scan
	_ ingest.Event                                                                                 = ingest.ServerWelcomed
	_ ingest.Event                                                                                 = ingest.SessionEnd
	_ ingest.Event                                                                                 = ingest.SessionStart
	_ ingest.Event                                                                                 = ingest.WorldUp
)

func _(v ingest.CVar) {
	var (
		_ *ingest.Moment = &v.Moment
		_ *string        = &v.Name
		_ *string        = &v.Value
		_ *bool          = &v.Typed
	)
}

func _(v ingest.Entry) {
	var (
		_ *grammar.Prefix = &v.Prefix
		_ *int            = &v.Line
		_ *string         = &v.Text
		_ *int            = &v.Session
		_ *string         = &v.Mark
		_ *float64        = &v.T
		_ *bool           = &v.Continues
		_ *bool           = &v.Cut
		_ *ingest.Event   = &v.Event
	)
}

func _(v ingest.Event) {
	var (
		_ = (*uint8)(&v)
	)
}

func _(v ingest.Found) {
	var (
		_ *[]ingest.Log = &v.Logs
		_ *[]error      = &v.Errors
		_ func()        = v.Close
	)
}

func _(v ingest.Log) {
	var (
		_ *string                                                                           = &v.Name
		_ *string                                                                           = &v.Path
		_ *int64                                                                            = &v.Size
		_ *func() (io.ReadCloser, error)                                                    = &v.Open
		_ func(context.Context, string, func(*ingest.Entry) error) (*ingest.Summary, error) = v.Scan
	)
}

func _(v ingest.Moment) {
	var (
		_ *int     = &v.Line
		_ *int     = &v.Session
		_ *float64 = &v.T
	)
}

func _(v ingest.Note) {
	var (
		_ *ingest.Moment = &v.Moment
		_ *string        = &v.Text
	)
}

func _(v ingest.Session) {
	var (
		_ *int          = &v.FirstLine
		_ *int          = &v.LastLine
		_ *string       = &v.Map
		_ *float64      = &v.FPS
		_ *time.Time    = &v.Start
		_ *bool         = &v.Timed
		_ *float64      = &v.StartT
		_ *float64      = &v.EndT
		_ *grammar.Side = &v.Side
	)
}

func _(v ingest.Summary) {
	var (
		_ *int              = &v.Lines
		_ *string           = &v.Encoding
		_ *string           = &v.Engine
		_ *[]ingest.Session = &v.Sessions
		_ *[]ingest.CVar    = &v.CVars
		_ *[]ingest.Moment  = &v.Recompiles
		_ *[]ingest.Note    = &v.Notes
		_ *time.Duration    = &v.Zone
		_ *[]string         = &v.Warnings
	)
}

var (
	_ func(string) (string, bool) = rules.Builtin
	_ func() []string             = rules.BuiltinNames
	_ rules.Verdict               = rules.Error
	_ rules.Verdict               = rules.Fail
	_ rules.Verdict               = rules.Pass
	_ rules.Verdict               = rules.Untested
	_ rules.Verdict               = rules.Warn
)

func _(v rules.Evidence) {
	var (
		_ *int    = &v.Line
		_ *string = &v.Text
	)
}

func _(v rules.Group) {
	var (
		_ *string = &v.Name
		_ *int    = &v.Count
		_ *int    = &v.FirstLine
	)
}

func _(v rules.Log) {
	var (
		_ *int             = &v.ID
		_ *string          = &v.Path
		_ *int             = &v.Lines
		_ *int             = &v.Sessions
		_ *int             = &v.Unreadable
		_ *[]string        = &v.Warnings
		_ *[]rules.Session = &v.Judged
		_ *string          = &v.Stamp
		_ *bool            = &v.Stale
		_ **rules.Stored   = &v.Stored
	)
}

func _(v rules.Report) {
	var (
		_ *int                = &v.Schema
		_ *rules.Verdict      = &v.Verdict
		_ *[]string           = &v.Unproven
		_ *[]rules.Log        = &v.Logs
		_ *[]string           = &v.Errors
		_ *[]rules.Unreadable = &v.Unreadable
		_ *[]rules.Rule       = &v.Rules
		_ *[]rules.Result     = &v.Results
	)
}

func _(v rules.Result) {
	var (
		_ *string           = &v.Log
		_ *int              = &v.LogID
		_ *int              = &v.Session
		_ *string           = &v.Rule
		_ *rules.Verdict    = &v.Verdict
		_ *int              = &v.Judged
		_ *int              = &v.Bad
		_ *int              = &v.Excused
		_ **float64         = &v.Worst
		_ **float64         = &v.Limit
		_ **float64         = &v.Margin
		_ *string           = &v.Unit
		_ *[]int            = &v.Lines
		_ *string           = &v.Hint
		_ *[]string         = &v.Notes
		_ *[]rules.Evidence = &v.Evidence
		_ *[]rules.Group    = &v.Excuses
		_ *[]rules.Group    = &v.Sites
		_ *[]string         = &v.Marks
	)
}

func _(v rules.Rule) {
	var (
		_ *string        = &v.ID
		_ *rules.Verdict = &v.Verdict
		_ *bool          = &v.Required
		_ *string        = &v.Title
		_ *string        = &v.ToTest
		_ *[]string      = &v.Marks
		_ *[]string      = &v.MissingMarks
		_ func() string  = v.Pack
		_ func() bool    = v.Unmet
	)
}

func _(v rules.Session) {
	var (
		_ *int       = &v.Number
		_ *int       = &v.FirstLine
		_ *int       = &v.LastLine
		_ *string    = &v.Map
		_ *time.Time = &v.Played
		_ *float64   = &v.Seconds
		_ *float64   = &v.FPS
		_ *bool      = &v.Recompiled
		_ *[]string  = &v.Set
		_ *int       = &v.Lines
	)
}

func _(v rules.Stored) {
	var (
		_ *int    = &v.ID
		_ *string = &v.Status
	)
}

func _(v rules.Unreadable) {
	var (
		_ *string = &v.Log
		_ *int    = &v.LogID
		_ *int    = &v.Session
		_ *int    = &v.Line
		_ *string = &v.Signal
		_ *string = &v.Reason
		_ *string = &v.Text
	)
}

func _(v rules.Verdict) {
	var (
		_                                   = (*string)(&v)
		_ func() bool                       = v.Broken
		_ func() int                        = v.ExitCode
		_ func(rules.Verdict) rules.Verdict = v.Pool
	)
}

var (
	_ func(string) sim.Options           = sim.Defaults
	_ func(string) (sim.Scene, error)    = sim.Find
	_ int                                = sim.MaxFPS
	_ time.Duration                      = sim.MaxThrottle
	_ int                                = sim.MinFPS
	_ func(io.Writer, sim.Options) error = sim.Run
	_ func() []sim.Scene                 = sim.Scenes
)

func _(v sim.Bug) {
	var (
		_ *string   = &v.Name
		_ *string   = &v.Summary
		_ *string   = &v.Rule
		_ *[]string = &v.With
	)
}

func _(v sim.Options) {
	var (
		_ *string        = &v.Scene
		_ *string        = &v.Preset
		_ *[]string      = &v.Bugs
		_ *[]string      = &v.With
		_ *uint64        = &v.Seed
		_ *int           = &v.FPS
		_ *time.Duration = &v.Throttle
	)
}

func _(v sim.Preset) {
	var (
		_ *string   = &v.Name
		_ *string   = &v.Summary
		_ *[]string = &v.Bugs
		_ *[]string = &v.With
	)
}

func _(v sim.Scene) {
	var (
		_ *string        = &v.Name
		_ *string        = &v.Summary
		_ *[]sim.Bug     = &v.Bugs
		_ *[]sim.Preset  = &v.Presets
		_ *[]sim.Setting = &v.Settings
	)
}

func _(v sim.Setting) {
	var (
		_ *string = &v.Name
		_ *string = &v.Help
		_ *string = &v.Values
		_ *string = &v.Default
	)
}

var (
	_ error                                    = tui.ErrNoTerminal
	_ func(context.Context, tui.Options) error = tui.Run
)

func _(v tui.Options) {
	var (
		_ *[]string      = &v.Logs
		_ *string        = &v.DB
		_ *bool          = &v.Follow
		_ *[]string      = &v.Rules
		_ *[]string      = &v.Set
		_ *[]string      = &v.AllowUntested
		_ *[]string      = &v.Require
		_ *string        = &v.Session
		_ *string        = &v.Mark
		_ *string        = &v.Lang
		_ *time.Duration = &v.Timeout
	)
}
