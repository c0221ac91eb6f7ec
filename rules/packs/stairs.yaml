# Carrying furniture up stairs. With TC.GrabV2.Debug 1 the game prints, at most every 0.5 s:
#   [바닥클램프] from the floor clamp, which raises the furniture out of the floor;
#   [벽막힘] from the wall guard, which slows the carrier while the furniture is blocked.
# A check fails only on what no ordinary act of a player explains. What such an act could explain is a doubt.
# The rules come first, then their numbers and terms, and last their texts, the figures and the examples.
format: 1
pack: stairs
title: {en: Carrying furniture up stairs, ko: 가구 운반 계단 등반}
switch: TC.GrabV2.Debug
tuning:
  TC.GrabV2.ClimbLiftSpeed: 30
  TC.GrabV2.ClimbLiftBlockCm: 20
  TC.GrabV2.FloorClampMaxRise: 60

rules:
  # Row 1: the mode goes from 답면 to 계단리프트, and stays there.
  - id: lift-holds
    title: {en: The lift starts and holds, ko: 리프트가 켜지고 유지된다}
    unit: cm
    checks:
      - {name: stuck, of: clamps, during: stuck, never: need > foot_room, excuse: standing}
      - name: pushing
        of: break_lines
        after: {of: hard_blocks, within: $latch}
        never: held_down AND since(hard_blocks) < since_start
      - name: dropped
        of: break_lines
        where: held_down AND NOT need_came_down AND NOT was_put_down
        never: lift < foot_room - $drop_under_room AND lift < need - $drop_under_need
      - {name: flicker, of: break_lines, during: flicker, where: opens_drop, never: how_many(opens_drop) >= $flickers}
      - {name: break, of: break_lines, where: opens_break, never: true, excuse: [landing, resting, let_go], doubt: opens_break}
      - {name: restart, of: flight_lines, never: restarted, doubt: restarted}
    strays: $strays
    tested_when: &climbed {of: flight_lines, where: settled, each: flight, spans: $min_span}

  # Row 2: the lift is within 2 cm of the need. A lift above the need is not lag.
  - id: lift-lag
    title: {en: The lift keeps up with the need, ko: 올림이 필요량을 따라간다}
    of: flight_lines
    measure: lag
    at_most: $max_lag
    unit: cm
    checks:
      - {name: lasting, where: lag_goes_on OR settled AND NOT lagging, excuse: settling, brief: $brief, gap: $dense}
      - {name: often, where: lagging AND NOT lag_goes_on, excuse: [settling, lone_and_brief], doubt: lagging}
    strays: $strays
    often: $often
    tested_when: *climbed

  # Row 3: the need never jumps to +0.0 in mid-flight.
  - id: need-spike
    title: {en: No need of +0.0 in mid-flight, ko: 계단 중간에 필요량이 +0.0으로 튀지 않는다}
    checks:
      - {name: in-flight, of: flight_lines, never: need = 0, excuse: tapered_to_zero}
      - {name: cliff, of: stair_clamps, where: off_a_cliff AND until(over_room) <= $gap, never: need = 0}
      - name: under-a-lift
        of: stair_clamps
        where: lifted AND after_lift AND need = 0 AND until(over_room) = until_line AND until_line <= $gap
        never: lift > $spike_lift
      - {name: twice, of: break_lines, where: one_line_break AND need = 0, never: lift > $still_within, allow: $lone_spikes}
    tested_when: *climbed

  # Row 4: while climbing, the wall guard removes 0 to 80 cm/s, or prints nothing.
  - id: block-speed
    title: {en: The wall guard barely slows a climb, ko: 등반 중 벽 가드가 속도를 거의 깎지 않는다}
    measure: blocked
    at_most: $max_removed
    unit: cm/s
    checks:
      - {name: in-flight, of: flight_blocks, where: settled OR hard, excuse: [settling, pressed_again, momentary]}
      - {name: rising, of: stair_blocks, during: hard_contact, where: how_many(since_start > 0 AND feet_rose) >= $rises}
      - {name: after, of: hard_blocks, excuse: not_climbing}
    tested_when:
      of: flight_lines
      where: settled AND hash(series, flight) NOT IN (SELECT hash(series, flight) FROM flight_blocks WHERE only_restarts)
      each: flight
      spans: $min_span

  # Row 5: at a wall the need is +0.0, the mode stays 답면, and the furniture stays down.
  - id: wall-no-lift
    title: {en: No lift at a wall, ko: 벽 앞에서는 가구가 뜨지 않는다}
    of: clamps
    checks:
      - name: at-wall
        during: at_wall
        where: most(need = 0) AND NOT inside(flight)
        never: need = 0 AND (lifted OR lift > $max_wall_lift)
      - {name: no-need, outside: flight, where: lifted AND need = 0, never: true, for: over $top_latch, gap: $gap}
      - {name: marked, where: marked_wall, never: lifted, excuse: {when: mark_left_on, note: true}}
    tested_when: {during: at_wall, all: need = 0 AND mode = '답면'}

  # Row 6: on a slope the mode stays 경사.
  - id: slope-no-lift
    title: {en: No stair lift on a slope, ko: 경사에서는 계단리프트가 켜지지 않는다}
    of: clamps
    checks:
      - {name: on-slope, during: slope, never: lifted}
      - {name: just-after, where: mode_before = '경사' AND since_line <= $slope_next, never: lifted}
      - {name: marked, where: marked_slope, never: lifted, excuse: {when: mark_left_on, note: true}}
    tested_when: {during: slope, where: mode = '경사', spans: $min_span}

  # The rules below guard the other fixes. They show only when they have lines to judge.
  - id: no-push-back
    title: {en: No push-back while lifting, ko: 리프트 중에는 되밀지 않는다}
    required: false
    of: flight_blocks
    where: pushed IS NOT NULL AND (settled OR pushed > 0)
    measure: pushed
    at_most: 0
    excuse: [settling, pressed_again]

  - id: client-agrees
    title: {en: Clients do not fight the lift, ko: 클라이언트가 리프트와 싸우지 않는다}
    required: false
    of: wall
    side: client
    during: flight
    settle: $settle
    never: fights
    excuse: near_restart
    allow: $client_strays

  - id: no-clip-through
    title: {en: Terrain beyond the cap still blocks, ko: 상한으로 못 넘는 지형은 계속 막힌다}
    required: false
    of: clamps
    during: over_cap
    never: need - cap >= $clip_margin AND unblocked_for >= $lasting

  - id: cap-reach
    title: {en: The cap covers the need, ko: 상한이 필요량을 덮는다}
    severity: warn
    of: clamps
    measure: need
    at_most: cap
    unit: cm

  - id: ledge-margin
    title: {en: A ledge just over the step height is no wall, ko: 상한을 조금 넘는 턱은 벽이 아니다}
    severity: warn
    of: blocks
    where: step IS NOT NULL AND step_limit IS NOT NULL
    never: at_low_ledge

