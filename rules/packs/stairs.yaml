# Carrying furniture up stairs. With TC.GrabV2.Debug 1 the game prints, at most every 0.5 s:
#   [바닥클램프] from the floor clamp, which raises the furniture out of the floor;
#   [벽막힘] from the wall guard, which slows the carrier while the furniture is blocked.
# The rules come first. The terms that they use, such as climb and contact, are defined below them.
format: 1
pack: stairs
title: {en: Carrying furniture up stairs, ko: 가구 운반 계단 등반}
switch: TC.GrabV2.Debug
tuning:
  TC.GrabV2.ClimbLiftSpeed: 30
  TC.GrabV2.ClimbLiftBlockCm: 20
  TC.GrabV2.FloorClampMaxRise: 60

params:
  max_lag: 2.0          # cm that the lift may trail the need
  max_removed: 80       # cm/s that the wall guard may remove during a climb
  max_wall_lift: 2      # cm that furniture may be raised at a wall
  clip_margin: 20       # cm over the cap at which the guard must block
  ledge_margin: 5       # cm over the step limit that should still be a step
  still_within: 2       # cm; a lift this near its target is at rest
  level_within: 5       # cm; feet that rise less are on one level
  default_cap: 60       # for lines without 상한
  default_foot_room: 19.4
  gap: 1.6s             # a longer silence ends a series of lines
  settle: 0.15s         # the lift starts after a full-speed contact, and needs a few frames to rise
  brief: 0.15s          # a lag proved this short is one new riser
  min_span: 0.4s        # of climb or slope, for a pass
  min_rest: 0.4s
  lasting: 0.9s         # a state held this long is no accident
  contact_gap: 0.75s
  pushing: 0.5s         # a contact this long means that the player is pushing
  top_latch: 0.45s      # the lift stays latched for 0.35 s at the top
  wall_after: 0.5s      # clamp lines this long after a wall contact still belong to it
  slope_next: 0.75s
  off_stairs: [wall, slope, 벽, 경사]   # marks under which nothing is a climb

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

