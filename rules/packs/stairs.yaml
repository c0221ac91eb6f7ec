# Carrying furniture up stairs. With TC.GrabV2.Debug 1 the game prints:
#   [바닥클램프] from the floor clamp, which raises the furniture out of the floor;
#   [벽막힘] from the wall guard, which slows the carrier while the furniture is blocked.
# Frames, from a game that prints every frame, are held to what the code must do whatever the player does.
# Samples, from one that prints every 0.5 s, fail only on what is typical of them, and pass only when there are enough.
# The rules come first, then their numbers and terms, and last their texts, the figures and the examples.
format: 1
pack: stairs
title: {en: Carrying furniture up stairs, ko: 가구 운반 계단 등반}
switch: TC.GrabV2.Debug
tuning: {TC.GrabV2.ClimbLiftSpeed: 30, TC.GrabV2.ClimbLiftBlockCm: 20, TC.GrabV2.FloorClampMaxRise: 60}

rules:
  # Row 1: the mode goes from 답면 to 계단리프트, and stays there.
  - id: lift-holds
    title: {en: The lift starts and holds, ko: 리프트가 켜지고 유지된다}
    of: counted
    unit: cm
    checks:
      - {name: stuck, where: stuck > 0 AND stuck_for > lifted_for * $stuck_share, never: need > foot_room, doubt: {when: "stuck_for < greatest($stuck, lifted_for)"}}
      - {name: drops, where: is_frame, never: dropped IS true, doubt: {when: drops < $repeats}}
      - {name: often, where: is_sample, never: let_down, doubt: {when: let_downs < typical}}
    strays: $strays
    tested_when: {where: climbing AND let_downs <= spare AND drops < $repeats - 1 AND NOT often_stuck, spans: $min_span}

  # Row 2: the lift is within 2 cm of the need. A lift above the need is not lag.
  - id: lift-lag
    title: {en: The lift keeps up with the need, ko: 올림이 필요량을 따라간다}
    of: counted
    measure: lag
    at_most: $max_lag
    unit: cm
    checks:
      - {name: lasting, of: climb_lines, where: climbing AND is_frame, for: over $brief, gap: $next_frame}
      - {name: slow, where: follow < $min_follow AND follow_speed < $min_follow, never: true}
      - {name: often, where: climbing AND is_sample AND NOT settling, doubt: {when: lags < typical}}
    strays: $strays
    tested_when: {where: climbing AND lags <= spare AND NOT often_behind, spans: $min_span}

  # Row 3: the need never jumps to +0.0 in mid-climb.
  - id: need-spike
    title: {en: No need of +0.0 in mid-flight, ko: 계단 중간에 필요량이 +0.0으로 튀지 않는다}
    of: counted
    checks:
      - {name: fall, where: is_frame, never: fall IS NOT NULL, doubt: {when: "falls < $falls AND fall <= greatest(foot_room, $tallest_step)"}}
      - {name: often, where: is_sample, never: zeroed, doubt: {when: "zeros < greatest($falls, samples * $often_zero) AND NOT (lifted AND lift > $spike)"}}
    strays: $strays
    tested_when: {where: climbing AND zeros <= spare AND falls < $falls - 1, spans: $min_span}

  # Row 4: while climbing, the wall guard removes 0 to 80 cm/s, or prints nothing.
  # Samples fail only on full blocks. A partial one is half a doubt: a throttled line shows a contact's first frame, which is its hardest.
  - id: block-speed
    title: {en: The wall guard barely slows a climb, ko: 등반 중 벽 가드가 속도를 거의 깎지 않는다}
    of: counted
    measure: blocked
    at_most: $max_removed
    unit: cm/s
    checks:
      - {name: full, where: stopped, doubt: {when: stops < $repeats}}
      - {name: lasting, of: climb_walls, side: server, where: after_frame, for: over $long_block, gap: $next_frame}
      - {name: often, where: after_sample IS NOT NULL, doubt: {when: halted < typical}}
      - {name: rising, of: wall, side: server, among: "series NOT IN (SELECT series FROM clamp) AND list_contains($off_stairs, mark) IS NOT true", allow: $by_chance,
         where: "least(blocked, previous(blocked)) >= $full_block AND dt <= $contact_gap AND foot - previous(foot) > $level_within"}
    strays: $strays
    tested_when: {where: climbing AND slowed <= spare AND stops < $repeats - 1 AND NOT often_blocked, spans: $min_span}

  # Row 5: at a wall the need is +0.0, the mode stays 답면, and the furniture stays down.
  - id: wall-no-lift
    title: {en: No lift at a wall, ko: 벽 앞에서는 가구가 뜨지 않는다}
    of: clamps
    checks:
      - {name: at-wall, during: at_wall, where: most(need = 0) AND NOT inside(climb), never: need = 0 AND (lifted OR lift > $max_wall_lift)}
      - {name: no-need, outside: climb, where: lifted AND need = 0, never: true, for: over $top_latch, gap: $gap, doubt: untimed}
      - {name: marked, where: "lifted AND mark IN ('wall', '벽')", never: true, excuse: {when: on_stairs, note: true}}
    tested_when: {during: at_wall, all: need = 0 AND mode = '답면'}

  # Row 6: on a slope the mode stays 경사. A lift that only comes after it is no fault, since a crest can start one.
  - id: slope-no-lift
    title: {en: No stair lift on a slope, ko: 경사에서는 계단리프트가 켜지지 않는다}
    of: clamps
    checks:
      - {name: on-slope, during: slope, never: climbing}
      - {name: marked, where: "lifted AND mark IN ('slope', '경사')", never: true, excuse: {when: on_stairs, note: true}}
    tested_when: {during: slope, where: mode = '경사', spans: $min_span}

  # The rules below guard the other fixes. They show only when they have lines to judge.
  - {id: no-push-back, required: false, of: climb_walls, side: server, measure: pushed, at_most: 0, strays: $strays, often: $often,
     title: {en: No push-back while lifting, ko: 리프트 중에는 되밀지 않는다},
     checks: [{name: frames, where: after_frame AND pushed >= 0 AND blocked > 0, allow: $by_chance},
              {name: often, where: after_sample > 0 AND pushed >= 0 AND blocked > 0 AND blocked < $full_block, doubt: {when: true}}]}

  - {id: client-agrees, required: false, of: climb_walls, side: client, strays: $strays, often: $often,
     title: {en: Clients do not fight the lift, ko: 클라이언트가 리프트와 싸우지 않는다},
     where: "blocked IS DISTINCT FROM 0 AND least(lift_age, since(full_blocks), until(full_blocks)) > $client_lag",
     never: "coalesce(pushed > 0 OR blocked >= $full_block, false)"}

  - {id: no-clip-through, required: false, of: climb_lines, during: over_cap, never: "least(since_start, since(wall)) >= $lasting",
     title: {en: Terrain beyond the cap still blocks, ko: 상한으로 못 넘는 지형은 계속 막힌다}}

  - {id: cap-reach, severity: warn, of: clamps, where: need > 0, measure: need, at_most: cap, unit: cm,
     title: {en: The cap covers the need, ko: 상한이 필요량을 덮는다}}

  - {id: ledge-margin, severity: warn, of: wall, side: server, where: step IS NOT NULL AND step_limit IS NOT NULL,
     title: {en: A ledge just over the step height is no wall, ko: 상한을 조금 넘는 턱은 벽이 아니다},
     never: blocked > 0 AND step > step_limit AND step - step_limit <= $ledge_margin}