# Change one with --set stairs.NAME=VALUE.
params:
  # The limits.
  max_lag: 2.0          # cm that the lift may trail the need
  max_removed: 80       # cm/s that the wall guard may remove during a climb
  max_wall_lift: 2      # cm that furniture may be raised at a wall
  clip_margin: 20       # cm over the cap at which the guard must block
  ledge_margin: 5       # cm over the step limit that should still be a step
  strays: 1/6           # the share of doubtful lines that a pass may hold; at 0 every doubt fails
  often: 1/3            # the share of lagging lines that fails
  min_span: 0.4s        # of flight or slope, for a pass

  # The game.
  default_cap: 60       # for lines without 상한
  default_foot_room: 19.4
  full_block: 200       # cm/s; a block of this much has stopped the carrier
  tallest_step: 25      # cm; no stair lets the need fall further at once
  latch: 0.35s          # for so long after a block, the lift must start
  top_latch: 0.45s      # the lift stays latched for 0.35 s at the top
  settle: 0.15s         # the lift starts after a full block, and needs a few frames to rise
  brief: 0.15s          # a lag proved this short is one new riser
  blip: 0.05s           # and so is a partial block this short

  # The log.
  next_frame: 0.05s     # lines this close are of frames that follow each other
  dense: 0.15s          # lines this close leave no time for an unseen act
  just_before: 0.6s     # the line before, in a log of every 0.5 s
  contact_gap: 0.75s    # wall lines this close are one contact
  wall_after: 0.5s      # clamp lines this long after a wall contact still belong to it
  slope_next: 0.75s     # the line after a slope is still on it for so long
  gap: 1.6s             # a longer silence ends a series of lines
  off_stairs: [wall, slope, 벽, 경사]   # marks under which nothing is a climb

  # What a player does, and what none does.
  still_within: 2       # cm; a lift this near its target is at rest
  level_within: 5       # cm; feet that rise less are on one level
  min_rest: 0.4s        # a shorter break is no rest
  lasting: 0.9s         # a state held this long is no accident
  pushing: 0.5s         # a contact this long means that the player is pushing
  drop_under_room: 5    # cm; a player who lets go leaves the furniture at the foot room, not so far under it
  drop_under_need: 15   # cm; nor so far under the need
  flickers: 4           # breaks in a row
  flicker_gap: 0.3s     # each so soon after the last
  spike_lift: 15        # cm of lift that a real need of +0.0 would have let down
  lone_spikes: 1        # breaks of one +0.0 line that a landing may explain
  rises: 3              # steps climbed under a hard block
  client_strays: 1      # client lines in a flight that a late packet may explain

signals:
  clamp:
    tag: 바닥클램프
    about:
      en: Call it on the server after the floor clamp, with the furniture as the actor. lift is the rise applied, need the rise that the floor asks for, in cm.
      ko: 서버에서 바닥 클램프 뒤에 가구를 액터로 하여 호출합니다. lift는 적용한 올림, need는 바닥이 요구하는 올림이며 단위는 cm입니다.
    period: 0.5s
    fields:
      lift: 올림
      need: 필요
      cap: {label: 상한, default: $default_cap}
      foot_room: {label: 발상한, default: $default_foot_room}
      mode: [답면, 계단리프트, 경사]     # tread, stair lift, slope
  wall:
    tag: 벽막힘
    about:
      en: Call it on each side, only when the wall guard blocks, with the furniture as the actor. removed is the speed taken from the carrier, and foot the height of their feet.
      ko: 양쪽에서 벽 가드가 막을 때만 가구를 액터로 하여 호출합니다. removed는 운반자에게서 제거한 속도, foot은 운반자의 발 높이입니다.
    period: 0.5s
    belongs_to: {signal: clamps, by: name, else_within: $gap}
    fields:
      removed: {label: 제거 속도, required_on: server}
      step: {label: 단차, optional: true}
      step_limit: {label: 상한, optional: true}
      foot: {label: 발 높이, optional: true}
      overlapped: {label: 겹침시작, type: bool, optional: true}
      depth: {label: 겹침깊이, optional: true}
      escape: {label: 탈출주입, optional: true}
      restore: {label: 위치복원, optional: true}
      too_high: {label: 높이초과, type: flag}

# Stretches of one furniture's lines.
episodes:
  lifting: {of: stair_clamps, where: lifted, gap: $gap, unbroken: true}
  needing: {of: lifting, trim_to: need > 0}     # without the latched top
  # The same lines, timed from the full block that started the lift if the log has it.
  # In a log without timestamps the block gets the time of the clamp line before it, which says nothing.
  flight: |
    SELECT f.series, f.first_line, f.last_line, f.end_t,
      if(b.full AND b.line > coalesce(c.line, 0) AND elapsed(b.t, f.start_t) <= if(b.t = c.t, $dense, $just_before), b.t, f.start_t) AS start_t
    FROM needing f ASOF LEFT JOIN blocks b ON b.series = f.series AND b.line < f.first_line
    LEFT JOIN clamps c ON c.series = f.series AND c.seq = f.first_seq - 1
  break: {between: lifting, at_most: $gap}
  flicker: {of: break_lines, where: opens_drop, gap: $flicker_gap}
  stuck: {of: stair_clamps, where: held_down, gap: $gap, unbroken: true, lasts: $lasting}
  over_cap: {of: clamps, where: lifted AND need - cap >= $clip_margin, gap: $gap, unbroken: true, lasts: $lasting}
  slope: {of: clamps, where: mode = '경사', gap: $gap}

  contact: {of: blocks, gap: $contact_gap}
  hard_contact: {of: stair_blocks, where: hard, gap: $contact_gap, unbroken: true}
  level_part: {of: blocks, gap: $contact_gap, steady: foot, within: $level_within, lasts: $lasting}
  at_wall: {around: level_part, from: $top_latch, to: $wall_after}    # once the latch of an earlier climb has run out

  # From the end of the first wall or slope under its mark, until the next mark.
  after_terrain:
    everyone: true
    select: |
      WITH seconds AS (
        SELECT run, mark, min(line) AS line, min(t) AS t
        FROM (SELECT run, mark, line, t FROM clamps UNION ALL SELECT run, mark, line, t FROM blocks) GROUP BY run, mark, floor(t)),
      marks AS (
        SELECT *, coalesce(lead(t) OVER (PARTITION BY run ORDER BY line) - 0.000001, t + 86400) AS ends
        FROM (FROM seconds QUALIFY mark IS DISTINCT FROM lag(mark) OVER (PARTITION BY run ORDER BY line)))
      SELECT m.run, m.line AS first_line, m.line AS last_line, min(s.end_t) AS start_t, m.ends AS end_t
      FROM (SELECT *, ['wall', '벽'] AS names, $lasting AS needs FROM contact UNION ALL SELECT *, ['slope', '경사'], $min_span FROM slope) s
      ASOF JOIN marks m ON m.run = s.run AND m.line <= s.last_line
      WHERE list_contains(names, m.mark) AND elapsed(greatest(s.start_t, m.t), s.end_t) >= needs
      GROUP BY m.run, m.line, m.ends
  spent_mark: {around: after_terrain, from: $gap}

  # For compare: flights joined over the breaks that are no rest, and being stuck where one should start.
  climb:
    of: stair_clamps
    where: lifted OR inside(break) AND NOT latest(break_lines, resting)
    gap: $gap
    unbroken: true
    trim_to: lifted AND need > 0
  attempt: |
    SELECT series, first_line, last_line, start_t, end_t FROM climb
    UNION ALL SELECT series, min(line), max(line), min(t), max(t) FROM stuck_outside GROUP BY series, stuck