rules:
  # Row 1: the mode goes from 답면 to 계단리프트, and stays there.
  - id: lift-holds
    title: {en: The lift starts and holds, ko: 리프트가 켜지고 유지된다}
    unit: cm
    checks:
      - of: stair_clamps
        during: climb
        never: mode = '답면'
        hint:
          en: The lift dropped in mid-flight. Its latch may be too short, or a remote holder's input is read raw and not latched.
          ko: 계단 중간에 리프트가 풀렸습니다. 래치가 짧거나, 원격 홀더의 입력을 래치 없이 바로 읽고 있을 수 있습니다.
      - of: stuck_lines
        never: need > foot_room
        excuse:
          - {when: standing, en: the player stands still on the stairs, ko: 플레이어가 계단 위에 서 있음}
        hints:
          - when: foot_room <= 10
            en: The lift never starts, and the foot room is tiny. It may still come from a fixed 10 cm margin, not the step height.
            ko: 리프트가 켜지지 않고 발상한이 너무 작습니다. 여유가 스텝 높이가 아니라 고정 10 cm일 수 있습니다.
        hint:
          en: The need exceeds the foot room and the lift does not start. It is missing, or one of its conditions (a recent block, move input) is not met.
          ko: 필요량이 발상한을 넘는데 리프트가 켜지지 않습니다. 리프트가 없거나 발동 조건(최근 막힘, 이동 입력)이 맞지 않습니다.
      - of: resting
        never: true
        excuse:
          - {when: true, en: a rest between two climbs, ko: 등반 사이의 멈춤}
    tested_when: &climbed {of: lifts, during: climb, settle: $settle, spans: $min_span}
    to_test: &climb
      en: carry furniture up a flight of stairs without stopping
      ko: 가구를 들고 계단을 멈추지 않고 오르세요
    notes:
      - on: fail
        when: bad = 1
        in_hint: true
        en: This rests on one line, and a 0.5 s log cannot tell a short pause or landing from a dropped lift. Climb without stopping, or log every frame.
        ko: 근거가 한 줄뿐입니다. 0.5초 로그로는 짧은 멈춤이나 계단참을 리프트 풀림과 구별할 수 없습니다. 멈추지 않고 오르거나 매 프레임 기록하세요.
      - &few
        on: pass
        when: covered <= 5
        en: The pass rests on {covered} lines of climbing. Climb again, or log every frame, to be surer.
        ko: 등반 {covered}줄만으로 내린 판정입니다. 더 오르거나 매 프레임 기록하면 더 확실해집니다.
    examples:
      pass:
        - &good |
          @0.0 [벽막힘] 제거 속도 238 위치복원 0.0
          @0.1 [바닥클램프] 올림 19.0 (필요 29.5) 계단리프트
          @0.6 [바닥클램프] 올림 14.1 (필요 16.1) 계단리프트
          @0.8 [벽막힘] 제거 속도 80 위치복원 0.0
          @1.1 [바닥클램프] 올림 36.4 (필요 37.9) 계단리프트
          @1.6 [바닥클램프] 올림 1.2 (필요 0.0) 계단리프트
          @2.1 [바닥클램프] 올림 0.0 (필요 0.0) 답면
        - | # a rest, then a fresh start
          @0.0 [바닥클램프] 올림 19.0 (필요 29.5) 계단리프트
          @0.5 [바닥클램프] 올림 19.4 (필요 33.0) 답면
          @1.0 [바닥클램프] 올림 19.4 (필요 33.0) 답면
          @1.4 [벽막힘] 제거 속도 231
          @1.5 [바닥클램프] 올림 30.0 (필요 35.0) 계단리프트
          @2.0 [바닥클램프] 올림 33.0 (필요 34.1) 계단리프트
          @2.5 [바닥클램프] 올림 35.2 (필요 36.0) 계단리프트
      fail:
        - |
          @0.0 [바닥클램프] 올림 31.0 (필요 32.2) 계단리프트
          @0.5 [바닥클램프] 올림 5.9 (필요 22.9) 답면
          @1.0 [바닥클램프] 올림 33.0 (필요 34.1) 계단리프트
        - |
          @0.0 [바닥클램프] 올림 3.9 (필요 90.3) 답면
          @0.5 [바닥클램프] 올림 19.3 (필요 90.3) 답면
          @1.0 [바닥클램프] 올림 19.3 (필요 90.3) 답면
        - | # a long contact bridges a long gap
          @0.0 [바닥클램프] 올림 31.0 (필요 32.2) 계단리프트
          @0.4 [벽막힘] 제거 속도 231
          @0.9 [벽막힘] 제거 속도 231
          @1.0 [바닥클램프] 올림 0.0 (필요 0.0) 답면
          @1.4 [벽막힘] 제거 속도 231
          @2.0 [바닥클램프] 올림 33.0 (필요 34.1) 계단리프트
      untested: "@0.0 [바닥클램프] 올림 3.9 (필요 90.3) 답면"

  # Row 2: the lift is within 2 cm of the need. A lift above the need is not lag.
  - id: lift-lag
    title: {en: The lift keeps up with the need, ko: 올림이 필요량을 따라간다}
    of: lifts
    during: climb
    settle: $settle
    measure: least(need, cap) - lift
    at_most: $max_lag
    unit: cm
    brief: $brief
    hint:
      en: The lift follows too slowly. Raise TC.GrabV2.ClimbLiftSpeed (now {TC.GrabV2.ClimbLiftSpeed}) to 45-60, or go back to 20 if the follower bobs.
      ko: 리프트 추종이 느립니다. TC.GrabV2.ClimbLiftSpeed(현재 {TC.GrabV2.ClimbLiftSpeed})를 45~60으로 올리세요. 팔로워가 들썩이면 20으로 내립니다.
    tested_when: *climbed
    to_test: *climb
    notes:
      - on: fail
        when: bad = 1
        in_hint: true
        en: This rests on one line, and a 0.5 s log cannot tell one new riser from a slow lift. Log every frame to settle it.
        ko: 근거가 한 줄뿐입니다. 0.5초 로그로는 새 단 하나와 느린 리프트를 구별할 수 없습니다. 매 프레임 기록해서 확인하세요.
      - on: fail
        when: fps > 0
        in_hint: true
        en: The steady lag also grows with steeper stairs, and with the frame rate ({fps} fps here).
        ko: 정상 오차는 계단이 가파를수록, 프레임 레이트(이 세션은 {fps} fps)가 높을수록 커집니다.
      - on: pass
        when: excused >= 20 AND excused > judged / 3
        en: "{excused} lines were excused. On low risers a slow lift lags only briefly, but at every step; `tracecheck compare` shows that."
        ko: "{excused}줄을 판정에서 제외했습니다. 낮은 단에서는 느린 리프트도 잠깐씩만, 대신 단마다 뒤처집니다. `tracecheck compare`로 확인하세요."
      - *few
    examples:
      pass:
        - *good
        - | # proved brief
          @0.00 [바닥클램프] 올림 30.0 (필요 30.0) 계단리프트
          @0.50 [바닥클램프] 올림 30.0 (필요 30.0) 계단리프트
          @0.55 [바닥클램프] 올림 35.0 (필요 40.0) 계단리프트
          @0.65 [바닥클램프] 올림 39.5 (필요 40.0) 계단리프트
          @1.00 [바닥클램프] 올림 59.0 (필요 66.0) 상한 60 계단리프트
      fail:
        - |
          @0.0 [바닥클램프] 올림 19.0 (필요 29.5) 계단리프트
          @0.5 [바닥클램프] 올림 16.9 (필요 23.4) 계단리프트
        - |
          @0.0 [바닥클램프] 올림 19.0 (필요 29.5) 계단리프트
          @0.5 [바닥클램프] 올림 60.0 (필요 inf) 계단리프트

  # Row 3: the need never jumps to +0.0 in mid-flight.
  - id: need-spike
    title: {en: No need of +0.0 in mid-flight, ko: 계단 중간에 필요량이 +0.0으로 튀지 않는다}
    of: stair_clamps
    during: climb
    where: mode <> '경사'
    never: need = 0
    hint:
      en: A need that could not be measured is read as zero. Carry the current lift over when the floor sweep starts overlapped.
      ko: 재지 못한 필요량을 0으로 읽고 있습니다. 바닥 스윕이 겹쳐 시작하면 현재 올림을 이어받으세요.
    tested_when: *climbed
    to_test: *climb
    notes: [*few]
    examples:
      pass: *good
      fail: |
        @0.0 [바닥클램프] 올림 31.0 (필요 32.2) 계단리프트
        @0.5 [바닥클램프] 올림 9.0 (필요 +0.0) 계단리프트
        @1.0 [바닥클램프] 올림 33.0 (필요 34.1) 계단리프트

  # Row 4: while climbing, the wall guard removes 0 to 80 cm/s, or prints nothing.
  - id: block-speed
    title: {en: The wall guard barely slows a climb, ko: 등반 중 벽 가드가 속도를 거의 깎지 않는다}
    of: stair_blocks
    measure: removed
    at_most: $max_removed
    unit: cm/s
    checks:
      - {during: climb, settle: $settle}
      - {during: silence, where: since_start <= $gap}
      - of: blocks    # the feet are rising, so this is a climb whatever the clamp says
        where: >-
          NOT list_contains($off_stairs, coalesce(mark, ''))
          AND foot - previous(foot) > $level_within AND t - previous(t) <= $gap
          AND next(foot) - foot > $level_within AND next(t) - t <= $gap
      - of: blocks
        where: removed > $max_removed
        excuse:
          - {when: true, en: "not in a climb, where a full block is right", ko: 등반 밖이라 전량 차단이 정상임}
    hint:
      en: >-
        At 220-250 the block is not in proportion to the lift still missing; if the need is above the cap, see cap-reach.
        Otherwise raise TC.GrabV2.ClimbLiftBlockCm (now {TC.GrabV2.ClimbLiftBlockCm}), which lightens the block and lets the furniture dig in further.
      ko: >-
        220~250이면 차단이 남은 올림에 비례하지 않는 것입니다. 필요량이 상한을 넘는다면 cap-reach를 보세요.
        그 밖에는 TC.GrabV2.ClimbLiftBlockCm(현재 {TC.GrabV2.ClimbLiftBlockCm})을 올리면 차단이 가벼워지는 대신 가구가 더 파고듭니다.
    tested_when: *climbed
    to_test: *climb
    notes: [*few]
    examples:
      pass:
        - *good
        - | # the desk is at a wall while the chair climbs
          @0.0 [바닥클램프] Chair_1 | 올림 31.0 (필요 32.2) 계단리프트
          @0.0 [바닥클램프] Desk_1 | 올림 0.0 (필요 0.0) 답면
          @0.3 [벽막힘] 운반자=Player_0 가구=Desk_1 제거 속도 240
          @0.5 [바닥클램프] Chair_1 | 올림 33.0 (필요 34.1) 계단리프트
          @1.0 [바닥클램프] Chair_1 | 올림 35.2 (필요 36.0) 계단리프트
      fail:
        - | # the chair is named second
          @0.0 [바닥클램프] Chair_1 | 올림 31.0 (필요 32.2) 계단리프트
          @0.0 [바닥클램프] Desk_1 | 올림 0.0 (필요 0.0) 답면
          @0.3 [벽막힘] 충돌 Desk_1 | 가구 Chair_1 | 제거 속도 240
          @0.5 [바닥클램프] Chair_1 | 올림 33.0 (필요 34.1) 계단리프트
        - |
          @0.0 [바닥클램프] 올림 31.0 (필요 32.2) 계단리프트
          @0.3 [벽막힘] 제거 속도 -230
          @0.5 [바닥클램프] 올림 33.0 (필요 34.1) 계단리프트
        - |
          @0.0 [바닥클램프] 올림 31.0 (필요 32.2) 계단리프트
          @0.3 [벽막힘] 제거 속도 81
          @0.5 [바닥클램프] 올림 33.0 (필요 34.1) 계단리프트
        - |
          @0.0 [바닥클램프] 올림 31.0 (필요 32.2) 계단리프트
          @0.5 [벽막힘] 제거 속도 230
        - |
          @0.0 [벽막힘] 제거 속도 220 발 높이 102.1
          @0.5 [벽막힘] 제거 속도 227 발 높이 121.1
          @1.0 [벽막힘] 제거 속도 234 발 높이 191.0

  # Row 5: at a wall the need is +0.0, the mode stays 답면, and the furniture stays down.
  - id: wall-no-lift
    title: {en: No lift at a wall, ko: 벽 앞에서는 가구가 뜨지 않는다}
    of: clamps
    checks:
      - of: at_wall
        outside: climb
        never: need = 0 AND (mode = '계단리프트' OR lift > $max_wall_lift)
      - where: mode = '계단리프트' AND need = 0
        outside: climb
        never: true
        for: over $top_latch
        gap: $gap
      - where: mark IN ('wall', '벽')
        never: mode = '계단리프트'
    hint:
      en: The lift fires at a wall. There the floor sweep should start overlapped and give a need of 0, which must neither start nor hold the lift.
      ko: 벽 앞에서 리프트가 켜집니다. 벽에서는 바닥 스윕이 겹쳐 시작해 필요량이 0이어야 하고, 그때 리프트가 켜지거나 유지되면 안 됩니다.
    tested_when: {of: at_wall, each: part, all: need = 0 AND mode = '답면'}
    to_test: {en: walk into a wall for 2 s while carrying, ko: 가구를 든 채 벽을 2초 동안 미세요}
    notes:
      - on: pass
        en: Other furniture blocks in the same way. If there was no wall, move it and try again.
        ko: 다른 가구에 막혀도 똑같이 찍힙니다. 벽이 아니었다면 가구를 치우고 다시 해 보세요.
    examples:
      pass: |
        @0.0 [벽막힘] 제거 속도 241
        @0.5 [벽막힘] 제거 속도 241
        @0.6 [바닥클램프] 올림 0.0 (필요 0.0) 답면
        @1.0 [벽막힘] 제거 속도 241
      fail:
        - |
          @0.0 [벽막힘] 제거 속도 241
          @0.5 [벽막힘] 제거 속도 241
          @0.6 [바닥클램프] 올림 14.0 (필요 0.0) 답면
          @1.0 [벽막힘] 제거 속도 241
        - |
          @0.0 [바닥클램프] 올림 25.0 (필요 0.0) 계단리프트
          @0.5 [바닥클램프] 올림 25.0 (필요 0.0) 계단리프트
        - |
          @0.0 Cmd: mark wall
          @0.5 [바닥클램프] 올림 25.0 (필요 26.0) 계단리프트
      untested: | # the feet rise, so no level part lasts
        @0.0 [벽막힘] 제거 속도 41 발 높이 100
        @0.5 [벽막힘] 제거 속도 41 발 높이 104
        @0.6 [바닥클램프] 올림 0.0 (필요 0.0) 답면
        @1.0 [벽막힘] 제거 속도 41 발 높이 108

  # Row 6: on a slope the mode stays 경사.
  - id: slope-no-lift
    title: {en: No stair lift on a slope, ko: 경사에서는 계단리프트가 켜지지 않는다}
    of: clamps
    checks:
      - {during: slope, never: mode = '계단리프트'}
      - {of: after_slope, never: mode = '계단리프트'}
      - {where: "mark IN ('slope', '경사')", never: mode = '계단리프트'}
    hint:
      en: The stair lift fires on a slope. The slope branch may have changed; or a ramp leads straight into stairs, so try one that does not.
      ko: 경사에서 계단리프트가 켜집니다. 경사 분기가 바뀌었거나 경사로가 곧바로 계단으로 이어지는 곳입니다. 이어지지 않는 경사로에서 다시 해 보세요.
    tested_when: {of: clamps, where: mode = '경사', during: slope, spans: $min_span}
    to_test: {en: "type `mark slope`, and carry furniture up a slope for 2 s", ko: "`mark slope`를 입력하고 가구를 든 채 경사로를 2초 동안 오르세요"}
    examples:
      pass: |
        @0.0 [바닥클램프] 올림 22.0 (필요 23.1) 경사
        @0.5 [바닥클램프] 올림 23.0 (필요 24.1) 경사
      fail:
        - |
          @0.0 [바닥클램프] 올림 22.0 (필요 23.1) 경사
          @0.5 [바닥클램프] 올림 23.0 (필요 24.1) 계단리프트
        - |
          @0.0 Cmd: mark slope
          @0.5 [바닥클램프] 올림 23.0 (필요 24.1) 계단리프트

  # The rules below guard the other fixes. They show only when they have lines to judge.
  - id: no-push-back
    title: {en: No push-back while lifting, ko: 리프트 중에는 되밀지 않는다}
    required: false
    of: stair_blocks
    during: climb
    settle: $settle
    where: restore IS NOT NULL OR escape IS NOT NULL
    measure: greatest(restore, escape)
    at_most: 0
    hint:
      en: The guard pushes the furniture off the stairs while it rises. Turn 탈출주입 and 위치복원 off during a lift.
      ko: 올라가는 가구를 벽 가드가 계단 밖으로 되밉니다. 리프트 중에는 탈출주입과 위치복원을 끄세요.
    to_test: {en: climb stairs steep enough to print wall lines, ko: 벽막힘이 찍힐 만큼 가파른 계단을 오르세요}
    examples:
      pass: *good
      fail: |
        @0.0 [바닥클램프] 올림 31.0 (필요 32.2) 계단리프트
        @0.3 [벽막힘] 제거 속도 30 위치복원 12.0
        @0.5 [바닥클램프] 올림 33.0 (필요 34.1) 계단리프트

  - id: client-agrees
    title: {en: Clients do not fight the lift, ko: 클라이언트가 리프트와 싸우지 않는다}
    required: false
    of: stair_walls
    side: client
    during: climb
    settle: $settle
    never: coalesce(restore, 0) > 0 OR coalesce(escape, 0) > 0 OR coalesce(removed, 0) > $max_removed
    allow: 1
    hint:
      en: A client blocks or pushes back while the server lifts. Replicate the lift deficit.
      ko: 서버가 리프트하는 동안 클라이언트가 막거나 되밉니다. 리프트 결손 값을 복제하세요.
    to_test: {en: climb with a client carrying, ko: 클라이언트가 가구를 들고 계단을 오르세요}
    examples:
      pass: |
        @0.0 [바닥클램프][서버] 올림 31.0 (필요 32.2) 계단리프트
        @0.3 [벽막힘][클라] 위치복원 0.0 제거 속도 20
        @0.5 [바닥클램프][서버] 올림 33.0 (필요 34.1) 계단리프트
      fail: |
        @0.0 [바닥클램프][서버] 올림 31.0 (필요 32.2) 계단리프트
        @0.3 [벽막힘][클라] 위치복원 4.3
        @0.8 [벽막힘][클라] 제거 속도 230
        @1.0 [바닥클램프][서버] 올림 33.0 (필요 34.1) 계단리프트

  - id: no-clip-through
    title: {en: Terrain beyond the cap still blocks, ko: 상한으로 못 넘는 지형은 계속 막힌다}
    required: false
    of: beyond_cap
    never: need - cap >= $clip_margin AND unblocked_for >= $lasting
    hint:
      en: The furniture passes through terrain that the lift cannot clear. Measure the deficit to the real need, not to the cap.
      ko: 리프트로 못 넘는 지형을 가구가 뚫고 지나갑니다. 결손을 상한이 아니라 실제 필요량 기준으로 재세요.
    to_test: {en: push for 2 s against stairs too steep for the cap, ko: 상한으로 못 넘는 가파른 계단을 2초 동안 미세요}
    examples:
      pass: |
        @0.0 [바닥클램프] 올림 60.0 (필요 90.3) 계단리프트
        @0.2 [벽막힘] 제거 속도 230
        @0.5 [바닥클램프] 올림 60.0 (필요 90.3) 계단리프트
        @0.7 [벽막힘] 제거 속도 230
        @1.0 [바닥클램프] 올림 60.0 (필요 90.3) 계단리프트
      fail: |
        @0.0 [바닥클램프] 올림 60.0 (필요 90.3) 계단리프트
        @0.5 [바닥클램프] 올림 60.0 (필요 90.3) 계단리프트
        @1.0 [바닥클램프] 올림 60.0 (필요 90.3) 계단리프트

  - id: cap-reach
    title: {en: The cap covers the need, ko: 상한이 필요량을 덮는다}
    severity: warn
    of: clamps
    measure: need
    at_most: cap
    unit: cm
    hint:
      en: The need is above the cap. Try TC.GrabV2.FloorClampMaxRise 90 (now {TC.GrabV2.FloorClampMaxRise}).
      ko: 필요량이 상한을 넘습니다. TC.GrabV2.FloorClampMaxRise 90을 써 보세요(현재 {TC.GrabV2.FloorClampMaxRise}).
    to_test: *climb
    examples:
      pass: *good
      fail: "[바닥클램프] 올림 +3.9 cm (필요 +90.3) | 상한 60 발상한 19.4 | 답면"

  - id: ledge-margin
    title: {en: A ledge just over the step height is no wall, ko: 상한을 조금 넘는 턱은 벽이 아니다}
    severity: warn
    of: blocks
    where: step IS NOT NULL AND step_limit IS NOT NULL
    never: removed > 0 AND step > step_limit AND step - step_limit <= $ledge_margin
    hint:
      en: A ledge at most {$ledge_margin} cm over the step height blocks. Add the same margin to the guard's sweep, its exemption, the follower's capsule and the foot room.
      ko: 스텝 높이를 {$ledge_margin} cm 이하로 넘는 턱이 막힙니다. 벽 가드 스윕, 접촉 면제, 팔로워 캡슐, 발상한에 같은 마진을 넣으세요.
    to_test: {en: carry furniture over a 46 cm ledge, ko: 가구를 들고 46 cm 턱을 넘으세요}
    examples:
      pass: "[벽막힘] 단차 62.4 (상한 45.0) 높이초과 | 제거 속도 238"
      fail: "[벽막힘] 단차 45.9 (상한 45.0) 높이초과 | 제거 속도 238"

