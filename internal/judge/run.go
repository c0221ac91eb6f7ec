package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"tracecheck/ingest"
	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
	"tracecheck/internal/signals"
	"tracecheck/rules"
)

// Input is a log to judge.
type Input struct {
	ingest.Log
	ID   int    // rising; 0 numbers the logs from 1
	Mark string // instead of the settings', for a stored log
	Part *Part  // instead of the settings' choice of sessions
}

// Inputs numbers logs from 1.
func Inputs(logs []ingest.Log) []Input {
	inputs := make([]Input, len(logs))
	for i, log := range logs {
		inputs[i] = Input{Log: log}
	}
	return inputs
}

// Run is judged logs. Until it is closed, it can show the rows behind each verdict.
type Run struct {
	Report *rules.Report
	// Packs are those that were used.
	Packs []*pack.Pack

	plan      *Plan
	db        *duck.DB
	loader    *signals.Loader
	logs      []*loadedLog
	compilers map[*pack.Pack]*compile.Compiler
	compiled  map[string]*compile.Rule
	loadErr   error
	allowed   time.Duration
}

type loadedLog struct {
	id       int
	name     string
	summary  *ingest.Summary
	census   *signals.Census
	sessions []int         // that are judged
	change   ingest.Moment // lines up to here are not

	part       *Part
	note       play.TrimNote
	partial    bool // some of it is not judged
	hidFailure bool // it does not count, and would fail
}