# Sets of lines. A kept value is computed once, over the lines of its table.
tables:
  clamps: {of: clamp, side: server, keep: [since_line, until_line, next_line, mode_before, was_down, was_low, ends_flight]}
  blocks: {of: wall, side: server, keep: [full, restart, momentary, feet_rose, since_hard, since_flight]}
  stair_clamps: {of: clamps, where: on_stairs}
  stair_blocks: {of: blocks, where: on_stairs}
  hard_blocks: {of: blocks, where: hard}
  restarts: {of: blocks, where: restart}
  over_room: {of: clamps, where: need > foot_room}
  before_silence: {of: clamps, where: "coalesce(until_line > $dense, true)"}
  in_flight: {of: clamps, during: flight}
  flight_lines: {of: in_flight, keep: [settled, restarted, lag_goes_on, tapered_to_zero]}
  flight_blocks: {of: blocks, during: flight, keep: [settled, pressed_again, only_restarts]}
  break_lines: {of: clamps, during: break, keep: [opens_drop, one_line_break, resting]}

  # For compare.
  stuck_outside: {of: clamps, during: stuck, where: NOT standing AND NOT inside(climb)}
  settled_clamps: {of: stair_clamps, during: attempt, settle: $settle}
  settled_walls: {of: wall, during: attempt, settle: $settle, where: on_stairs}
  # Every server wall line is there once more, unsettled, so that a figure can tell a guard that held back from one that never prints.
  effort: |
    SELECT log_id, 'clamp' AS kind, NULL::DOUBLE AS removed, NULL::DOUBLE AS restore, NULL::DOUBLE AS escape FROM settled_clamps
    UNION ALL SELECT log_id, coalesce(side, 'server'), removed, restore, escape FROM settled_walls
    UNION ALL SELECT log_id, 'server', removed, restore, escape FROM blocks WHERE since_flight <= $gap
    UNION ALL SELECT log_id, 'heard', removed, restore, escape FROM blocks

values:
  # Of a clamp line.
  lifted: mode = '계단리프트'
  held_down: mode = '답면' AND need > foot_room
  still: abs(lift - least(need, foot_room)) <= $still_within
  lag: least(need, cap) - lift
  lagging: lag > $max_lag AND isfinite(need + lift)

  # Of a clamp line and its neighbours.
  since_line: elapsed(previous(t), t)
  until_line: elapsed(t, next(t))
  next_line: next(line)
  mode_before: previous(mode)
  was_down: previous(need <= foot_room)
  was_low: previous(lift <= foot_room)
  after_lift: mode_before = '계단리프트'
  off_a_cliff: need = 0 AND after_lift AND NOT was_down AND since_line <= $next_frame
  tapered_to_zero: need = 0 AND since(need <= least(foot_room, $tallest_step)) <= $dense   # a second carrier adds foot room
  lag_goes_on: >-
    lagging AND coalesce(previous(lagging AND until_line <= $dense) AND after_lift OR next(lagging AND after_lift) AND until_line <= $dense, false)
  lone_and_brief: since_line + until_line <= $brief
  ends_flight: lifted AND need > 0 AND coalesce(until_line > $gap, true)
  unblocked_for: least(since_start, since(blocks))

  # Of a wall line. A game may print what it removes or pushes back with a sign.
  blocked: abs(removed)
  pushed: greatest(abs(restore), abs(escape))
  hard: blocked > $max_removed
  full: blocked >= $full_block
  fights: coalesce(pushed > 0 OR hard, false)
  at_low_ledge: blocked > 0 AND step > step_limit AND step - step_limit <= $ledge_margin
  sparse: coalesce(line < latest(before_silence, next_line), false)   # the clamp lines around it are far apart
  restart: full AND hard AND sparse       # the player may have let go and pressed again
  starts_burst: hard AND NOT coalesce(previous(hard) AND since_line <= $next_frame, false)
  momentary: hard AND NOT full AND NOT sparse AND (starts_burst OR since(starts_burst) <= $blip)
  feet_rose: foot - previous(foot) > $level_within
  since_hard: since(hard)
  since_flight: if(latest(before_silence, ends_flight), since(before_silence), NULL)
  not_climbing: NOT coalesce(since_flight <= $gap AND since_hard < since_flight AND on_stairs, false)

  # In a flight.
  settled: since_start > $settle AND coalesce(since(restarts) > $settle, true)
  settling: NOT settled
  restarted: line > flight AND coalesce(latest(restarts, line) > flight AND since(restarts) <= since_line, false)
  pressed_again: restart AND (how_many(restart) = 1 OR some(NOT hard))
  only_restarts: every(restart)
  near_restart: least(since(restarts), until(restarts)) <= $settle

  # In a break, or while stuck.
  opens_break: after_lift
  opens_drop: opens_break AND every(need > foot_room)
  one_line_break: how_many(true) = 1
  need_came_down: was_down OR coalesce(since(was_down) < since_start, false)
  was_put_down: since_line > $just_before OR coalesce(since(since_line > $just_before) < since_start, false)
  landing: was_down AND was_low
  resting: how_many(still) >= 2 AND some(since_start >= $min_rest)
  let_go: since_line <= $dense
  can_climb: coalesce(since(flight), until(flight)) IS NOT NULL
  standing: can_climb AND (some(still) OR NOT every(lift < foot_room)) AND overlaps(contact) < $pushing

  # Marks.
  marked_wall: mark IN ('wall', '벽')
  marked_slope: mark IN ('slope', '경사')
  on_stairs: mark IS NULL OR NOT list_contains($off_stairs, mark) OR inside(spent_mark)
  mark_left_on: lifted AND inside(spent_mark)

# Why a line is excused, and what to do about a doubt.
reasons:
  standing: {en: the player stands still on the stairs, ko: 플레이어가 계단 위에 서 있음}
  landing: {en: "the lift had tapered off, as on a landing or in a turn", ko: 계단참이나 방향 전환에서처럼 리프트가 이미 잦아들었음}
  resting: {en: a rest between two climbs, ko: 등반 사이의 멈춤}
  let_go: {en: "the lift ended with nothing blocking, as when the player lets go", ko: 키를 놓았을 때처럼 막힘 없이 리프트가 끝남}
  settling: {en: the lift has only just started, ko: 리프트가 막 시작됨}
  lone_and_brief: {en: the lines around it prove it brief, ko: 앞뒤 줄로 보아 잠깐뿐임}
  tapered_to_zero: {en: "the need had already come down, as on a landing or in a turn", ko: 계단참이나 방향 전환에서처럼 필요량이 이미 내려와 있었음}
  pressed_again: {en: the player may have let go and pressed again, ko: 플레이어가 키를 놓았다가 다시 눌렀을 수 있음}
  near_restart: {en: the lift was starting again on the server, ko: 서버에서 리프트가 다시 시작되는 중이었음}
  momentary: {en: a partial block for a frame or two at a new riser, ko: 새 단에서 한두 프레임만 걸린 부분 차단}
  not_climbing: {en: "not in a climb, where a full block is right", ko: 등반 밖이라 전량 차단이 정상임}
  mark_left_on:
    en: the mark was still on after its terrain had been shown, so these lines were judged as stairs
    ko: 해당 지형을 지난 뒤에도 마크가 남아 있어 계단으로 판정했습니다
  opens_break:
    en: The lift ended and started again, and these lines cannot tell a pause from a dropped lift. Climb again without stopping, or log every frame.
    ko: 리프트가 꺼졌다가 다시 켜졌는데, 이 줄들로는 멈춤과 리프트 풀림을 구별할 수 없습니다. 멈추지 않고 다시 오르거나 매 프레임 기록하세요.
  restarted:
    en: A full block came just before this line, as after a pause or a dropped lift. Climb again without stopping, or log every frame.
    ko: 이 줄 직전에 전량 차단이 있었습니다. 멈췄을 때도, 리프트가 풀렸을 때도 그렇습니다. 멈추지 않고 다시 오르거나 매 프레임 기록하세요.
  lagging:
    en: One lagging line cannot tell a new riser from a slow lift. Climb again, or log every frame.
    ko: 뒤처진 줄 하나로는 새 단과 느린 리프트를 구별할 수 없습니다. 다시 오르거나 매 프레임 기록하세요.

