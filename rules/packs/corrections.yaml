# Rubber-banding, from the engine's own lines. Type p.NetShowCorrections 1 and play with a client.
# One correction may print on both sides, so only the server's are counted.
format: 1
pack: corrections
title: {en: Server corrections (rubber-banding), ko: 서버 보정 (러버밴딩)}
switch: p.NetShowCorrections

params:
  max_rate: 3       # corrections of one pawn in a window
  window: 1s
  max_size: 30      # cm
  min_watch: 5s     # with the switch on and a client joined, for a pass

signals:
  server:
    stock: true
    selects: true
    category: LogNetPlayerMovement
    template: "*** Server: Error for {actor:word} at Time={stamp:number} is {size:number}"
  client:
    stock: true
    selects: true
    category: LogNetPlayerMovement
    template: "*** Client: Error for {actor:word} at Time={stamp:number} is {size:number}"
  overflow:
    stock: true
    category: LogNetPlayerMovement
    template: "CreateSavedMove: Hit limit of {moves:number} saved moves"
  stale:
    stock: true
    category: LogNetPlayerMovement
    template:
      - "TimeStamp expired: {stamp:number}, CurrentTimeStamp: {latest:number}, Character: {actor:word}"
      - "TimeStamp expired"
  joined:
    stock: true
    context: true
    category: LogNet
    template: "Join succeeded"
  closed:
    stock: true
    context: true
    category: LogNet
    template: "UNetConnection::Close: {_}IsServer: YES, PC: {controller:word},"
  link:  # a client's own view of its connection
    stock: true
    context: true
    category: LogNet
    template: ["UNetConnection::Close: {_}IsServer: NO", "Welcomed by {server:word}"]