# Change one with --set stairs.NAME=VALUE.
params:
  # The limits.
  max_lag: 2.0          # cm that the lift may trail the need
  min_follow: 15        # the slowest follow speed: half of ClimbLiftSpeed, and well over the 10 of flat ground
  max_removed: 80       # cm/s that the wall guard may remove during a climb
  max_wall_lift: 2      # cm that furniture may be raised at a wall
  clip_margin: 20       # cm over the cap at which the guard must block
  ledge_margin: 5       # cm over the step limit that should still be a step

  # What fails. In frames, one event fewer is a doubt.
  repeats: 3            # drops of the lift, full blocks near the need, or samples out of range
  falls: 2              # falls of the need to +0.0, in frames or in samples
  often: 1/2            # the share of the lifted samples that those out of range must also be. So many lagging frames are no pass
  often_zero: 1/3       # the same share, for a need of +0.0
  rare: 10s             # one event in frames is forgiven for so much lifting, so that more play is never worse
  by_chance: 2          # push-backs, or steps climbed under full blocks, that are allowed
  drop_time: 0.1s       # no player lets go so briefly
  spike: 10             # cm from which a need of +0.0 is a fall, and within which the lift is near the need
  brief: 0.15s          # a longer lag is not one new riser
  long_block: 0.3s      # nor is a longer block over max_removed
  min_chases: 5         # frames that begin behind, to read a follow speed from
  quickest: 0.1         # the share of them that count; a rising holder slows the rest
  stuck: 1.4s           # held down near full blocks for so long in all, and no less than it was lifted
  stuck_share: 1/4      # held down so, or blocked over max_removed, for this share of the lifted time is no pass

  # What a pass needs.
  min_span: 0.4s        # of lifted frames, or of a slope
  min_lines: 8          # or lifted samples
  strays: 1/6           # the share of further samples that may be out of range; at 0 any line out of range fails

  # The game.
  default_cap: 60       # for lines without 상한
  default_foot_room: 19.4
  full_block: 200       # cm/s; a block of this much has stopped the carrier
  tallest_step: 25      # cm; no stair lets the need fall further at once
  level_within: 5       # cm; feet that rise less are on one level
  top_latch: 0.45s      # the lift stays latched for 0.35 s at the top
  client_lag: 0.3s      # a client may hear of a lift this much later
  lasting: 0.9s         # a state held this long is no accident
  settle: 0.15s         # a new lift needs this long to rise

  # The log.
  next_frame: 0.05s     # a line this soon after the one before is a frame
  dense: 0.15s          # a line further than this from both its neighbours is a sample
  period: 0.5s          # the time that a sample stands for, and within which a block is near a line
  contact_gap: 0.75s    # wall lines this close are one contact
  wall_after: 0.5s      # clamp lines this long after a wall contact still belong to it
  gap: 1.6s             # a longer break ends a climb
  off_stairs: [wall, slope, 벽, 경사]   # marks under which nothing is a climb

signals:
  clamp:
    tag: 바닥클램프
    about:
      en: Call it on the server after the floor clamp, with the furniture as the actor. lift is the rise applied, need the rise that the floor asks for, in cm.
      ko: 서버에서 바닥 클램프 뒤에 가구를 액터로 하여 호출합니다. lift는 적용한 올림, need는 바닥이 요구하는 올림이며 단위는 cm입니다.
    period: 0.5s
    fields: {lift: 올림, need: 필요, cap: {label: 상한, default: $default_cap}, foot_room: {label: 발상한, default: $default_foot_room},
             mode: [답면, 계단리프트, 경사]}     # tread, stair lift, slope
  wall:
    tag: 벽막힘
    about:
      en: Call it on each side, only when the wall guard blocks, with the furniture as the actor. removed is the speed taken from the carrier, and foot the height of their feet.
      ko: 양쪽에서 벽 가드가 막을 때만 가구를 액터로 하여 호출합니다. removed는 운반자에게서 제거한 속도, foot은 운반자의 발 높이입니다.
    period: 0.5s
    belongs_to: {signal: clamp, by: name, else_within: $gap}
    fields: {removed: {label: 제거 속도, required_on: server}, step: {label: 단차, optional: true}, step_limit: {label: 상한, optional: true},
             foot: {label: 발 높이, optional: true}, overlapped: {label: 겹침시작, type: bool, optional: true}, depth: {label: 겹침깊이, optional: true},
             escape: {label: 탈출주입, optional: true}, restore: {label: 위치복원, optional: true}, too_high: {label: 높이초과, type: flag}}