# The likely cause of each failure, and how to test each rule.
advice:
  lift-holds:
    hint:
      en: The lift dropped in mid-flight. Its latch may be too short, or a remote holder's input is read raw and not latched.
      ko: 계단 중간에 리프트가 풀렸습니다. 래치가 짧거나, 원격 홀더의 입력을 래치 없이 바로 읽고 있을 수 있습니다.
    to_test: &climb
      en: carry furniture up a flight of stairs without stopping
      ko: 가구를 들고 계단을 멈추지 않고 오르세요
    notes: &few
      on: pass
      when: covered <= 5
      en: The pass rests on {covered} lines of climbing. Climb again, or log every frame, to be surer.
      ko: 등반 {covered}줄만으로 내린 판정입니다. 더 오르거나 매 프레임 기록하면 더 확실해집니다.
  lift-holds/stuck:
    hints:
      when: foot_room <= 10
      en: The lift never starts, and the foot room is tiny. It may still come from a fixed 10 cm margin, not the step height.
      ko: 리프트가 켜지지 않고 발상한이 너무 작습니다. 여유가 스텝 높이가 아니라 고정 10 cm일 수 있습니다.
    hint:
      en: The need exceeds the foot room and the lift does not start. It is missing, or one of its conditions (a recent block, move input) is not met.
      ko: 필요량이 발상한을 넘는데 리프트가 켜지지 않습니다. 리프트가 없거나 발동 조건(최근 막힘, 이동 입력)이 맞지 않습니다.
  lift-holds/pushing:
    hint:
      en: The lift stays off while the player pushes against the stairs. Check that it reads the latched move input.
      ko: 플레이어가 계단을 밀고 있는데 리프트가 꺼져 있습니다. 래치된 이동 입력을 읽는지 확인하세요.
  lift-holds/dropped:
    hint:
      en: The furniture fell far below the foot room in mid-flight. The lift's latch may be too short, or an unmeasured need let it down.
      ko: 계단 중간에 가구가 발상한보다 한참 아래로 떨어졌습니다. 래치가 짧거나, 재지 못한 필요량 때문에 내려갔을 수 있습니다.
  lift-holds/flicker:
    hint:
      en: The lift turns on and off faster than a player can. A remote holder's input is probably read raw, and is 0 between packets.
      ko: 사람이 낼 수 없는 빠르기로 리프트가 깜빡입니다. 원격 홀더의 입력을 바로 읽어 패킷 사이마다 0이 되는 것으로 보입니다.

  lift-lag:
    to_test: *climb
    notes:
      - on: fail
        in_hint: true
        when: '"TC.GrabV2.ClimbLiftSpeed" IS NULL'
        en: Type TC.GrabV2.ClimbLiftSpeed to see its value. If it is under 45, raise it to 45-60.
        ko: TC.GrabV2.ClimbLiftSpeed를 입력해 값을 확인하세요. 45보다 작으면 45~60으로 올리세요.
      - on: fail
        in_hint: true
        when: '"TC.GrabV2.ClimbLiftSpeed" < 45'
        en: Raise TC.GrabV2.ClimbLiftSpeed (now {TC.GrabV2.ClimbLiftSpeed}) to 45-60, unless the follower then bobs.
        ko: 팔로워가 들썩이지 않는 한 TC.GrabV2.ClimbLiftSpeed(현재 {TC.GrabV2.ClimbLiftSpeed})를 45~60으로 올리세요.
      - on: fail
        in_hint: true
        when: '"TC.GrabV2.ClimbLiftSpeed" >= 45'
        en: TC.GrabV2.ClimbLiftSpeed is already {TC.GrabV2.ClimbLiftSpeed}, so check that the lift uses it, and not the speed for flat ground.
        ko: TC.GrabV2.ClimbLiftSpeed는 이미 {TC.GrabV2.ClimbLiftSpeed}입니다. 리프트가 평지용 속도가 아니라 이 값을 쓰는지 확인하세요.
      - on: fail
        in_hint: true
        when: fps > 0
        en: The steady lag also grows with steeper stairs, and with the frame rate ({fps} fps here).
        ko: 정상 오차는 계단이 가파를수록, 프레임 레이트(이 세션은 {fps} fps)가 높을수록 커집니다.
      - on: pass
        when: excused >= 20 AND excused > judged / 3
        en: "{excused} lines were excused. On low risers a slow lift lags only briefly, but at every step; `tracecheck compare` shows that."
        ko: "{excused}줄을 판정에서 제외했습니다. 낮은 단에서는 느린 리프트도 잠깐씩만, 대신 단마다 뒤처집니다. `tracecheck compare`로 확인하세요."
      - *few
  lift-lag/lasting:
    hint: {en: "The lift follows too slowly, and stays behind.", ko: 리프트 추종이 느려 계속 뒤처집니다.}
  lift-lag/often:
    hint: {en: "The lift follows too slowly, and is behind on many lines.", ko: 리프트 추종이 느려 여러 줄에서 뒤처집니다.}

  need-spike:
    hint:
      en: A need that could not be measured is read as zero. Carry the current lift over when the floor sweep starts overlapped.
      ko: 재지 못한 필요량을 0으로 읽고 있습니다. 바닥 스윕이 겹쳐 시작하면 현재 올림을 이어받으세요.
    to_test: *climb
    notes: *few
  need-spike/cliff:
    hint:
      en: The need fell to zero in one frame and came back, which no terrain does. Carry the current lift over when the floor sweep starts overlapped.
      ko: 필요량이 한 프레임 만에 0이 됐다가 돌아왔는데, 그런 지형은 없습니다. 바닥 스윕이 겹쳐 시작하면 현재 올림을 이어받으세요.
  need-spike/under-a-lift:
    hint:
      en: The need is zero while the furniture is still high over the stairs. Carry the current lift over when the floor sweep starts overlapped.
      ko: 가구가 아직 계단 위에 높이 떠 있는데 필요량이 0입니다. 바닥 스윕이 겹쳐 시작하면 현재 올림을 이어받으세요.
  need-spike/twice:
    hint:
      en: More than once, a need of zero ended the lift for one line. Carry the current lift over when the floor sweep starts overlapped.
      ko: 필요량이 0이 되어 리프트가 한 줄씩 끊기는 일이 되풀이됩니다. 바닥 스윕이 겹쳐 시작하면 현재 올림을 이어받으세요.

  block-speed:
    to_test: *climb
    notes:
      - on: fail
        in_hint: true
        when: worst >= $full_block
        en: At 220-250 the block is not in proportion to the lift still missing; if the need is above the cap, see cap-reach.
        ko: 220~250이면 차단이 남은 올림에 비례하지 않는 것입니다. 필요량이 상한을 넘는다면 cap-reach를 보세요.
      - on: fail
        in_hint: true
        when: worst < $full_block AND "TC.GrabV2.ClimbLiftBlockCm" IS NULL
        en: A higher TC.GrabV2.ClimbLiftBlockCm lightens the block, and lets the furniture dig in further.
        ko: TC.GrabV2.ClimbLiftBlockCm을 올리면 차단이 가벼워지는 대신 가구가 더 파고듭니다.
      - on: fail
        in_hint: true
        when: worst < $full_block AND "TC.GrabV2.ClimbLiftBlockCm" IS NOT NULL
        en: A higher TC.GrabV2.ClimbLiftBlockCm (now {TC.GrabV2.ClimbLiftBlockCm}) lightens the block, and lets the furniture dig in further.
        ko: TC.GrabV2.ClimbLiftBlockCm(현재 {TC.GrabV2.ClimbLiftBlockCm})을 올리면 차단이 가벼워지는 대신 가구가 더 파고듭니다.
      - *few
  block-speed/in-flight:
    hint: {en: The wall guard slows the carrier while the lift is on., ko: 리프트 중에 벽 가드가 운반자의 속도를 깎습니다.}
  block-speed/rising:
    hint: {en: The carrier is blocked step after step while the feet rise., ko: 발이 올라가는 동안 단마다 운반자가 막힙니다.}
  block-speed/after:
    hint: {en: "The carrier stays blocked after a flight, and no clamp line ends the lift.", ko: 리프트가 끝났다는 줄이 없는데 등반 뒤에도 운반자가 계속 막힙니다.}

  wall-no-lift:
    hint:
      en: The lift fires at a wall. There the floor sweep should start overlapped and give a need of 0, which must neither start nor hold the lift.
      ko: 벽 앞에서 리프트가 켜집니다. 벽에서는 바닥 스윕이 겹쳐 시작해 필요량이 0이어야 하고, 그때 리프트가 켜지거나 유지되면 안 됩니다.
    to_test: {en: walk into a wall for 2 s while carrying, ko: 가구를 든 채 벽을 2초 동안 미세요}
    notes:
      on: pass
      en: Other furniture blocks in the same way. If there was no wall, move it and try again.
      ko: 다른 가구에 막혀도 똑같이 찍힙니다. 벽이 아니었다면 가구를 치우고 다시 해 보세요.
  wall-no-lift/no-need:
    hint:
      en: The lift stays on with no need, for longer than its latch. A need of 0 must not hold the lift.
      ko: 필요량이 없는데 리프트가 래치보다 오래 켜져 있습니다. 필요량이 0이면 리프트가 유지되면 안 됩니다.

  slope-no-lift:
    hint:
      en: The stair lift fires on a slope. The slope branch may have changed.
      ko: 경사에서 계단리프트가 켜집니다. 경사 분기가 바뀌었을 수 있습니다.
    to_test: {en: "type `mark slope`, and carry furniture up a slope for 2 s", ko: "`mark slope`를 입력하고 가구를 든 채 경사로를 2초 동안 오르세요"}
  slope-no-lift/just-after:
    hint:
      en: The stair lift follows a slope at once. The slope branch may have changed; or a ramp leads straight into stairs, so try one that does not.
      ko: 경사 직후에 계단리프트가 켜집니다. 경사 분기가 바뀌었거나 경사로가 곧바로 계단으로 이어지는 곳입니다. 이어지지 않는 경사로에서 다시 해 보세요.

  no-push-back:
    hint:
      en: The guard pushes the furniture off the stairs while it rises. Turn 탈출주입 and 위치복원 off during a lift.
      ko: 올라가는 가구를 벽 가드가 계단 밖으로 되밉니다. 리프트 중에는 탈출주입과 위치복원을 끄세요.
    to_test: {en: climb stairs steep enough to print wall lines, ko: 벽막힘이 찍힐 만큼 가파른 계단을 오르세요}

  client-agrees:
    hint:
      en: A client blocks or pushes back while the server lifts. Replicate the lift deficit.
      ko: 서버가 리프트하는 동안 클라이언트가 막거나 되밉니다. 리프트 결손 값을 복제하세요.
    to_test: {en: climb with a client carrying, ko: 클라이언트가 가구를 들고 계단을 오르세요}

  no-clip-through:
    hint:
      en: The furniture passes through terrain that the lift cannot clear. Measure the deficit to the real need, not to the cap.
      ko: 리프트로 못 넘는 지형을 가구가 뚫고 지나갑니다. 결손을 상한이 아니라 실제 필요량 기준으로 재세요.
    to_test: {en: push for 2 s against stairs too steep for the cap, ko: 상한으로 못 넘는 가파른 계단을 2초 동안 미세요}

  cap-reach:
    hints:
      when: cap >= 90
      en: The need is above the cap, which is already high. This terrain may be too steep to carry furniture up.
      ko: 상한이 이미 높은데도 필요량이 상한을 넘습니다. 가구를 들고 오르기에는 너무 가파른 지형일 수 있습니다.
    hint:
      en: The need is above the cap. Raise TC.GrabV2.FloorClampMaxRise.
      ko: 필요량이 상한을 넘습니다. TC.GrabV2.FloorClampMaxRise를 올리세요.
    to_test: *climb
    notes:
      on: fail
      in_hint: true
      when: '"TC.GrabV2.FloorClampMaxRise" < 90'
      en: It is now {TC.GrabV2.FloorClampMaxRise}; try 90.
      ko: 현재 {TC.GrabV2.FloorClampMaxRise}입니다. 90을 써 보세요.

  ledge-margin:
    hint:
      en: A ledge at most {$ledge_margin} cm over the step height blocks. Add the same margin to the guard's sweep, its exemption, the follower's capsule and the foot room.
      ko: 스텝 높이를 {$ledge_margin} cm 이하로 넘는 턱이 막힙니다. 벽 가드 스윕, 접촉 면제, 팔로워 캡슐, 발상한에 같은 마진을 넣으세요.
    to_test: {en: carry furniture over a 46 cm ledge, ko: 가구를 들고 46 cm 턱을 넘으세요}