rules:
  - id: rate
    title: {en: Corrections are rare, ko: 보정이 드물다}
    of: server
    at_most: $max_rate
    per: $window
    hint:
      en: >-
        The server replays moves from a state that the client did not predict. Look for server code that writes a remote
        pawn's Velocity or MaxWalkSpeed, and let the owning client make the change inside its move.
      ko: >-
        서버가 클라이언트의 예측과 다른 상태에서 move를 재생합니다. 원격 폰의 Velocity나 MaxWalkSpeed를 직접 쓰는 서버 코드를 찾아,
        소유 클라이언트가 move 안에서 바꾸게 하세요.
    tested_when: &watched {of: watched, spans: $min_watch}
    to_test: &watch
      en: type p.NetShowCorrections 1, play with a client for {$min_watch} s, and check the server's log
      ko: p.NetShowCorrections 1을 입력하고 클라이언트와 {$min_watch}초 이상 플레이한 뒤 서버 로그를 검사하세요
    examples:
      pass:
        - &quiet |
          @0.0 p.NetShowCorrections = "1"
          @1.0 LogNet: Join succeeded: PC
          @6.0 LogWorld: BeginTearingDown
        - | # four, but for two pawns
          @0.0 LogNet: Join succeeded: PC
          @0.0 p.NetShowCorrections = "1"
          @1.0 LogNetPlayerMovement: Warning: *** Server: Error for BP_Hero_C_1 at Time=1.000 is 2.000
          @1.1 LogNetPlayerMovement: Warning: *** Server: Error for BP_Hero_C_1 at Time=1.100 is 2.000
          @1.2 LogNetPlayerMovement: Warning: *** Server: Error for BP_Hero_C_1 at Time=1.200 is 2.000
          @1.2 LogNetPlayerMovement: Warning: *** Client: Error for BP_Hero_C_1 at Time=1.100 is 2.000
          @1.3 LogNetPlayerMovement: Warning: *** Server: Error for BP_Hero_C_2 at Time=1.300 is 2.000
          @6.0 LogWorld: BeginTearingDown
      fail: |
        @1.0 LogNetPlayerMovement: Warning: *** Server: Error for BP_Hero_C_1 at Time=1.000 is 2.000
        @1.3 LogNetPlayerMovement: Warning: *** Server: Error for BP_Hero_C_1 at Time=1.300 is 2.000
        @1.6 LogNetPlayerMovement: Warning: *** Server: Error for BP_Hero_C_1 at Time=1.600 is 0.000
        @1.9 LogNetPlayerMovement: Warning: *** Server: Error for BP_Hero_C_1 at Time=1.900 is 2.000
      untested:
        - | # never switched on
          @0.0 Cmd: p.NetShowCorrections 1
          @1.0 LogNet: Join succeeded: PC
          @9.0 LogWorld: BeginTearingDown
        - | # switched off too soon
          @0.0 p.NetShowCorrections = "1"
          @1.0 LogNet: Join succeeded: PC
          @5.0 p.NetShowCorrections = "0"
          @9.0 LogWorld: BeginTearingDown
        - | # the client left too soon
          @0.0 p.NetShowCorrections = "1"
          @1.0 LogNet: Join succeeded: PC
          @3.0 LogNet: UNetConnection::Close: [UNetConnection] Driver: GameNetDriver, IsServer: YES, PC: PlayerController_1, Owner: PlayerController_1
          @9.0 LogWorld: BeginTearingDown
        - &clients_log |
          @0.0 p.NetShowCorrections = "1"
          @1.0 LogNet: Welcomed by server (Level: /Game/House)
          @2.0 LogNetPlayerMovement: Warning: *** Client: Error for BP_Hero_C_0 at Time=1.000 is 2.000
          @9.0 LogWorld: BeginTearingDown

  - id: size
    title: {en: No correction is large, ko: 큰 보정이 없다}
    of: server
    measure: size
    at_most: $max_size
    unit: cm
    hint:
      en: The player sees this as a teleport. Look for server code that moves or launches a remote pawn without its client predicting it.
      ko: 플레이어에게는 순간이동으로 보입니다. 클라이언트 예측 없이 원격 폰을 옮기거나 날리는 서버 코드를 찾으세요.
    tested_when: *watched
    to_test: *watch
    examples:
      pass: *quiet
      fail: "@1.0 LogNetPlayerMovement: Warning: *** Server: Error for BP_Hero_C_1 at Time=1.000 is 30.100"
      untested: *clients_log

  - id: client-rate
    title: {en: A client's own log shows few corrections, ko: 클라이언트 로그에도 보정이 드물다}
    severity: warn
    of: client
    where: (log_id, session) NOT IN (SELECT (log_id, session) FROM server)
    at_most: $max_rate
    per: $window
    hint:
      en: A client prints only some of its corrections, so there were at least this many. Check the server's log of the same play.
      ko: 클라이언트는 보정의 일부만 출력하므로 실제로는 이보다 많습니다. 같은 플레이의 서버 로그를 검사하세요.
    tested_when: *watched
    to_test: *watch
    examples:
      pass: *quiet
      fail: |
        @1.0 LogNetPlayerMovement: Warning: *** Client: Error for BP_Hero_C_0 at Time=1.000 is 2.000
        @1.3 LogNetPlayerMovement: Warning: *** Client: Error for BP_Hero_C_0 at Time=1.300 is 2.000
        @1.6 LogNetPlayerMovement: Warning: *** Client: Error for BP_Hero_C_0 at Time=1.600 is 2.000
        @1.9 LogNetPlayerMovement: Warning: *** Client: Error for BP_Hero_C_0 at Time=1.900 is 2.000
      untested: *clients_log

  - id: saved-moves
    title: {en: Saved moves do not overflow, ko: 저장된 move가 넘치지 않는다}
    severity: warn
    of: overflows
    never: true
    hints:
      - when: cut_off
        en: The client's connection had closed, so no server was there to answer. This is not lag; check the log with --rules net.
        ko: 클라이언트의 연결이 이미 닫혀 응답할 서버가 없었습니다. 지연 문제가 아니므로 --rules net으로 로그를 검사하세요.
    hint:
      en: The server left too many moves unanswered. The lag is very high, the server hitched, or its window was in the background.
      ko: 서버가 응답하지 않은 move가 너무 많습니다. 지연이 매우 크거나, 서버가 멈칫했거나, 창이 백그라운드에 있었습니다.
    tested_when: *watched
    to_test: *watch
    examples:
      pass: *quiet
      fail: "@1.0 LogNetPlayerMovement: Warning: CreateSavedMove: Hit limit of 96 saved moves (timing out or very bad ping?)"

  - id: stale-moves
    title: {en: No move arrives stale, ko: 낡은 move가 도착하지 않는다}
    severity: warn
    of: stale
    never: true
    hint:
      en: A move arrived long after newer ones. Packets are badly reordered, or the client's time stamp was reset.
      ko: 더 새로운 move보다 한참 늦게 도착한 move가 있습니다. 패킷 순서가 크게 뒤바뀌었거나 클라이언트 타임스탬프가 초기화됐습니다.
    tested_when: *watched
    to_test: *watch
    examples:
      pass: *quiet
      fail: "@1.0 LogNetPlayerMovement: Warning: ServerMove: TimeStamp expired: 3.03, CurrentTimeStamp: 4.06, Character: BP_Hero_C_1"

tables:
  overflows: |
    SELECT o.*, l.line IS NOT NULL AND l.server IS NULL AS cut_off
    FROM overflow o ASOF LEFT JOIN link l ON l.log_id = o.log_id AND l.session = o.session AND l.line < o.line

  # The stretches in which a correction would have printed: the switch is on, and a client is connected.
  watched: |
    WITH switches AS (
      SELECT log_id, session, line, t, coalesce(try_cast(value AS DOUBLE) <> 0, lower(value) = 'true') AS shown
      FROM cvars WHERE name = 'p.netshowcorrections'),
    events AS (
      SELECT log_id, session, line, t, 1 AS arrivals FROM joined
      UNION ALL SELECT log_id, session, line, t, -1 FROM closed WHERE controller <> 'NULL'
      UNION ALL SELECT log_id, session, line, t, 0 FROM switches),
    states AS (
      SELECT e.log_id, e.session, e.line, e.t, lead(e.t) OVER w AS next_t, coalesce(s.shown, false) AND sum(arrivals) OVER w > 0 AS watching
      FROM events e ASOF LEFT JOIN switches s ON s.log_id = e.log_id AND s.line <= e.line
      WINDOW w AS (PARTITION BY e.log_id, e.session ORDER BY e.line))
    SELECT log_id, session, greatest(min(t), any_value(j.start_t)) AS start_t, max(coalesce(next_t, j.end_t)) AS end_t, min(t) AS t
    FROM (SELECT *, count(*) FILTER (NOT watching) OVER (PARTITION BY log_id, session ORDER BY line) AS stretch FROM states)
    JOIN judged_sessions j USING (log_id, session)
    WHERE watching GROUP BY log_id, session, stretch
