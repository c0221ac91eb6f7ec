# A predicted sprint with stamina. The lines are proposed: tracecheck rules snippet sprint.
# Both sides must be in one log; a move is the same on both by its player and time stamp.
format: 1
pack: sprint
title: {en: Predicted sprint, ko: 예측되는 스프린트}
switch: tracecheck.sprint

params:
  multiplier: 1.5
  speed_within: 0.1     # cm/s
  full_stamina: 100
  drain: 10             # a second
  drain_within: 0.2
  stamina_within: 0.5   # between the sides
  min_ping: 200         # ms, for a pass of stamina-agrees
  delay: 5s             # between the two sides' lines for one move

signals:
  move:
    tag: SprintMove
    about:
      en: >-
        Call it once for each move: on the server after MoveAutonomous, and on the client as the move is sent, not when it is replayed.
        player is PlayerState->GetPlayerId(), stamp the move's TimeStamp, wanted the sprint flag as the move began and sprinting
        the flag after it. max_speed is GetMaxSpeed() as the move began, base_speed the parent class's, and ping the round trip in ms.
      ko: >-
        move마다 한 번, 서버에서는 MoveAutonomous 뒤에, 클라이언트에서는 재생할 때가 아니라 보낼 때 호출합니다.
        player는 PlayerState->GetPlayerId(), stamp는 move의 TimeStamp, wanted와 sprinting은 move 전과 후의 스프린트 플래그입니다.
        max_speed는 move 시작 시의 GetMaxSpeed(), base_speed는 부모 클래스의 값, ping은 왕복 지연(ms)입니다.
    fields:
      player: player
      stamp: stamp
      dt: dt
      wanted: {type: bool}
      on_ground: {type: bool}
      sprinting: {type: bool}
      stamina_before: stamina_before
      stamina_after: stamina_after
      max_speed: max_speed
      base_speed: base_speed
      ping: ping
  combine:
    tag: SprintCombine
    about:
      en: Call it on the client with both moves' sprint flags and what CanCombineWith returns.
      ko: 클라이언트에서 두 move의 스프린트 플래그와 CanCombineWith의 반환값으로 호출합니다.
    fields: {pending_sprint: {type: bool}, new_sprint: {type: bool}, combined: {type: bool}}