values:
  # Of a clamp line.
  lifted: mode = '계단리프트'
  climbing: lifted AND need > 0
  lag: round((least(need, cap) - lift) * 1e6) / 1e6
  on_stairs: NOT coalesce(list_contains($off_stairs, mark), false) OR inside(spent_mark)
  untimed: time IS NULL AND frame IS NULL

  # Of a line in a climb. Lines that are too far apart for frames and too close for samples give one sample in each period.
  dt: elapsed(previous(t), t)
  is_frame: coalesce(dt <= $next_frame, false)
  is_sample: least(dt, elapsed(t, next(t)), 1) > $next_frame AND coalesce(dt > $dense OR floor(t / $period) > floor(previous(t) / $period), true)
  lift_age: if(lifted, least(since_start, since(NOT lifted)), 0)

  # What a frame shows. follow is the speed at which it closed its gap, as FInterpTo counts it.
  dropped: mode = '답면' AND need > foot_room AND previous(lifted) AND dt + until(lifted) <= $drop_time
  follow: CASE WHEN is_frame AND climbing AND lag + lift - previous(lift) > $max_lag THEN (lift - previous(lift)) / (lag + lift - previous(lift)) / nullif(dt, 0) END
  # The need that fell to +0.0 and came back. A landing also lets it fall, by one riser or from a value that was carried over,
  # so such a fall counts only if the need comes back soon, and all at once.
  fall: CASE WHEN is_frame AND need = 0 AND previous(lifted) AND previous(need) >= $spike
    AND until(need >= $spike) <= if(previous(need) > $tallest_step AND previous(need) <> previous(lift), $gap, least($top_latch, until(need > 0))) THEN previous(need) END

  # What a sample shows. A climb's first may have caught the lift rising, unless the block that started it says otherwise.
  zeroed: need = 0 AND (lift > $max_lag OR lifted AND coalesce(previous(lifted AND need = 0), false))
  let_down: mode = '답면' AND coalesce(previous(lifted) AND until(full_blocks) <= next(t) - t, false)
  settling: line = climb AND NOT coalesce(since(full_blocks) > $settle AND since(full_blocks) < $period, false)

  # The seconds that a stuck line stands for: the spacing of the lines around it.
  stuck: if(least(since(full_blocks), until(full_blocks)) <= $period,
    least((t - previous(t)) / (seq - previous(seq)), (next(t) - t) / (next(seq) - seq), if(next(t) IS NULL AND previous(t) IS NULL, 0, $period)), 0)

  # Of a wall line. A game may print what it removes or pushes back with a sign.
  blocked: abs(removed)
  pushed: greatest(abs(restore), abs(escape))

# Sets of lines. A kept value is computed once, over the lines of its table.
tables:
  clamps: {of: clamp, side: server}
  in_climb: {of: clamps, during: climb}     # picked first, so that only these are sorted for their neighbours
  climb_lines: {of: in_climb, by: climb, keep: [climbing, lag, dt, is_frame, is_sample, lift_age, dropped, follow, fall]}
  samples: {of: climb_lines, among: is_sample, keep: [zeroed, let_down, settling]}
  held_down: {of: clamps, where: mode = '답면' AND need > foot_room}
  stuck_lines: {of: held_down, where: on_stairs, keep: [stuck]}
  walls: {of: wall, during: climb}
  full_blocks: {of: wall, side: server, where: blocked >= $full_block}

  # The wall lines in a climb, each with the clamp line before it. Over the cap the guard is meant to block.
  climb_walls: |
    SELECT w.* EXCLUDE (step, step_limit, foot, overlapped, depth, too_high), lift_age,
      if(is_sample, c.line, NULL) AS after_sample, is_frame AND lift_age > dt AS after_frame, after_frame AND abs(removed) >= $full_block AND lag <= $spike AS stopped
    FROM walls w ASOF JOIN climb_lines c USING (series, line) WHERE need <= cap AND (climbing OR is_sample AND abs(removed) >= $full_block)

  # The lines of the first four rows, each with the totals of its furniture, and of its trial: a session, cut wherever the tuning changes.
  # typical is how many samples out of range fail a rule. spare is how many a pass may hold, and is negative if the samples are too few.
  # A climb gives about five samples. count(nullif(x, false)) counts the lines on which x holds, in half the time of a FILTER.
  counted: |
    WITH tuned AS (SELECT log_id, session, list(line) AS changes FROM (FROM cvars WHERE name <> 'tc.grabv2.debug'
      QUALIFY value IS DISTINCT FROM lag(value) OVER (PARTITION BY log_id, name ORDER BY line)) GROUP BY ALL),
    lines AS MATERIALIZED (SELECT * EXCLUDE (time, frame, side, seq, cap, climb, since_start, lift_age, after_frame, escape, restore, changes),
      hash(run, len(list_filter(changes, lambda change: change < line))) AS trial
      FROM (FROM climb_lines WHERE NOT is_sample UNION ALL BY NAME FROM samples UNION ALL BY NAME FROM stuck_lines WHERE stuck > 0
        UNION ALL BY NAME FROM climb_walls WHERE side IS DISTINCT FROM 'client' AND (after_sample > 0 OR after_frame AND abs(removed) > $max_removed)) LEFT JOIN tuned USING (log_id, session)),
    furniture AS (SELECT trial, series, sum(CASE WHEN climbing AND is_sample THEN $period WHEN climbing AND is_frame THEN dt ELSE 0 END) AS lifted_for,
      sum(stuck) AS stuck_for, stuck_for >= greatest($stuck, lifted_for * $stuck_share) AS long_stuck FROM lines GROUP BY ALL),
    totals AS (SELECT trial, count(nullif(climbing AND is_sample, false)) AS samples, round(sum(if(climbing AND is_frame, dt, 0)), 6) AS frame_time,
      count(nullif(climbing AND is_frame, false)) AS frames, greatest($repeats, samples * $often) AS typical, floor(frame_time / $rare) AS forgiven,
      CASE WHEN frame_time >= $min_span THEN 'inf' WHEN samples < $min_lines THEN -1 ELSE round((samples - $min_lines) * $strays, 6) END AS spare,
      coalesce(sum(stuck), 0) > (frame_time + samples * $period) * $stuck_share OR frames > 0 AND trial IN (SELECT trial FROM furniture WHERE long_stuck) AS often_stuck,
      count(nullif(is_frame AND climbing AND lag > $max_lag, false)) > frames * $often AS often_behind, count(if(after_sample IS NULL, removed, NULL)) > frames * $stuck_share AS often_blocked,
      count(nullif(dropped, false)) - forgiven AS drops, count(nullif(let_down, false)) AS let_downs, count(nullif(climbing AND NOT settling AND lag > $max_lag, false)) AS lags,
      if(count(follow) >= $min_chases, round(quantile_disc(follow, 1 - $quickest), 1), NULL) AS follow_speed,
      count(fall) - forgiven AS falls, count(nullif(zeroed, false)) AS zeros, count(nullif(stopped, false)) - forgiven AS stops,
      count(DISTINCT if(abs(removed) >= $full_block, after_sample, NULL)) AS halted, (halted + count(DISTINCT if(abs(removed) > $max_removed, after_sample, NULL))) / 2 AS slowed,
      ceil(($min_lines + greatest(let_downs, lags, zeros, slowed) / greatest($strays, 0.01) - samples) / 5 - 1e-6) AS short,
      if(short > 0 AND samples > 0 AND frame_time < $min_span, short, NULL) AS more_climbs FROM lines GROUP BY trial)
    SELECT * EXCLUDE (trial, dt, frame_time, forgiven, frames, long_stuck, short) FROM lines JOIN furniture USING (trial, series) JOIN totals USING (trial)