plot:
  of: clamps
  curves: {lift: lift, need: need}
  unit: cm
  band: {low: "least(need, cap) - $max_lag", high: "least(need, cap)"}
  strip: mode
  events: blocks

compare:
  episode: attempt
  title: {en: climb, ko: 등반}
  spans: $lasting
  to_test: *climb
  courses:
    - terrain=all
    - terrain=stairs pauses=2
    - terrain=stairs holder=remote
    - terrain=stairs riser=15 rise=180
    - terrain=all holder=remote pauses=2 pause=0.35
    - terrain=stairs riser=21 tread=46 landing=400

figures:
  - id: out-of-lift
    title: {en: Lines out of lift, ko: 리프트가 풀린 줄}
    of: stair_clamps
    during: attempt
    value: 100 * avg((mode = '답면')::INTEGER)
    unit: "%"
    tolerance: 2
    worse: higher
  - id: zero-need
    title: {en: Lines with a need of +0.0, ko: 필요량이 +0.0인 줄}
    of: stair_clamps
    during: climb
    where: mode <> '경사'
    value: 100 * avg((need = 0)::INTEGER)
    unit: "%"
    tolerance: 0.2
    worse: higher
  - id: mean-lag
    title: {en: Mean lag, ko: 평균 뒤처짐}
    of: stair_clamps
    during: climb
    where: lifted
    settle: $settle
    value: avg(CASE WHEN isfinite(need + lift) THEN greatest(0, lag) ELSE 'nan' END)
    unit: cm
    tolerance: 0.2
    worse: higher
  - id: high-lag
    title: {en: 90th-percentile lag, ko: 뒤처짐 90 백분위}
    of: stair_clamps
    during: climb
    where: lifted
    settle: $settle
    value: quantile_disc(greatest(0, lag), 0.9)
    unit: cm
    tolerance: 0.3
    worse: higher
  - id: full-blocks
    title: {en: Hard blocks per 100 lines, ko: 100줄당 강한 차단}
    of: effort
    value: >-
      CASE WHEN bool_or(kind = 'heard')
      THEN 100 * count(*) FILTER (kind = 'server' AND hard) / nullif(count(*) FILTER (kind = 'clamp'), 0) END
    tolerance: 2
    worse: higher
  - id: removed-speed
    title: {en: Median removed speed, ko: 제거 속도 중앙값}
    of: effort
    value: CASE WHEN bool_or(kind = 'heard') AND bool_or(kind = 'clamp') THEN coalesce(median(blocked) FILTER (kind = 'server'), 0) END
    unit: cm/s
    tolerance: 55
    worse: higher
  - id: push-back
    title: {en: Push-backs per 100 lines, ko: 100줄당 되밀기}
    of: effort
    value: >-
      CASE WHEN count(pushed) > 0
      THEN 100 * count(*) FILTER (kind = 'server' AND pushed > 0) / nullif(count(*) FILTER (kind = 'clamp'), 0) END
    tolerance: 1
    worse: higher
    optional: true
  - id: client-fights
    title: {en: Client lines that fight the lift, ko: 리프트와 싸우는 클라 줄}
    of: effort
    where: kind = 'client'
    value: 100 * avg(fights::INTEGER)
    unit: "%"
    tolerance: 10
    worse: higher
    optional: true

  # These five are 0 on a correct build. Each tells one bug from the rest.
  - id: no-foot-room
    title: {en: Stuck lines with no foot room, ko: 발상한 없이 걸린 줄}
    of: stuck_outside
    value: 100 * avg((foot_room <= 10)::INTEGER)
    unit: "%"
    tolerance: 10
    worse: higher
    optional: true
  - id: ledge-blocks
    title: {en: Blocks at a ledge within the margin, ko: 마진 안의 턱에서 막힌 줄}
    of: blocks
    value: 100 * avg(at_low_ledge::INTEGER) FILTER (step + step_limit IS NOT NULL)
    unit: "%"
    tolerance: 0.1
    worse: higher
    optional: true
  - id: unblocked
    title: {en: Unblocked lines far over the cap, ko: 상한을 크게 넘는데 안 막힌 줄}
    of: clamps
    during: over_cap
    value: 100 * avg((unblocked_for >= $lasting)::INTEGER)
    unit: "%"
    tolerance: 10
    worse: higher
    optional: true
  - id: wall-lift
    title: {en: Lifting under the mark wall, ko: wall 마크에서 리프트한 줄}
    of: clamps
    where: marked_wall AND NOT inside(spent_mark)
    value: 100 * avg(lifted::INTEGER)
    unit: "%"
    tolerance: 2
    worse: higher
    optional: true
  - id: slope-lift
    title: {en: Lifting under the mark slope, ko: slope 마크에서 리프트한 줄}
    of: clamps
    where: marked_slope AND NOT inside(spent_mark)
    value: 100 * avg(lifted::INTEGER)
    unit: "%"
    tolerance: 2
    worse: higher
    optional: true