# Stretches of one furniture's lines.
episodes:
  # Wall lines that follow each other; and the long parts of that in which the feet stay level.
  contact: {of: blocks, gap: $contact_gap}
  level_part: {of: blocks, gap: $contact_gap, steady: foot, within: $level_within, lasts: $lasting}

  # Lift lines with nothing between them.
  lifting: {of: lifts, gap: $gap, unbroken: true}

  # The pause between two of those, if it is short or a long contact covers it.
  pause: |
    WITH pauses AS (
      SELECT series, last_line AS first_line, lead(first_line) OVER w AS last_line,
             end_t AS start_t, lead(start_t) OVER w AS end_t
      FROM lifting WINDOW w AS (PARTITION BY series ORDER BY first_line))
    SELECT p.* FROM pauses p
    ASOF LEFT JOIN (FROM contact WHERE elapsed(start_t, end_t) >= $lasting) c
      ON c.series = p.series AND c.start_t <= round(p.start_t + $contact_gap, 6)
    WHERE elapsed(p.start_t, p.end_t) <= $gap OR elapsed(c.end_t, p.end_t) <= $contact_gap

  # Lifting joined over every pause that holds no rest.
  lift_series: |
    WITH bridges AS (FROM pause p ANTI JOIN resting r ON r.series = p.series AND r.pause = p.first_line),
    numbered AS (
      SELECT l.*, count(*) FILTER (b.series IS NULL) OVER (PARTITION BY l.series ORDER BY l.first_line) AS n
      FROM lifting l LEFT JOIN bridges b ON b.series = l.series AND b.last_line = l.first_line)
    SELECT series, min(first_line) AS first_line, max(last_line) AS last_line, min(start_t) AS start_t, max(end_t) AS end_t
    FROM numbered GROUP BY series, n

  # From the first to the last line of such a series that needs a lift. That leaves out the latched top.
  climb: |
    SELECT series, min(line) AS first_line, max(line) AS last_line, min(t) AS start_t, max(t) AS end_t, max(seq) AS last_seq
    FROM needed_lifts GROUP BY series, lift_series

  # After a climb that no clamp line follows in time: nothing says that the lift has ended.
  silence: |
    SELECT c.series, c.last_line AS first_line, coalesce(n.line, s.last_line) AS last_line, c.end_t AS start_t, c.end_t + $gap AS end_t
    FROM climb c JOIN actors a USING (series) JOIN judged_sessions s USING (log_id, session)
    LEFT JOIN clamps n ON n.series = c.series AND n.seq = c.last_seq + 1
    WHERE n.line IS NULL OR elapsed(c.end_t, n.t) > $gap

  stuck: {of: stair_clamps, where: mode = '답면' AND need > foot_room, gap: $gap, unbroken: true, lasts: $lasting}
  slope: {of: clamps, where: mode = '경사', gap: $gap}
  over_cap: {of: clamps, where: mode = '계단리프트' AND need - cap >= $clip_margin, gap: $gap, unbroken: true, lasts: $lasting}

  # What compare looks at: a climb, or being stuck where one should start.
  attempt: |
    SELECT series, first_line, last_line, start_t, end_t FROM climb
    UNION ALL
    SELECT series, min(line), max(line), min(t), max(t) FROM stuck_outside GROUP BY series, stuck