# Stretches of lines.
episodes:
  climb: {of: clamps, where: lifted AND on_stairs, gap: $gap, trim_to: need > 0}
  slope: {of: clamps, where: mode = '경사', gap: $gap}
  contact: {of: wall, side: server, gap: $contact_gap, steady: foot, within: $level_within, lasts: $lasting}   # blocked on one level
  at_wall: {around: contact, from: $top_latch, to: $wall_after}    # once the latch of an earlier climb has run out
  attempt: {of: counted, where: climbing OR stuck > 0, gap: $gap}  # what compare lines up
  over_cap: {of: climb_lines, where: lifted AND need - cap >= $clip_margin, gap: $gap, unbroken: true, lasts: $lasting}

  # From the end of the first wall or slope under its mark, until the next mark.
  spent_mark: {around: terrain_shown}
  terrain_shown:
    everyone: true
    select: |
      WITH seconds AS (SELECT run, mark, min(line) AS line, min(t) AS t
        FROM (SELECT run, mark, line, t FROM clamp UNION ALL SELECT run, mark, line, t FROM wall) GROUP BY run, mark, floor(t)),
      marks AS (SELECT *, coalesce(lead(t) OVER (PARTITION BY run ORDER BY line) - 0.000001, t + 86400) AS ends
        FROM (FROM seconds QUALIFY mark IS DISTINCT FROM lag(mark) OVER (PARTITION BY run ORDER BY line)))
      SELECT m.run, m.line AS first_line, m.line AS last_line, min(s.end_t + waits) AS start_t, m.ends AS end_t
      FROM (SELECT *, ['wall', '벽'] AS names, $lasting AS needs, $gap AS waits FROM contact UNION ALL SELECT *, ['slope', '경사'], $min_span, 0 FROM slope) s
      ASOF JOIN marks m ON m.run = s.run AND m.line <= s.last_line
      WHERE list_contains(names, m.mark) AND elapsed(greatest(s.start_t, m.t), s.end_t) >= needs GROUP BY m.run, m.line, m.ends

reasons:
  untimed:
    en: The lift stays on with no need, but lines without timestamps cannot show for how long. Check the log file in Saved/Logs, not a paste.
    ko: 필요량 없이 리프트가 켜져 있지만, 타임스탬프가 없는 줄로는 얼마나 오래인지 알 수 없습니다. 붙여 넣은 글 대신 Saved/Logs의 로그 파일을 검사하세요.
  on_stairs:
    en: the mark was still on after its terrain had been shown, so these lines were judged as stairs
    ko: 해당 지형을 지난 뒤에도 마크가 남아 있어 계단으로 판정했습니다