// Judge reads the logs and gives verdicts. A log that cannot be read, like
// the earlier errors, goes into the report, and the others are still judged.
func (p *Plan) Judge(ctx context.Context, inputs []Input, earlier ...error) (*Run, error) {
	db, err := duck.Open(duck.DefaultMemory)
	if err != nil {
		return nil, err
	}
	r := &Run{plan: p, db: db, Report: NewReport(p.Settings.Lang, earlier...), compilers: map[*pack.Pack]*compile.Compiler{}, compiled: map[string]*compile.Rule{}}
	r.loader = signals.NewLoader(db, p.packs, r.wanted)
	for i, input := range inputs {
		input.ID = cmp.Or(input.ID, i+1)
		if err := r.load(ctx, input); err != nil {
			r.Report.Errors = append(r.Report.Errors, input.Name+": "+err.Error())
		}
	}
	if err := cmp.Or(ctx.Err(), r.loadErr); err != nil {
		r.Close()
		return nil, err
	}
	if err := r.judge(ctx); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Report judges the logs for their report alone.
func (p *Plan) Report(ctx context.Context, inputs []Input, earlier ...error) (*rules.Report, error) {
	run, err := p.Judge(ctx, inputs, earlier...)
	if err != nil {
		return nil, err
	}
	run.Close()
	return run.Report, nil
}

func (r *Run) wanted(p *pack.Pack, column string) bool {
	r.loadErr = cmp.Or(r.loadErr, p.Complete())
	return p.Mentions(column)
}

func (r *Run) load(ctx context.Context, input Input) error {
	reader, err := input.Open()
	if err != nil {
		return err
	}
	summary, census, err := r.loader.Load(ctx, input.ID, reader, cmp.Or(r.plan.Settings.Mark, input.Mark))
	if err = errors.Join(err, reader.Close()); err == nil {
		r.logs = append(r.logs, &loadedLog{id: input.ID, name: input.Name, summary: summary, census: census, part: input.Part, note: play.ReadTrimNote(summary)})
	}
	return err
}

func (r *Run) judge(ctx context.Context) error {
	r.Packs = r.selectPacks()
	if err := r.plan.sessions.missing(r.logs); err != nil {
		r.Report.Errors = append(r.Report.Errors, err.Error())
	}
	lines := 0
	for _, log := range r.logs {
		if log.partial = r.choosePart(log); log.partial {
			r.loader.Keep(log.id, log.sessions, log.change.Line)
		}
		for _, n := range log.sessions {
			count, _ := log.linesIn(n, r.Packs)
			lines += count
		}
	}
	if err := seal(ctx, r.db, lines); err != nil {
		return err
	}
	r.allowed = timeAllowed(r.plan.Settings.Timeout, lines)
	for _, p := range r.Packs {
		err := p.Complete()
		if err == nil {
			r.compilers[p], err = newCompiler(ctx, r.db, r.loader, p, r.logs)
		}
		if err != nil {
			return err
		}
		err = r.Limit(ctx, func(ctx context.Context) error { return r.judgePack(ctx, p, lines) })
		if err != nil {
			return err
		}
	}
	r.finishReport()
	return nil
}

// selectPacks keeps the named packs, and the built-in ones whose own debug
// lines occur. Lines that the engine prints are weaker evidence than a tag:
// without the pack's switch, they select it only if nothing else is selected.
func (r *Run) selectPacks() []*pack.Pack {
	var strong, weak []*pack.Pack
	for _, p := range r.plan.packs {
		tagged, stock, switched := r.evidenceFor(p)
		readsStock := slices.ContainsFunc(p.Signals, func(s pack.NamedSignal) bool { return s.Value.Selects })
		switch {
		case r.plan.named[p], tagged, stock && switched, r.plan.widest && r.hasLines(p):
			strong = append(strong, p)
		case stock, switched && readsStock:
			weak = append(weak, p)
		}
	}
	if len(strong) == 0 {
		return weak
	}
	return strong
}

func (r *Run) hasLines(p *pack.Pack) bool {
	return slices.ContainsFunc(r.logs, func(log *loadedLog) bool { return log.census.Packs[p] != nil })
}

func (r *Run) evidenceFor(p *pack.Pack) (tagged, stock, switched bool) {
	for _, log := range r.logs {
		if tally := log.census.Packs[p]; tally != nil {
			for s := range tally.Signals {
				tagged = tagged || len(s.Spec.Tags) > 0 && !s.Spec.Context
				stock = stock || s.Spec.Selects
			}
		}
		switched = switched || slices.ContainsFunc(log.summary.CVars, func(c ingest.CVar) bool {
			return strings.EqualFold(c.Name, p.Switch) && c.Value != "0" && !strings.EqualFold(c.Value, "false")
		})
	}
	return tagged, stock, switched
}

// Close frees the run's database. The report stays valid.
func (r *Run) Close() {
	_ = r.loader.Close() // only tables that no verdict used can still be open
	r.db.Close()
}

// Err joins the report's errors, for a caller that cannot do with only some of the logs.
func (r *Run) Err() error {
	if len(r.Report.Errors) == 0 {
		return nil
	}
	return errors.New(strings.Join(r.Report.Errors, "\n"))
}

// Limit runs a pack's SQL, and stops it when its time is up.
func (r *Run) Limit(ctx context.Context, queries func(context.Context) error) error {
	return duck.Limit(ctx, r.allowed, queries)
}

// Compiler returns the compiler of one of r.Packs, for its plots and figures, and its schema.
func (r *Run) Compiler(p *pack.Pack) *compile.Compiler { return r.compilers[p] }

// Rule returns a rule of the report, compiled, and its pack.
func (r *Run) Rule(id string) (*compile.Rule, *pack.Pack, error) {
	for _, p := range r.Packs {
		if compiled := r.compiled[id]; compiled != nil && strings.HasPrefix(id, p.Name.Text+"/") {
			return compiled, p, nil
		}
	}
	return nil, nil, lang.Errorf("the run has no rule %s", id)
}

// Series returns the series of one of r.Packs; the one with id n is at n-1.
func (r *Run) Series(p *pack.Pack) []signals.Series { return r.loader.Series(p) }

// Message returns the message of a line that a pack read, or "".
func (r *Run) Message(logID, line int) string { return r.loader.Texts.Message(logID, line) }