# Short logs on both sides of each edge, run by `tracecheck rules test stairs`. A failing one must fail the check that it stands under.
examples:
  lift-holds:
    pass:
      - &good |
        @0.0 [벽막힘] 제거 속도 238 위치복원 0.0
        @0.1 [바닥클램프] 올림 19.0 (필요 29.5) 계단리프트
        @0.6 [바닥클램프] 올림 14.1 (필요 16.1) 계단리프트
        @0.8 [벽막힘] 제거 속도 80 위치복원 0.0
        @1.1 [바닥클램프] 올림 36.4 (필요 37.9) 계단리프트
        @1.6 [바닥클램프] 올림 1.2 (필요 0.0) 계단리프트
        @2.1 [바닥클램프] 올림 0.0 (필요 0.0) 답면
    untested:
      - | # one line
        @0.0 [바닥클램프] 올림 3.9 (필요 90.3) 답면
      - | # the settled lines span under 0.4 s
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.2 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.59 [바닥클램프] 올림 35 (필요 36) 계단리프트
  lift-holds/stuck:
    pass:
      - | # standing after a climb
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [바닥클램프] 올림 19.4 (필요 33) 답면
        @2.0 [바닥클램프] 올림 19.4 (필요 33) 답면
        @2.5 [바닥클램프] 올림 19.4 (필요 33) 답면
    fail:
      - | # it never climbs
        @0.0 [바닥클램프] 올림 19.4 (필요 33) 답면
        @0.9 [바닥클램프] 올림 19.4 (필요 33) 답면
      - | # it never comes up to the foot room
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [바닥클램프] 올림 5.9 (필요 22.9) 답면
        @2.4 [바닥클램프] 올림 5.9 (필요 22.9) 답면
      - | # the player pushes
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [바닥클램프] 올림 19.4 (필요 33) 답면
        @1.6 [벽막힘] 제거 속도 238
        @2.1 [벽막힘] 제거 속도 238
        @2.4 [바닥클램프] 올림 19.4 (필요 33) 답면
    untested:
      - |
        @0.0 [바닥클램프] 올림 19.4 (필요 33) 답면
        @0.89 [바닥클램프] 올림 19.4 (필요 33) 답면
  lift-holds/pushing:
    fail:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.15 [벽막힘] 제거 속도 81
        @0.5 [바닥클램프] 올림 19.4 (필요 33) 답면
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
    untested:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.14 [벽막힘] 제거 속도 81
        @0.5 [바닥클램프] 올림 19.4 (필요 33) 답면
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
  lift-holds/dropped:
    fail:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.6 [바닥클램프] 올림 14.3 (필요 29.4) 답면
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
    untested:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.6 [바닥클램프] 올림 14.4 (필요 33) 답면
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.6 [바닥클램프] 올림 10 (필요 25) 답면
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - | # it was put down, and rises again from the floor
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.61 [바닥클램프] 올림 3 (필요 33) 답면
        @0.63 [바닥클램프] 올림 6 (필요 33) 답면
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - | # the need had come down, so this is the next flight
        @0.0 [바닥클램프] 올림 9 (필요 8) 계단리프트
        @0.5 [바닥클램프] 올림 10 (필요 33) 답면
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
  lift-holds/flicker:
    fail:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.1 [바닥클램프] 올림 28 (필요 32) 답면
        @0.3 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.4 [바닥클램프] 올림 28 (필요 32) 답면
        @0.6 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.7 [바닥클램프] 올림 28 (필요 32) 답면
        @0.9 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @1.0 [바닥클램프] 올림 28 (필요 32) 답면
        @1.1 [바닥클램프] 올림 31 (필요 32) 계단리프트
    untested:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.1 [바닥클램프] 올림 28 (필요 32) 답면
        @0.3 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.4 [바닥클램프] 올림 28 (필요 32) 답면
        @0.6 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.7 [바닥클램프] 올림 28 (필요 32) 답면
        @0.9 [바닥클램프] 올림 31 (필요 32) 계단리프트
  lift-holds/break:
    pass:
      - | # a landing
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [바닥클램프] 올림 8 (필요 8) 계단리프트
        @2.0 [바닥클램프] 올림 0 (필요 0) 답면
        @2.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - | # a rest
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [바닥클램프] 올림 19.4 (필요 33) 답면
        @2.0 [바닥클램프] 올림 19.4 (필요 33) 답면
        @2.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
    untested:
      - | # a pause, or a dropped lift
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [바닥클램프] 올림 25 (필요 33) 답면
        @2.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
  lift-holds/restart:
    pass:
      - | # more clean lines outweigh it
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.2 [벽막힘] 제거 속도 200
        @1.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @2.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @2.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @3.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
    untested:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.2 [벽막힘] 제거 속도 200
        @1.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
  lift-lag:
    pass:
      - *good
      - | # a restart unsettles the next 0.15 s
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.35 [벽막힘] 제거 속도 238
        @1.5 [바닥클램프] 올림 25 (필요 34) 계단리프트
    fail:
      - |
        @0.0 [바닥클램프] 올림 19.0 (필요 29.5) 계단리프트
        @0.5 [바닥클램프] 올림 60.0 (필요 inf) 계단리프트
  lift-lag/lasting:
    pass:
      - | # proved brief
        @0.00 [바닥클램프] 올림 30 (필요 30) 계단리프트
        @0.50 [바닥클램프] 올림 30 (필요 30) 계단리프트
        @0.55 [바닥클램프] 올림 35 (필요 40) 계단리프트
        @0.60 [바닥클램프] 올림 37 (필요 40) 계단리프트
        @0.65 [바닥클램프] 올림 39.5 (필요 40) 계단리프트
        @1.00 [바닥클램프] 올림 60 (필요 66) 계단리프트
    fail:
      - |
        @0.00 [바닥클램프] 올림 30 (필요 30) 계단리프트
        @0.50 [바닥클램프] 올림 30 (필요 30) 계단리프트
        @0.55 [바닥클램프] 올림 35 (필요 40) 계단리프트
        @0.60 [바닥클램프] 올림 37 (필요 40) 계단리프트
        @0.66 [바닥클램프] 올림 39.5 (필요 40) 계단리프트
  lift-lag/often:
    fail:
      - | # the first line is settled, since the flight starts at the block
        @0.0 [벽막힘] 제거 속도 238
        @0.2 [바닥클램프] 올림 16.3 (필요 20.2) 계단리프트
        @0.7 [바닥클램프] 올림 16.9 (필요 23.4) 계단리프트
        @1.2 [바닥클램프] 올림 33 (필요 34) 계단리프트
    untested:
      - |
        @0.0 [벽막힘] 제거 속도 238
        @0.15 [바닥클램프] 올림 16.3 (필요 20.2) 계단리프트
        @0.7 [바닥클램프] 올림 16.9 (필요 23.4) 계단리프트
        @1.2 [바닥클램프] 올림 33 (필요 34) 계단리프트
  need-spike:
    pass:
      - *good
  need-spike/in-flight:
    pass:
      - | # the need had come down
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.35 [바닥클램프] 올림 9 (필요 8) 계단리프트
        @1.5 [바닥클램프] 올림 1 (필요 0) 계단리프트
        @2.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
    fail:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.34 [바닥클램프] 올림 9 (필요 8) 계단리프트
        @1.5 [바닥클램프] 올림 1 (필요 0) 계단리프트
        @2.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - | # with a second carrier the foot room is large, and a need within it has not come down
        @0.0 [바닥클램프] 올림 31 (필요 32) 발상한 37 계단리프트
        @0.1 [바닥클램프] 올림 15 (필요 0) 발상한 37 계단리프트
        @0.2 [바닥클램프] 올림 31 (필요 32) 발상한 37 계단리프트
  need-spike/cliff:
    pass:
      - | # the top of the stairs
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.02 [바닥클램프] 올림 30 (필요 0) 답면
        @2.7 [바닥클램프] 올림 19 (필요 34) 답면
    fail:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.02 [바닥클램프] 올림 30 (필요 0) 답면
        @2.6 [바닥클램프] 올림 19 (필요 34) 답면
  need-spike/under-a-lift:
    pass:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [바닥클램프] 올림 15 (필요 0) 계단리프트
        @2.0 [바닥클램프] 올림 19 (필요 46) 답면
    fail:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [바닥클램프] 올림 15.1 (필요 0) 계단리프트
        @2.0 [바닥클램프] 올림 19 (필요 46) 답면
  need-spike/twice:
    pass:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [바닥클램프] 올림 7 (필요 0) 답면
        @2.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @2.5 [바닥클램프] 올림 2 (필요 0) 답면
        @3.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
    fail:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [바닥클램프] 올림 7 (필요 0) 답면
        @2.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @2.5 [바닥클램프] 올림 2.1 (필요 0) 답면
        @3.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
  block-speed:
    pass:
      - *good
      - | # the desk is at a wall while the chair climbs
        @0.0 [바닥클램프] Chair_1 | 올림 31 (필요 32) 계단리프트
        @0.0 [바닥클램프] Desk_1 | 올림 0 (필요 0) 답면
        @0.3 [벽막힘] 운반자=Player_0 가구=Desk_1 제거 속도 140
        @0.5 [바닥클램프] Chair_1 | 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] Chair_1 | 올림 35 (필요 36) 계단리프트
    untested:
      - | # its only block is a restart
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.2 [벽막힘] 제거 속도 238
        @1.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
  block-speed/in-flight:
    pass:
      - | # restarts, in a flight that also has a light block
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.2 [벽막힘] 제거 속도 238
        @1.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.7 [벽막힘] 제거 속도 238
        @2.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @2.2 [벽막힘] 제거 속도 30
        @2.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - | # a partial block of 0.05 s
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.0 [벽막힘] 제거 속도 199
        @1.05 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.05 [벽막힘] 제거 속도 105
        @1.1 [바닥클램프] 올림 33 (필요 34) 계단리프트
    fail:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.3 [벽막힘] 제거 속도 -81
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.3 [벽막힘] 제거 속도 238
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.8 [벽막힘] 제거 속도 238
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.0 [벽막힘] 제거 속도 199
        @1.03 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.03 [벽막힘] 제거 속도 105
        @1.06 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.06 [벽막힘] 제거 속도 105
        @1.1 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.0 [벽막힘] 제거 속도 200
        @1.05 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - | # the chair is named second
        @0.0 [바닥클램프] Chair_1 | 올림 31 (필요 32) 계단리프트
        @0.0 [바닥클램프] Desk_1 | 올림 0 (필요 0) 답면
        @0.3 [벽막힘] 충돌 Desk_1 | 가구 Chair_1 | 제거 속도 140
        @0.5 [바닥클램프] Chair_1 | 올림 33 (필요 34) 계단리프트
  block-speed/rising:
    fail:
      - |
        @0.0 [벽막힘] 제거 속도 220 발 높이 102
        @0.5 [벽막힘] 제거 속도 227 발 높이 121
        @1.0 [벽막힘] 제거 속도 234 발 높이 191
        @1.5 [벽막힘] 제거 속도 241 발 높이 196.1
    untested:
      - |
        @0.0 [벽막힘] 제거 속도 220 발 높이 102
        @0.5 [벽막힘] 제거 속도 227 발 높이 121
        @1.0 [벽막힘] 제거 속도 234 발 높이 191
        @1.5 [벽막힘] 제거 속도 241 발 높이 196
  block-speed/after:
    pass:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [벽막힘] 제거 속도 230
        @2.7 [벽막힘] 제거 속도 230
    fail:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.5 [벽막힘] 제거 속도 230
        @2.6 [벽막힘] 제거 속도 230
  wall-no-lift:
    pass:
      - |
        @0.0 [벽막힘] 제거 속도 241
        @0.5 [벽막힘] 제거 속도 241
        @0.6 [바닥클램프] 올림 0 (필요 0) 답면
        @1.0 [벽막힘] 제거 속도 241
    untested:
      - | # the feet rise, so no level part lasts
        @0.0 [벽막힘] 제거 속도 41 발 높이 100
        @0.5 [벽막힘] 제거 속도 41 발 높이 104
        @0.6 [바닥클램프] 올림 0 (필요 0) 답면
        @1.0 [벽막힘] 제거 속도 41 발 높이 108
  wall-no-lift/at-wall:
    pass:
      - |
        @0.0 [벽막힘] 제거 속도 241
        @0.5 [벽막힘] 제거 속도 241
        @0.6 [바닥클램프] 올림 2 (필요 0) 답면
        @1.0 [벽막힘] 제거 속도 241
    fail:
      - |
        @0.0 [벽막힘] 제거 속도 241
        @0.5 [벽막힘] 제거 속도 241
        @0.6 [바닥클램프] 올림 2.1 (필요 0) 답면
        @1.0 [벽막힘] 제거 속도 241
    untested:
      - | # most lines have a need, so these are stairs
        @0.0 [벽막힘] 제거 속도 241
        @0.5 [벽막힘] 제거 속도 241
        @0.6 [바닥클램프] 올림 14 (필요 0) 답면
        @1.0 [벽막힘] 제거 속도 241
        @1.1 [바닥클램프] 올림 19 (필요 21) 답면
        @1.5 [바닥클램프] 올림 19 (필요 21) 답면
  wall-no-lift/no-need:
    fail:
      - |
        @0.0 [바닥클램프] 올림 25 (필요 0) 계단리프트
        @0.46 [바닥클램프] 올림 25 (필요 0) 계단리프트
    untested:
      - |
        @0.0 [바닥클램프] 올림 25 (필요 0) 계단리프트
        @0.45 [바닥클램프] 올림 25 (필요 0) 계단리프트
  wall-no-lift/marked:
    pass:
      - | # the mark is spent
        @0.0 Cmd: mark wall
        @0.0 [벽막힘] 제거 속도 241
        @0.5 [벽막힘] 제거 속도 241
        @0.6 [바닥클램프] 올림 0 (필요 0) 답면
        @1.0 [벽막힘] 제거 속도 241
        @2.6 [바닥클램프] 올림 25 (필요 26) 계단리프트
    fail:
      - |
        @0.0 Cmd: mark wall
        @0.0 [벽막힘] 제거 속도 241
        @0.5 [벽막힘] 제거 속도 241
        @0.6 [바닥클램프] 올림 0 (필요 0) 답면
        @1.0 [벽막힘] 제거 속도 241
        @2.5 [바닥클램프] 올림 25 (필요 26) 계단리프트
  slope-no-lift/on-slope:
    pass:
      - |
        @0.0 [바닥클램프] 올림 22 (필요 23) 경사
        @0.4 [바닥클램프] 올림 23 (필요 24) 경사
    fail:
      - |
        @0.0 [바닥클램프] 올림 22 (필요 23) 경사
        @0.8 [바닥클램프] 올림 23 (필요 24) 계단리프트
        @1.6 [바닥클램프] 올림 23 (필요 24) 경사
    untested:
      - |
        @0.0 [바닥클램프] 올림 22 (필요 23) 경사
        @0.39 [바닥클램프] 올림 23 (필요 24) 경사
  slope-no-lift/just-after:
    pass:
      - |
        @0.0 [바닥클램프] 올림 22 (필요 23) 경사
        @0.5 [바닥클램프] 올림 22 (필요 23) 경사
        @1.26 [바닥클램프] 올림 23 (필요 24) 계단리프트
    fail:
      - |
        @0.0 [바닥클램프] 올림 22 (필요 23) 경사
        @0.5 [바닥클램프] 올림 22 (필요 23) 경사
        @1.25 [바닥클램프] 올림 23 (필요 24) 계단리프트
  slope-no-lift/marked:
    pass:
      - | # the mark is spent
        @0.0 Cmd: mark slope
        @0.0 [바닥클램프] 올림 22 (필요 23) 경사
        @0.5 [바닥클램프] 올림 22 (필요 23) 경사
        @2.1 [바닥클램프] 올림 23 (필요 24) 계단리프트
    fail:
      - |
        @0.0 Cmd: mark slope
        @0.5 [바닥클램프] 올림 23 (필요 24) 계단리프트
      - | # it was typed again
        @0.0 Cmd: mark slope
        @0.0 [바닥클램프] 올림 22 (필요 23) 경사
        @0.5 [바닥클램프] 올림 22 (필요 23) 경사
        @3.0 Cmd: mark stairs
        @3.5 [바닥클램프] 올림 0 (필요 0) 답면
        @4.0 Cmd: mark slope
        @4.5 [바닥클램프] 올림 23 (필요 24) 계단리프트
  no-push-back:
    pass:
      - *good
      - | # a restart
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 35 (필요 36) 계단리프트
        @1.2 [벽막힘] 제거 속도 238 위치복원 3.0
        @1.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.7 [벽막힘] 제거 속도 30 위치복원 0.0
        @2.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
    fail:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.3 [벽막힘] 제거 속도 30 위치복원 12.0
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
  client-agrees:
    pass:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.3 [벽막힘][클라] 위치복원 4.3
        @0.8 [벽막힘][클라] 위치복원 0.0 제거 속도 80
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
    fail:
      - |
        @0.0 [바닥클램프] 올림 31 (필요 32) 계단리프트
        @0.3 [벽막힘][클라] 위치복원 4.3
        @0.8 [벽막힘][클라] 제거 속도 81
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
  no-clip-through:
    pass:
      - |
        @0.0 [바닥클램프] 올림 60 (필요 90) 계단리프트
        @0.2 [벽막힘] 제거 속도 230
        @0.5 [바닥클램프] 올림 60 (필요 90) 계단리프트
        @0.7 [벽막힘] 제거 속도 230
        @1.0 [바닥클램프] 올림 60 (필요 90) 계단리프트
    fail:
      - |
        @0.0 [바닥클램프] 올림 60 (필요 80) 계단리프트
        @0.9 [바닥클램프] 올림 60 (필요 80) 계단리프트
  cap-reach:
    pass:
      - *good
    fail:
      - |
        @0.0 [바닥클램프] 올림 +3.9 cm (필요 +90.3) | 상한 60 발상한 19.4 | 답면
  ledge-margin:
    pass:
      - |
        @0.0 [벽막힘] 단차 50.1 (상한 45.0) 높이초과 | 제거 속도 238
    fail:
      - |
        @0.0 [벽막힘] 단차 45.9 (상한 45.0) 높이초과 | 제거 속도 238