# The likely cause of each failure, and how to test each rule.
advice:
  lift-holds:
    to_test: &climb
      en: carry furniture up stairs without stopping
      ko: 가구를 들고 계단을 멈추지 않고 오르세요
    notes: &more
      on: untested
      in_hint: true
      en: "(Clean climbs still wanted: about {counted.more_climbs}, beyond these {counted.samples} lifted lines. Or log every frame: `tracecheck rules snippet stairs` has the code.)"
      ko: "(리프트 줄이 {counted.samples}개라 문제없이 {counted.more_climbs}번쯤 더 올라야 합니다. 또는 매 프레임 기록하세요. 코드는 `tracecheck rules snippet stairs`에 있습니다.)"
  lift-holds/stuck:
    hints:
      when: foot_room <= 10
      en: The lift never starts, and the foot room is tiny. It may still come from a fixed 10 cm margin, not the step height.
      ko: 리프트가 켜지지 않고 발상한이 너무 작습니다. 여유가 스텝 높이가 아니라 고정 10 cm일 수 있습니다.
    hint:
      en: The need exceeds the foot room and the lift does not start. It is missing, or one of its conditions (a recent block, move input) is not met.
      ko: 필요량이 발상한을 넘는데 리프트가 켜지지 않습니다. 리프트가 없거나 발동 조건(최근 막힘, 이동 입력)이 맞지 않습니다.
  lift-holds/drops:
    hint:
      en: The lift drops for {$drop_time} s or less, which is quicker than a player lets go. A remote holder's input may be read raw, and be 0 between packets.
      ko: 리프트가 {$drop_time}초 이하로 풀리는데, 사람이 키를 놓는 것보다 빠릅니다. 원격 홀더의 입력을 바로 읽어 패킷 사이마다 0이 되는 것일 수 있습니다.
  lift-holds/often:
    hint:
      en: The mode goes back and forth between 계단리프트 and 답면. The latch may be too short, or a remote holder's input is read raw.
      ko: 계단리프트와 답면을 왕복합니다. 래치가 짧거나, 원격 홀더의 입력을 래치 없이 바로 읽고 있을 수 있습니다.

  lift-lag:
    to_test: *climb
    notes:
      - on: fail
        in_hint: true
        en: The log shows a follow speed of about {counted.follow_speed}.
        ko: 로그에 나타난 추종 속도는 약 {counted.follow_speed}입니다.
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
      - *more
  lift-lag/lasting:
    hint: {en: "The lift stays behind for over {$brief} s.", ko: "리프트가 {$brief}초 넘게 계속 뒤처집니다."}
  lift-lag/slow:
    hint: {en: "The lift closes its gap too slowly, even in its quickest frames.", ko: 가장 빠른 프레임에서도 리프트가 차이를 너무 느리게 좁힙니다.}
  lift-lag/often:
    hint:
      en: The lift is behind on many lines. A log of every frame would show its follow speed.
      ko: 리프트가 여러 줄에서 뒤처집니다. 매 프레임 기록하면 추종 속도를 알 수 있습니다.

  need-spike:
    to_test: *climb
    notes: *more
  need-spike/fall:
    hint:
      en: The need fell to zero in one frame and came back. Carry the current lift over when the floor sweep starts overlapped.
      ko: 필요량이 한 프레임 만에 0이 됐다가 돌아왔습니다. 바닥 스윕이 겹쳐 시작하면 현재 올림을 이어받으세요.
  need-spike/often:
    hint:
      en: The need is zero while the furniture is still up over the stairs. Carry the current lift over when the floor sweep starts overlapped.
      ko: 가구가 아직 계단 위에 떠 있는데 필요량이 0입니다. 바닥 스윕이 겹쳐 시작하면 현재 올림을 이어받으세요.

  block-speed:
    to_test: *climb
    notes:
      - on: fail
        in_hint: true
        when: worst >= $full_block
        en: At 220-250 the block is not in proportion to the lift still missing.
        ko: 220~250이면 차단이 남은 올림에 비례하지 않는 것입니다.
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
      - *more
  block-speed/full:
    hint:
      en: The wall guard stops the carrier although the lift is within {$spike} cm of the need.
      ko: 올림이 필요량의 {$spike} cm 안에 있는데도 벽 가드가 운반자를 세웁니다.
  block-speed/lasting:
    hint:
      en: The wall guard slows the carrier for over {$long_block} s while the lift is on.
      ko: 리프트 중에 벽 가드가 {$long_block}초 넘게 운반자의 속도를 깎습니다.
  block-speed/often:
    hint: {en: The wall guard slows the carrier throughout the climb., ko: 오르는 내내 벽 가드가 운반자의 속도를 깎습니다.}
  block-speed/rising:
    hint: {en: The carrier is blocked step after step while the feet rise., ko: 발이 올라가는 동안 단마다 운반자가 막힙니다.}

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

plot: {of: clamps, curves: {lift: lift, need: need}, unit: cm, band: {low: "least(need, cap) - $max_lag", high: "least(need, cap)"}, strip: mode, events: wall}

# The courses of the golden runs: smooth stairs first, and then real steps.
compare: {episode: attempt, spans: $lasting, to_test: *climb,
  title: {en: climb, ko: 등반},
  courses: [flights=1, flights=2 terrain=stairs pauses=2, flights=1 terrain=stairs holder=remote follow=world, flights=2 terrain=stairs riser=15 rise=180 landing=130,
    flights=1 holder=remote pauses=2 pause=0.35, flights=1 terrain=stairs riser=21 tread=46 landing=400, flights=2 terrain=stairs probe=box,
    flights=2 terrain=stairs probe=box tread=26 reach=90 holder=remote, flights=2 terrain=stairs probe=box riser=20 tread=34 reach=110 pauses=1]}