rules:
  - id: speed
    title: {en: Speed is raised exactly while sprinting with stamina, ko: 스태미나가 있는 스프린트 중에만 정확히 빨라진다}
    of: move
    measure: max_speed
    equals: base_speed * if(wanted AND sign(stamina_before) > 0, $multiplier, 1)
    within: $speed_within
    unit: cm/s
    hint:
      en: GetMaxSpeed should multiply the parent's speed by {$multiplier} once, and only while the flag is set and stamina is above 0.
      ko: GetMaxSpeed는 플래그가 켜져 있고 스태미나가 0보다 클 때만 부모 속도에 {$multiplier}를 한 번 곱해야 합니다.
    tested_when: {side: server, paired_by: &same_move "[player, stamp]", where: wanted AND stamina_before > 0}
    to_test: &sprint {en: sprint as a client in one-process PIE, ko: 단일 프로세스 PIE의 클라이언트로 스프린트하세요}
    examples:
      pass: &good |
        @0.0 [SprintMove][Client 1] Hero_0 | player=7 stamp=4.5 dt=0.05 wanted=true on_ground=true sprinting=true stamina_before=80 stamina_after=79.5 max_speed=900 base_speed=600 ping=200
        @0.1 [SprintMove][Server] Hero_1 | player=7 stamp=4.5 dt=0.05 wanted=true on_ground=true sprinting=true stamina_before=80 stamina_after=79.5 max_speed=900 base_speed=600 ping=200
      fail:
        - "[SprintMove][Server] Hero_1 | player=7 stamp=4.5 dt=0.05 wanted=true on_ground=true sprinting=true stamina_before=80 stamina_after=79.5 max_speed=1350 base_speed=600 ping=200"
        - &endless "[SprintMove][Server] Hero_1 | player=7 stamp=14 dt=0.05 wanted=true on_ground=true sprinting=true stamina_before=0 stamina_after=0 max_speed=900 base_speed=600 ping=200"
      untested: &alone "@0.0 [SprintMove][Client 1] Hero_0 | player=7 stamp=4.5 dt=0.05 wanted=true on_ground=true sprinting=true stamina_before=80 stamina_after=79.5 max_speed=900 base_speed=600 ping=200"

  - id: speed-agrees
    title: {en: Both sides run a move at one speed, ko: 양쪽이 같은 move를 같은 속도로 실행한다}
    of: move
    agree: {value: max_speed, within: $speed_within, pair_by: *same_move, delay: $delay}
    unit: cm/s
    hint:
      en: The server does not learn of the sprint. Save the flag in SetMoveFor, send it in GetCompressedFlags, and read it in UpdateFromCompressedFlags.
      ko: 서버가 스프린트를 알지 못합니다. 플래그를 SetMoveFor에서 저장하고 GetCompressedFlags로 보내 UpdateFromCompressedFlags에서 읽으세요.
    tested_when: {side: client, paired_by: *same_move, where: wanted AND stamina_before > 0}
    to_test: *sprint
    examples:
      pass: *good
      fail: |
        @0.0 [SprintMove][Client 1] Hero_0 | player=7 stamp=4.5 dt=0.05 wanted=true on_ground=true sprinting=true stamina_before=80 stamina_after=79.5 max_speed=900 base_speed=600 ping=200
        @0.1 [SprintMove][Server] Hero_1 | player=7 stamp=4.5 dt=0.05 wanted=false on_ground=true sprinting=false stamina_before=80 stamina_after=80 max_speed=600 base_speed=600 ping=200
      untested: *alone

  # A move that ends at 0 may have had less than its cost left. Stamina that comes back is not judged.
  - id: drain
    title: {en: Stamina drains at its rate on the ground, ko: 지상에서 스태미나가 정해진 속도로 준다}
    of: move
    side: server
    checks:
      - where: wanted AND on_ground AND dt > 0 AND stamina_after > 0
        measure: (stamina_before - stamina_after) / dt
        equals: $drain
        within: $drain_within
      - where: wanted AND dt > 0 AND stamina_before > 0 AND (NOT on_ground OR stamina_after <= 0)
        measure: (stamina_before - stamina_after) / dt
        at_most: if(on_ground, $drain, 0) + $drain_within
    unit: /s
    hint:
      en: A sprinting move on the ground should cost {$drain} × its DeltaSeconds, once, and a move in the air nothing.
      ko: 지상 스프린트 move는 {$drain} × DeltaSeconds를 한 번만 소모하고, 공중에서는 소모하지 않아야 합니다.
    tested_when: {side: server, where: wanted AND on_ground AND dt > 0 AND stamina_after > 0}
    to_test: {en: sprint on the ground, ko: 지상에서 스프린트하세요}
    examples:
      pass: *good
      fail:
        - "[SprintMove][Server] Hero_1 | player=7 stamp=4.5 dt=0.05 wanted=true on_ground=true sprinting=true stamina_before=80 stamina_after=79 max_speed=900 base_speed=600 ping=200"
        - "[SprintMove][Server] Hero_1 | player=7 stamp=4.5 dt=0.05 wanted=true on_ground=false sprinting=true stamina_before=80 stamina_after=79.5 max_speed=900 base_speed=600 ping=200"
      untested: *alone

  - id: stamina-range
    title: {en: Stamina stays between 0 and full, ko: 스태미나가 0과 최댓값 사이에 있다}
    of: move
    checks:
      - {measure: stamina_after, at_least: 0}
      - {measure: "greatest(stamina_before, stamina_after)", at_most: $full_stamina}
    hint:
      en: Start stamina at {$full_stamina}, and hold it at 0 with FMath::Max.
      ko: 스태미나는 {$full_stamina}에서 시작하고 FMath::Max로 0에서 멈추게 하세요.
    tested_when: {side: server, where: wanted AND stamina_after <= 0}
    to_test: &exhaust {en: sprint until the stamina is gone, ko: 스태미나가 바닥날 때까지 스프린트하세요}
    examples:
      pass: &spent "[SprintMove][Server] Hero_1 | player=7 stamp=14 dt=0.05 wanted=true on_ground=true sprinting=false stamina_before=0.2 stamina_after=0 max_speed=900 base_speed=600 ping=200"
      fail: "[SprintMove][Server] Hero_1 | player=7 stamp=14 dt=0.05 wanted=true on_ground=true sprinting=false stamina_before=0.2 stamina_after=-0.3 max_speed=900 base_speed=600 ping=200"
      untested: *good

  - id: stops-at-zero
    title: {en: The sprint ends at 0 stamina, ko: 스태미나가 0이면 스프린트가 끝난다}
    of: move
    side: server
    where: on_ground
    never: sprinting AND sign(stamina_after) <= 0
    hint:
      en: Call StopSprint in the move that uses up the stamina.
      ko: 스태미나를 다 쓴 move에서 StopSprint를 호출하세요.
    tested_when: {side: server, where: wanted AND on_ground AND stamina_after <= 0}
    to_test: *exhaust
    examples:
      pass: *spent
      fail: *endless
      untested: *good

  - id: no-combine
    title: {en: Moves with different sprint flags are not combined, ko: 스프린트 플래그가 다른 move는 합치지 않는다}
    of: combine
    where: pending_sprint <> new_sprint
    never: combined
    hint:
      en: The moment of the change is lost. Override CanCombineWith, and return false when the saved sprint flags differ.
      ko: 상태가 바뀐 시점이 사라집니다. CanCombineWith를 오버라이드해 저장된 스프린트 플래그가 다르면 false를 반환하세요.
    to_test:
      en: as a client, tap the sprint key many times while running straight
      ko: 클라이언트로 직진하면서 스프린트 키를 여러 번 눌렀다 떼세요
    examples:
      pass: "[SprintCombine][Client 1] Hero_0 | pending_sprint=false new_sprint=true combined=false"
      fail: "[SprintCombine][Client 1] Hero_0 | pending_sprint=true new_sprint=false combined=true"
      untested: "[SprintCombine][Client 1] Hero_0 | pending_sprint=true new_sprint=true combined=true"

  - id: stamina-agrees
    title: {en: Both sides agree on stamina under lag, ko: 지연 중에도 양쪽 스태미나가 일치한다}
    of: move
    agree: {value: stamina_after, within: $stamina_within, pair_by: *same_move, delay: $delay}
    hint:
      en: The client waits for replicated stamina, which is a round trip old. Drain it in the client's move too.
      ko: 클라이언트가 왕복 지연만큼 늦은 복제 값을 쓰고 있습니다. 클라이언트의 move에서도 같은 소모를 실행하세요.
    tested_when: {side: client, paired_by: *same_move, where: wanted AND on_ground AND stamina_after > 0 AND ping >= $min_ping}
    to_test:
      en: type NetEmulation.PktLag {$min_ping}, and sprint as a client in one-process PIE
      ko: NetEmulation.PktLag {$min_ping}을 입력하고 단일 프로세스 PIE의 클라이언트로 스프린트하세요
    examples:
      pass: *good
      fail: |
        @0.0 [SprintMove][Client 1] Hero_0 | player=7 stamp=4.5 dt=0.05 wanted=true on_ground=true sprinting=true stamina_before=82 stamina_after=82 max_speed=900 base_speed=600 ping=200
        @0.1 [SprintMove][Server] Hero_1 | player=7 stamp=4.5 dt=0.05 wanted=true on_ground=true sprinting=true stamina_before=80 stamina_after=79.5 max_speed=900 base_speed=600 ping=200
      untested: | # no lag
        @0.0 [SprintMove][Client 1] Hero_0 | player=7 stamp=4.5 dt=0.05 wanted=true on_ground=true sprinting=true stamina_before=80 stamina_after=79.5 max_speed=900 base_speed=600 ping=8
        @0.0 [SprintMove][Server] Hero_1 | player=7 stamp=4.5 dt=0.05 wanted=true on_ground=true sprinting=true stamina_before=80 stamina_after=79.5 max_speed=900 base_speed=600 ping=8

plot:
  of: move
  curves: {stamina: stamina_after}