# Sets of lines.
tables:
  clamps: {of: clamp, side: server}
  stair_clamps: {of: clamps, where: &unmarked "mark IS NULL OR NOT list_contains($off_stairs, mark)"}
  lifts: {of: stair_clamps, where: mode = '계단리프트'}
  needed_lifts: {of: lifts, where: need > 0, during: lift_series}

  # A wall line belongs to each furniture that it names. If it names none, it belongs
  # to every furniture with a clamp line nearby in time, or else stands alone.
  # A game may print what it removes or pushes back with a sign.
  walls: |
    WITH beats AS (SELECT run, series, floor(t / $gap) AS beat, min(t) AS first_t, max(t) AS last_t FROM clamps GROUP BY ALL),
    furniture AS (FROM actors SEMI JOIN beats USING (series)),
    named AS (
      SELECT w.*, f.series AS owner
      FROM wall w JOIN actors a USING (series) LEFT JOIN furniture f ON f.run = a.run AND f.name = a.name),
    also_named AS (
      SELECT DISTINCT w.run, w.line, f.series AS owner
      FROM (SELECT run, line, series, unnest(string_split(objects, ' ')) AS object FROM wall WHERE objects IS NOT NULL) w
      JOIN actors a USING (series) JOIN furniture f ON f.run = w.run AND f.name IN (w.object, a.name)),
    nearby AS (
      SELECT DISTINCT w.run, w.line, b.series AS owner
      FROM (SELECT run, line, t, floor(t / $gap) + unnest([-1, 0, 1]) AS beat
            FROM named ANTI JOIN also_named USING (run, line) WHERE owner IS NULL) w
      JOIN beats b USING (run, beat)
      WHERE elapsed(w.t, b.first_t) <= $gap AND elapsed(b.last_t, w.t) <= $gap)
    SELECT w.* EXCLUDE (seq, owner, objects)
      REPLACE (coalesce(n.owner, w.owner, w.series) AS series, abs(removed) AS removed, abs(restore) AS restore, abs(escape) AS escape)
    FROM named w LEFT JOIN (FROM nearby UNION ALL FROM also_named) n USING (run, line)
  stair_walls: {of: walls, where: *unmarked}
  blocks: {of: walls, side: server}
  stair_blocks: {of: stair_walls, side: server}

  # A rest: 답면 lines in a pause that last, touch nothing and come to be still, and then a fresh block.
  free_treads: {of: clamps, where: mode = '답면', during: pause, outside: contact}
  resting: |
    SELECT f.* FROM free_treads f
    JOIN pause p ON p.series = f.series AND p.first_line = f.pause
    ASOF JOIN contact c ON c.series = f.series AND c.first_line > f.line
    WHERE c.first_line < p.last_line
    WINDOW w AS (PARTITION BY f.series, f.pause, c.first_line)
    QUALIFY elapsed(min(f.t) OVER w, max(f.t) OVER w) >= $min_rest
      AND bool_or(round(abs(f.lift - least(f.need, f.foot_room)), 6) <= $still_within) OVER w

  # Stuck, or only standing: still, not pushing, and able to climb elsewhere in the session.
  in_stuck: {of: clamps, during: stuck}
  stuck_lines: |
    WITH pushed AS (
      SELECT s.series, s.first_line FROM stuck s
      ASOF JOIN (FROM contact WHERE elapsed(start_t, end_t) >= $pushing) c
        ON c.series = s.series AND c.start_t <= round(s.end_t - $pushing, 6)
      WHERE elapsed(s.start_t, c.end_t) >= $pushing),
    climbers AS (
      SELECT a.series FROM actors a SEMI JOIN (FROM actors SEMI JOIN climb USING (series)) b
        ON a.log_id = b.log_id AND a.session = b.session AND a.name IS NOT DISTINCT FROM b.name)
    SELECT l.*, p.series IS NULL AND c.series IS NOT NULL
      AND bool_or(round(abs(lift - least(need, foot_room)), 6) <= $still_within) OVER (PARTITION BY l.series, l.stuck) AS standing
    FROM in_stuck l
    LEFT JOIN pushed p ON p.series = l.series AND p.first_line = l.stuck
    LEFT JOIN climbers c ON c.series = l.series

  # The clamp lines of a level part, once the latch of an earlier climb has run out.
  at_wall: |
    WITH seconds AS (
      SELECT series, first_line AS part, start_t, end_t,
             unnest(range(floor(start_t)::BIGINT, floor(end_t + $wall_after)::BIGINT + 2)) AS second
      FROM level_part)
    SELECT c.log_id, c.session, c.line, c.run, c.series, c.t, c.mark, c.lift, c.need, c.mode, p.part
    FROM clamps c JOIN seconds p ON p.series = c.series AND p.second = floor(c.t)::BIGINT
    WHERE elapsed(p.start_t, c.t) >= $top_latch AND elapsed(p.end_t, c.t) <= $wall_after

  after_slope: |
    SELECT c.* FROM slope s JOIN clamps c ON c.series = s.series AND c.seq = s.last_seq + 1
    WHERE elapsed(s.end_t, c.t) <= $slope_next

  in_over_cap: {of: clamps, during: over_cap}
  beyond_cap: |
    SELECT c.*, elapsed(min(c.t) OVER w, max(c.t) OVER w) AS unblocked_for
    FROM in_over_cap c ASOF LEFT JOIN (SELECT series, line FROM blocks) b ON b.series = c.series AND b.line < c.line
    WINDOW w AS (PARTITION BY c.series, c.over_cap, b.line)

  stuck_outside: {of: stuck_lines, where: NOT standing, outside: climb}
  settled_clamps: {of: stair_clamps, during: attempt, settle: $settle}
  settled_walls: {of: stair_walls, during: attempt, settle: $settle}
  trailing_blocks: {of: stair_blocks, during: silence, where: since_start <= $gap}

  # Those three together. Every server wall line is there once more, unsettled, so
  # that a figure can tell a guard that held back from one that never prints.
  effort: |
    SELECT log_id, 'clamp' AS kind, NULL::DOUBLE AS removed, NULL::DOUBLE AS pushed FROM settled_clamps
    UNION ALL SELECT log_id, coalesce(side, 'server'), removed, greatest(restore, escape) FROM settled_walls
    UNION ALL SELECT log_id, 'server', removed, greatest(restore, escape) FROM trailing_blocks
    UNION ALL SELECT log_id, 'heard', removed, greatest(restore, escape) FROM blocks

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
    of: lifts
    during: climb
    settle: $settle
    value: avg(CASE WHEN isfinite(need + lift) THEN greatest(0, least(need, cap) - lift) ELSE 'nan' END)
    unit: cm
    tolerance: 0.2
    worse: higher
  - id: high-lag
    title: {en: 90th-percentile lag, ko: 뒤처짐 90 백분위}
    of: lifts
    during: climb
    settle: $settle
    value: quantile_disc(greatest(0, least(need, cap) - lift), 0.9)
    unit: cm
    tolerance: 0.3
    worse: higher
  - id: full-blocks
    title: {en: Hard blocks per 100 lines, ko: 100줄당 강한 차단}
    of: effort
    value: >-
      CASE WHEN bool_or(kind = 'heard')
      THEN 100 * count(*) FILTER (kind = 'server' AND removed > $max_removed) / nullif(count(*) FILTER (kind = 'clamp'), 0) END
    tolerance: 2
    worse: higher
  - id: removed-speed
    title: {en: Median removed speed, ko: 제거 속도 중앙값}
    of: effort
    value: CASE WHEN bool_or(kind = 'heard') AND bool_or(kind = 'clamp') THEN coalesce(median(removed) FILTER (kind = 'server'), 0) END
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
    value: 100 * avg(coalesce(pushed > 0 OR removed > $max_removed, false)::INTEGER)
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
    value: 100 * avg((removed > 0 AND step > step_limit AND step - step_limit <= $ledge_margin)::INTEGER) FILTER (step + step_limit IS NOT NULL)
    unit: "%"
    tolerance: 0.1
    worse: higher
    optional: true
  - id: unblocked
    title: {en: Unblocked lines far over the cap, ko: 상한을 크게 넘는데 안 막힌 줄}
    of: beyond_cap
    value: 100 * avg((unblocked_for >= $lasting)::INTEGER)
    unit: "%"
    tolerance: 10
    worse: higher
    optional: true
  - id: wall-lift
    title: {en: Lifting under the mark wall, ko: wall 마크에서 리프트한 줄}
    of: clamps
    where: mark IN ('wall', '벽')
    value: 100 * avg((mode = '계단리프트')::INTEGER)
    unit: "%"
    tolerance: 2
    worse: higher
    optional: true
  - id: slope-lift
    title: {en: Lifting under the mark slope, ko: slope 마크에서 리프트한 줄}
    of: clamps
    where: mark IN ('slope', '경사')
    value: 100 * avg((mode = '계단리프트')::INTEGER)
    unit: "%"
    tolerance: 2
    worse: higher
    optional: true