figures:
  - id: out-of-lift
    title: {en: Lines out of lift, ko: 리프트가 풀린 줄}
    of: counted
    where: climbing OR stuck > 0 OR dropped OR let_down
    value: 100 * avg((NOT lifted)::INTEGER)
    unit: "%"
    tolerance: 2
    worse: higher
  - id: zero-need
    title: {en: Lines with a need of +0.0, ko: 필요량이 +0.0인 줄}
    of: counted
    where: is_frame OR is_sample
    value: 100 * avg((zeroed IS true OR fall IS NOT NULL)::INTEGER)
    unit: "%"
    tolerance: 0.1
    worse: higher
  - id: mean-lag
    title: {en: Mean lag, ko: 평균 뒤처짐}
    of: climb_lines
    where: &settled climbing AND lift_age > $settle
    value: avg(CASE WHEN isfinite(need + lift) THEN greatest(0, lag) ELSE 'nan' END)
    unit: cm
    tolerance: 0.5
    worse: higher
  - id: high-lag
    title: {en: 90th-percentile lag, ko: 뒤처짐 90 백분위}
    of: climb_lines
    where: *settled
    value: quantile_disc(greatest(0, lag), 0.9)
    unit: cm
    tolerance: 1.5
    worse: higher
  # On real steps the need keeps to a few values, and a correct lift trails each new riser by over 7 cm. Those logs do not show this figure.
  - id: smooth-lag
    title: {en: "80th-percentile lag, on smooth stairs", ko: 매끄러운 계단에서 뒤처짐 80 백분위}
    of: samples
    where: *settled
    value: CASE WHEN count(DISTINCT need) > 0.75 * count(*) AND count(*) >= $repeats AND max(lag) < 7 THEN quantile_disc(greatest(0, lag), 0.8) END
    unit: cm
    tolerance: 0.3
    worse: higher
    optional: true
  - id: follow-speed
    title: {en: Follow speed, ko: 추종 속도}
    of: counted
    value: min(follow_speed)
    unit: /s
    tolerance: 2
    worse: lower
    optional: true
  - id: full-blocks
    title: {en: Full blocks under the lift per 100 lines, ko: 100줄당 리프트 중 전량 차단}
    of: counted
    value: 100 * count(*) FILTER (blocked >= $full_block) / nullif(count(*) FILTER (climbing), 0)
    tolerance: 2
    worse: higher
  - id: removed-speed
    title: {en: Median removed speed, ko: 제거 속도 중앙값}
    of: climb_walls
    side: server
    value: CASE WHEN count(*) >= $repeats THEN median(blocked) END
    unit: cm/s
    tolerance: 30
    worse: higher
    optional: true
  - id: push-back
    title: {en: Blocks that push back, ko: 되미는 차단}
    of: climb_walls
    side: server
    where: blocked > 0 AND (after_frame OR blocked < $full_block)
    value: 100 * avg((pushed > 0)::INTEGER)
    unit: "%"
    tolerance: 0.5
    worse: higher
    optional: true
  - id: client-fights
    title: {en: Client lines that fight the lift, ko: 리프트와 싸우는 클라 줄}
    of: climb_walls
    side: client
    where: lift_age > $client_lag
    value: 100 * avg(coalesce(pushed > 0 OR blocked >= $full_block, false)::INTEGER)
    unit: "%"
    tolerance: 10
    worse: higher
    optional: true

  # These five are 0 on a correct build. Each tells one bug from the rest.
  - id: no-foot-room
    title: {en: Stuck lines with no foot room, ko: 발상한 없이 걸린 줄}
    of: counted
    where: stuck > 0 AND lifted_for = 0
    value: 100 * avg((foot_room <= 10)::INTEGER)
    unit: "%"
    tolerance: 10
    worse: higher
    optional: true
  - id: ledge-blocks
    title: {en: Blocks at a ledge within the margin, ko: 마진 안의 턱에서 막힌 줄}
    of: wall
    side: server
    value: 100 * avg((blocked > 0 AND step > step_limit AND step - step_limit <= $ledge_margin)::INTEGER) FILTER (step + step_limit IS NOT NULL)
    unit: "%"
    tolerance: 0.1
    worse: higher
    optional: true
  - id: unblocked
    title: {en: Unblocked lines far over the cap, ko: 상한을 크게 넘는데 안 막힌 줄}
    of: climb_lines
    during: over_cap
    value: 100 * avg((least(since_start, since(wall)) >= $lasting)::INTEGER)
    unit: "%"
    tolerance: 10
    worse: higher
    optional: true
  - id: wall-lift
    title: {en: Lifting under the mark wall, ko: wall 마크에서 리프트한 줄}
    of: clamps
    where: mark IN ('wall', '벽') AND NOT on_stairs
    value: 100 * avg(lifted::INTEGER)
    unit: "%"
    tolerance: 2
    worse: higher
    optional: true
  - id: slope-lift
    title: {en: Lifting under the mark slope, ko: slope 마크에서 리프트한 줄}
    of: clamps
    where: mark IN ('slope', '경사') AND NOT on_stairs
    value: 100 * avg(lifted::INTEGER)
    unit: "%"
    tolerance: 2
    worse: higher
    optional: true

