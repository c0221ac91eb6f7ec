package stairs

import "tracecheck/sim/internal/scene"

// A world is the state of one play.
type world struct {
	build   build
	course  *course
	player  *player
	grip    grip
	clamp   *floorClamp
	brushes schedule
	remote  *remote // nil for a local holder
	fps     float64
	frames  int
}

// A frame is what one step of the world has to report.
type frame struct {
	marks          []string
	clamp          clampReading
	server, client guardReading
}

func newWorld(run *scene.Run) *world {
	b, c := newBuild(run), newCourse(run)
	w := &world{
		build: b, course: c, player: newPlayer(run, c), clamp: newFloorClamp(b),
		grip:    grip{reach: reachSetting.Of(run), height: heightSetting.Of(run), partner: carriersSetting.Of(run) == 2},
		brushes: schedule{ahead: c.brushes}, fps: float64(run.FPS),
	}
	if holderSetting.Of(run) == "remote" {
		w.remote = newRemote(run, b)
	}
	return w
}

func (w *world) now() float64 { return float64(w.frames) / w.fps }

func (w *world) over() bool { return w.player.x >= w.course.end || w.player.givesUp(w.now()) }

func (w *world) step() frame {
	now, dt := w.now(), 1/w.fps
	w.frames++
	f := frame{marks: w.marksReached()}

	hasInput := w.player.steer(now, dt)
	if w.remote != nil {
		hasInput = w.remote.input(now, hasInput)
	}
	at := w.grip.pose(w.course, w.player.x)
	found := probeFloor(w.course.probed, at, w.brushes.active(at.front, now))
	f.clamp = w.clamp.step(now, dt, at, found, hasInput)

	state := guardInput{pose: at, speed: w.player.speed, lift: f.clamp.lift, lifting: f.clamp.mode == lifting, deficit: f.clamp.deficit}
	f.server = guardWall(w.build, w.course.ground, state, dt)
	if f.server.blocked {
		w.clamp.blockedAt = now
	}
	if w.remote != nil {
		f.client = w.remote.guard(w.course.ground, state, dt)
	}
	w.player.move(w.course, f.server.travel(w.player.speed, dt), now)
	return f
}

func (w *world) marksReached() []string {
	var words []string
	for c := w.course; len(c.marks) > 0 && w.player.x >= c.marks[0].x; c.marks = c.marks[1:] {
		words = append(words, c.marks[0].word)
	}
	return words
}
