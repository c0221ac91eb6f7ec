package screen

import (
	"time"

	tea "charm.land/bubbletea/v2"
)

// patience is how long a task may run before the footer says so.
const patience = 40 * time.Millisecond

// work runs one task at a time. Input that arrives meanwhile waits its turn,
// so that keys typed ahead act on the screens that they were meant for.
type work struct {
	queue   []func()
	pending task // asked for by a key
	running bool
	spell   int  // numbers each unbroken run of tasks
	watched bool // this spell has a timer
	slow    bool // this spell has outlasted our patience
	stalled bool // a task failed, and is not tried again before the next input
	// promptQueued is set while the queue may hold the start of a prompt, in which a q is only a letter.
	promptQueued bool
}

func (a *app) enqueue(input func()) { a.queue = append(a.queue, input) }

// pump goes on until a task is running, or there is nothing to do.
func (a *app) pump() {
	for !a.running {
		a.adopt()
		if t := a.nextTask(); t != nil {
			a.start(t)
			return
		}
		if a.rest(); len(a.queue) == 0 || len(a.stack) == 0 {
			a.lookAhead()
			return
		}
		input := a.queue[0]
		a.queue, a.stalled = a.queue[1:], false
		input()
	}
}

func (a *app) nextTask() (t task) {
	switch {
	case a.stalled || len(a.stack) == 0 || a.tooSmall():
		return nil
	case a.pending != nil:
		t, a.pending = a.pending, nil
		return t
	case a.search != nil:
		return a.searchOn()
	}
	return a.top().need()
}

// rest ends the spell, so that whatever is left of it is ignored.
func (a *app) rest() { a.spell, a.watched, a.slow, a.running = a.spell+1, false, false, false }

func (a *app) start(t task) {
	a.running = true
	a.stopLookingAhead()
	ctx, catalog, spell := a.ctx, a.catalog, a.spell
	a.emit(func() tea.Msg {
		var apply func()
		err := catalog.Use(func() (err error) {
			apply, err = t(ctx)
			return err
		})
		return event(func() {
			if spell == a.spell {
				a.finish(apply, err)
			}
		})
	})
	if !a.watched {
		a.watchSpell(spell)
	}
}

// watchSpell marks a spell as slow, and redraws its progress.
func (a *app) watchSpell(spell int) {
	a.watched = true
	var tick event
	tick = func() {
		if spell == a.spell {
			a.slow = true
			a.emit(a.after(redrawEvery, tick))
		}
	}
	a.emit(a.after(patience, tick))
}

func (a *app) finish(apply func(), err error) {
	if a.running = false; err != nil {
		a.stalled, a.search = true, nil
		a.say("error: %s", err)
		return
	}
	apply()
}

// abandon gives up on slow work and on the keys behind it: a search stops, and anything else goes back.
func (a *app) abandon() {
	if a.rest(); a.search == nil {
		a.back()
	}
	a.queue, a.pending, a.search = nil, nil, nil
}