# Short logs on both sides of each edge, run by `tracecheck rules test stairs`. A failing one must fail the check that it stands under.
examples:
  lift-holds:
    pass:
      - &samples | # eight lifted samples
        @0.0 [벽막힘] 제거 속도 238 위치복원 0
        @0.1 [바닥클램프] 올림 19.0 (필요 29.5) 계단리프트
        @0.6 [바닥클램프] 올림 14.1 (필요 16.1) 계단리프트
        @0.8 [벽막힘] 제거 속도 80 위치복원 0
        @1.1 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.6 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @2.1 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @2.6 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @3.1 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @3.6 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - &frames | # 0.4 s of lifted frames
        @0.00 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.05 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.10 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.15 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.20 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.25 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.30 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.35 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.40 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.45 [바닥클램프] 올림 33 (필요 34) 계단리프트
    untested:
      - | # seven
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @2.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @2.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @3.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
  lift-holds/stuck:
    fail:
      - |
        @0.0 [바닥클램프] 올림 19.4 (필요 33) 답면
        @0.1 [벽막힘] 제거 속도 238
        @0.5 [바닥클램프] 올림 19.4 (필요 33) 답면
        @0.6 [벽막힘] 제거 속도 238
        @1.0 [바닥클램프] 올림 19.4 (필요 33) 답면
    untested:
      - | # under 1.4 s
        @0.0 [바닥클램프] 올림 19.4 (필요 33) 답면
        @0.1 [벽막힘] 제거 속도 238
        @0.5 [바닥클램프] 올림 19.4 (필요 33) 답면
      - | # standing, with nothing to block
        @0.0 [바닥클램프] 올림 19.4 (필요 33) 답면
        @0.1 [벽막힘] 제거 속도 0 위치복원 1.1
        @0.5 [바닥클램프] 올림 19.4 (필요 33) 답면
        @1.0 [바닥클램프] 올림 19.4 (필요 33) 답면
  lift-holds/drops:
    fail:
      - |
        @0.00 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.05 [바닥클램프] 올림 28 (필요 34) 답면
        @0.10 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.15 [바닥클램프] 올림 28 (필요 34) 답면
        @0.20 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.25 [바닥클램프] 올림 28 (필요 34) 답면
        @0.30 [바닥클램프] 올림 33 (필요 34) 계단리프트
    untested:
      - | # two are a doubt
        @0.00 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.05 [바닥클램프] 올림 28 (필요 34) 답면
        @0.10 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.15 [바닥클램프] 올림 28 (필요 34) 답면
        @0.20 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.25 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.30 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.35 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.40 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.45 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.50 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.55 [바닥클램프] 올림 33 (필요 34) 계단리프트
  lift-holds/often:
    fail:
      - |
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.5 [바닥클램프] 올림 7 (필요 0) 답면
        @0.7 [벽막힘] 제거 속도 238
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.5 [바닥클램프] 올림 7 (필요 9) 답면
        @1.7 [벽막힘] 제거 속도 238
        @2.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @2.5 [바닥클램프] 올림 7 (필요 9) 답면
        @2.7 [벽막힘] 제거 속도 238
        @3.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
  lift-lag:
    pass: [*samples, *frames]
    fail:
      - |
        @0.0 [바닥클램프] 올림 19.0 (필요 29.5) 계단리프트
        @0.5 [바닥클램프] 올림 60.0 (필요 inf) 계단리프트
  lift-lag/lasting:
    fail:
      - |
        @0.00 [바닥클램프] 올림 20 (필요 20) 계단리프트
        @0.04 [바닥클램프] 올림 27 (필요 30) 계단리프트
        @0.08 [바닥클램프] 올림 31 (필요 34) 계단리프트
        @0.12 [바닥클램프] 올림 35 (필요 38) 계단리프트
        @0.16 [바닥클램프] 올림 39 (필요 42) 계단리프트
        @0.20 [바닥클램프] 올림 43 (필요 46) 계단리프트
    untested:
      - | # 0.15 s
        @0.00 [바닥클램프] 올림 20 (필요 20) 계단리프트
        @0.05 [바닥클램프] 올림 27 (필요 30) 계단리프트
        @0.10 [바닥클램프] 올림 31 (필요 34) 계단리프트
        @0.15 [바닥클램프] 올림 35 (필요 38) 계단리프트
        @0.20 [바닥클램프] 올림 39 (필요 42) 계단리프트
  lift-lag/slow:
    fail:
      - | # each frame closes a fifth of its gap: a speed of 10
        @0.00 [바닥클램프] 올림 20 (필요 20) 계단리프트
        @0.02 [바닥클램프] 올림 24 (필요 40) 계단리프트
        @0.04 [바닥클램프] 올림 27.2 (필요 40) 계단리프트
        @0.06 [바닥클램프] 올림 29.8 (필요 40) 계단리프트
        @0.08 [바닥클램프] 올림 31.8 (필요 40) 계단리프트
        @0.10 [바닥클램프] 올림 33.4 (필요 40) 계단리프트
    untested:
      - | # three fifths: 30
        @0.00 [바닥클램프] 올림 0 (필요 1) 계단리프트
        @0.02 [바닥클램프] 올림 24 (필요 40) 계단리프트
        @0.04 [바닥클램프] 올림 33.6 (필요 40) 계단리프트
        @0.06 [바닥클램프] 올림 37.4 (필요 40) 계단리프트
        @0.08 [바닥클램프] 올림 51 (필요 60) 계단리프트
        @0.10 [바닥클램프] 올림 56.4 (필요 60) 계단리프트
  lift-lag/often:
    fail:
      - | # the first is late enough after its block to count
        @0.0 [벽막힘] 제거 속도 238
        @0.2 [바닥클램프] 올림 16.3 (필요 20.2) 계단리프트
        @0.7 [바닥클램프] 올림 16.9 (필요 23.4) 계단리프트
        @1.2 [바닥클램프] 올림 18.6 (필요 23.5) 계단리프트
    untested:
      - | # it is not
        @0.0 [벽막힘] 제거 속도 238
        @0.15 [바닥클램프] 올림 16.3 (필요 20.2) 계단리프트
        @0.7 [바닥클램프] 올림 16.9 (필요 23.4) 계단리프트
        @1.2 [바닥클램프] 올림 18.6 (필요 23.5) 계단리프트
  need-spike:
    pass: [*samples, *frames]
  need-spike/fall:
    fail:
      - | # once, from over the foot room and 25 cm
        @0.00 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.02 [바닥클램프] 올림 16 (필요 0) 계단리프트
        @1.50 [바닥클램프] 올림 19 (필요 34) 계단리프트
      - | # twice from 10 cm
        @0.00 [바닥클램프] 올림 12 (필요 12) 계단리프트
        @0.02 [바닥클램프] 올림 6 (필요 0) 계단리프트
        @0.04 [바닥클램프] 올림 9 (필요 12) 계단리프트
        @0.06 [바닥클램프] 올림 4 (필요 0) 계단리프트
        @0.08 [바닥클램프] 올림 8 (필요 12) 계단리프트
    untested:
      - | # the top of the stairs
        @0.00 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.02 [바닥클램프] 올림 16 (필요 0) 계단리프트
        @1.70 [바닥클램프] 올림 19 (필요 34) 계단리프트
      - | # a landing, reached with a need that was carried over
        @0.00 [바닥클램프] 올림 34 (필요 34) 계단리프트
        @0.02 [바닥클램프] 올림 16 (필요 0) 계단리프트
        @1.00 [바닥클램프] 올림 19 (필요 34) 계단리프트
  need-spike/often:
    fail:
      - |
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.5 [바닥클램프] 올림 10.1 (필요 0) 계단리프트
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - |
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.5 [바닥클램프] 올림 7 (필요 0) 답면
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.5 [바닥클램프] 올림 2.1 (필요 0) 답면
        @2.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
    untested:
      - |
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.5 [바닥클램프] 올림 10 (필요 0) 계단리프트
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
  block-speed:
    pass: [*samples, *frames]
    untested:
      - | # over the cap the guard is meant to block
        @0.0 [바닥클램프] 올림 60 (필요 70) 계단리프트
        @0.1 [벽막힘] 제거 속도 238
        @0.5 [바닥클램프] 올림 60 (필요 70) 계단리프트
        @0.6 [벽막힘] 제거 속도 238
        @1.0 [바닥클램프] 올림 60 (필요 70) 계단리프트
        @1.1 [벽막힘] 제거 속도 238
        @1.5 [바닥클램프] 올림 60 (필요 70) 계단리프트
  block-speed/full:
    fail:
      - |
        @0.00 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.01 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.02 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.02 [벽막힘] 제거 속도 238
        @0.04 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.04 [벽막힘] 제거 속도 238
        @0.06 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.06 [벽막힘] 제거 속도 238
        @0.08 [바닥클램프] 올림 33 (필요 34) 계단리프트
    untested:
      - | # the lift is far behind, so they are in proportion
        @0.00 [바닥클램프] 올림 10 (필요 34) 계단리프트
        @0.01 [바닥클램프] 올림 14 (필요 34) 계단리프트
        @0.01 [벽막힘] 제거 속도 238
        @0.02 [바닥클램프] 올림 15 (필요 34) 계단리프트
        @0.02 [벽막힘] 제거 속도 226
        @0.03 [바닥클램프] 올림 17 (필요 34) 계단리프트
        @0.03 [벽막힘] 제거 속도 202
        @0.04 [바닥클램프] 올림 22 (필요 34) 계단리프트
  block-speed/lasting:
    fail:
      - |
        @0.00 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.02 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.05 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.05 [벽막힘] 제거 속도 81
        @0.10 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.10 [벽막힘] 제거 속도 81
        @0.15 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.15 [벽막힘] 제거 속도 81
        @0.20 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.20 [벽막힘] 제거 속도 81
        @0.25 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.25 [벽막힘] 제거 속도 81
        @0.30 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.30 [벽막힘] 제거 속도 81
        @0.35 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.35 [벽막힘] 제거 속도 81
        @0.40 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.40 [벽막힘] 제거 속도 81
        @0.45 [바닥클램프] 올림 33 (필요 34) 계단리프트
  block-speed/often:
    fail:
      - | # a game may print a sign
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.3 [벽막힘] 제거 속도 -238
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.8 [벽막힘] 제거 속도 -238
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.3 [벽막힘] 제거 속도 -238
        @1.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
      - | # the chair is named second
        @0.0 [바닥클램프] Desk_1 | 올림 0 (필요 0) 답면
        @0.0 [바닥클램프] Chair_1 | 올림 33 (필요 34) 계단리프트
        @0.3 [벽막힘] 충돌 Desk_1 | 가구 Chair_1 | 제거 속도 240
        @0.5 [바닥클램프] Chair_1 | 올림 33 (필요 34) 계단리프트
        @0.8 [벽막힘] 충돌 Desk_1 | 가구 Chair_1 | 제거 속도 240
        @1.0 [바닥클램프] Chair_1 | 올림 33 (필요 34) 계단리프트
        @1.3 [벽막힘] 충돌 Desk_1 | 가구 Chair_1 | 제거 속도 240
        @1.5 [바닥클램프] Chair_1 | 올림 33 (필요 34) 계단리프트
    untested:
      - | # partial blocks, as a correct lift has on real steps
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.3 [벽막힘] 제거 속도 105
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.8 [벽막힘] 제거 속도 105
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @1.3 [벽막힘] 제거 속도 105
        @1.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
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
      - | # the crest starts a lift
        @0.0 [바닥클램프] 올림 22 (필요 23) 경사
        @0.4 [바닥클램프] 올림 23 (필요 24) 경사
        @0.9 [바닥클램프] 올림 23 (필요 24) 계단리프트
    fail:
      - |
        @0.0 [바닥클램프] 올림 22 (필요 23) 경사
        @0.8 [바닥클램프] 올림 23 (필요 24) 계단리프트
        @1.6 [바닥클램프] 올림 23 (필요 24) 경사
    untested:
      - |
        @0.0 [바닥클램프] 올림 22 (필요 23) 경사
        @0.39 [바닥클램프] 올림 23 (필요 24) 경사
  slope-no-lift/marked:
    pass:
      - | # the mark is spent
        @0.0 Cmd: mark slope
        @0.0 [바닥클램프] 올림 22 (필요 23) 경사
        @0.5 [바닥클램프] 올림 22 (필요 23) 경사
        @1.0 [바닥클램프] 올림 23 (필요 24) 계단리프트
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
    pass: [*samples]
    untested:
      - | # the player had let go
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.3 [벽막힘] 제거 속도 0 위치복원 4.1
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.8 [벽막힘] 제거 속도 238 위치복원 4.1
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
  no-push-back/frames:
    fail:
      - |
        @0.00 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.01 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.02 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.02 [벽막힘] 제거 속도 30 위치복원 12
        @0.04 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.04 [벽막힘] 제거 속도 30 위치복원 12
        @0.06 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.06 [벽막힘] 제거 속도 30 위치복원 12
        @0.08 [바닥클램프] 올림 33 (필요 34) 계단리프트
  no-push-back/often:
    fail:
      - |
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.3 [벽막힘] 제거 속도 30 위치복원 12
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.8 [벽막힘] 제거 속도 30 위치복원 12
        @1.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
  client-agrees:
    pass:
      - | # a partial block shows that the deficit arrived
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.8 [벽막힘][클라] 제거 속도 110 위치복원 0
        @1.3 [벽막힘][클라] 제거 속도 119 위치복원 0
        @1.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
    fail:
      - |
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.8 [벽막힘][클라] 위치복원 4.3
        @1.3 [벽막힘][클라] 제거 속도 232
        @1.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
    untested:
      - | # the server blocks too, so the lift was starting again
        @0.0 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
        @0.8 [벽막힘] 제거 속도 232
        @0.8 [벽막힘][클라] 제거 속도 232
        @1.3 [벽막힘] 제거 속도 232
        @1.3 [벽막힘][클라] 제거 속도 232
        @1.5 [바닥클램프] 올림 33 (필요 34) 계단리프트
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
      - *samples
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
