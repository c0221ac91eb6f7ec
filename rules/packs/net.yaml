# Connections, from the engine's own lines, for any Unreal game. Name it to use it: --rules net.
# It reads only words that stay English in every editor language, and passes only where someone connected.
format: 1
pack: net
title: {en: Connections, ko: 연결}
only_when_named: true
each_process: true

params:
  max_wait: 10s   # for an answer to a client's attempts to join
  stopping: 5s    # a connection that is lost this soon before the play ends, or before a travel, is no fault

signals:
  browse:
    stock: true
    category: LogNet
    template: ["Browse: {url:text}?", "Browse: {url:text}"]
  hello:
    stock: true
    category: LogNet
    template: "SendInitialJoin: Sending hello"
  welcome:
    stock: true
    context: true
    category: LogNet
    template: ["Welcomed by server (Level: {level:text},", Welcomed by server]
  accepted:
    stock: true
    context: true
    category: LogNet
    template: "NotifyAcceptingConnection accepted from: {address:word}"
  login:
    stock: true
    context: true
    category: LogNet
    template: "Login request:"
  joined:
    stock: true
    context: true
    category: LogNet
    template: Join succeeded
  refusal:
    stock: true
    category: LogNet
    template: ["PreLogin failure: {reason:text}", "Join failure: {reason:text}", Client connecting with invalid version]
  closed:
    stock: true
    category: LogNet
    template: "UNetConnection::Close: {_}RemoteAddr: {address:text}, {_}Driver: {driver:text}, IsServer: {serving:word},"
  close_reason:
    stock: true
    category: LogNet
    template: "- Result={result:word},"
  timeout:
    stock: true
    category: LogNet
    template:
      - "Connection TIMED OUT{_}RemoteAddr: {address:text}, {_}IsServer: {serving:word},"
      - Connection TIMED OUT
  failure:
    stock: true
    category: LogNet
    template:
      - "BroadcastNetworkFailure: FailureType = {type:word}, ErrorString = {reason:text}, Driver = {driver:text}"
      - "Network Failure: {driver:word}[{type:word}]: {reason:text}"
      - "NetworkFailure: {type:word}, Error: '{reason:text}'"
  travel_failure:
    stock: true
    category: [LogNet, LogGlobalStatus, LogLoad]
    template:
      - "Travel Failure: [{type:word}]: {reason:text}"
      - "TravelFailure: {type:word}, Reason for Failure: '{reason:text}'"
      - 'Travel failed, type: ETravelFailure::{type:word}, reason: "{reason:text}"'
  exit:
    stock: true
    context: true
    category: [LogCore, LogExit]
    template: [Engine exit requested, Preparing to exit]

rules:
  - id: joins
    title: {en: Every client gets in, ko: 모든 클라이언트가 접속한다}
    checks:
      - of: story
        where: kind = 'refused'
        never: true
        site: site
        hint:
          en: The connection was refused or could not be made. Check the reason against PreLogin, the player limit and both builds' versions.
          ko: 접속이 거부됐거나 연결을 만들지 못했습니다. 사유를 보고 PreLogin, 최대 인원, 양쪽 빌드의 버전을 확인하세요.
      - of: attempts
        where: waited >= $max_wait
        never: true
        site: "address || ': no answer'"
        hint:
          en: >-
            The client kept dialling an address that did not answer for {$max_wait} s or more.
            Check the address and the port, that the server listens (?listen), and the firewall.
          ko: >-
            클라이언트가 {$max_wait}초 이상 응답하지 않는 주소로 계속 접속을 시도했습니다.
            주소와 포트, 서버가 대기 중인지(?listen), 방화벽을 확인하세요.
    tested_when: connected
    to_test: &connect
      en: play with a client that joins a server
      ko: 클라이언트가 서버에 접속하도록 플레이하세요
    examples:
      pass:
        - &joined |
          @1 LogNet: Browse: 192.0.2.7/Game/House
          @2 LogNet: Welcomed by server (Level: /Game/House, Game: /Script/Engine.GameModeBase)
          @30 LogWorld: BeginTearingDown for /Game/House
        - "@1 LogNet: Join succeeded: PC"
        - | # a slow start is no fault
          @1 LogNet: Browse: 192.0.2.7/Game/House
          @15 LogNet: Welcomed by server (Level: /Game/House, Game: /Script/Engine.GameModeBase)
        - | # nor is a client that soon gives up, and gets in later
          @1 LogNet: Browse: 192.0.2.7/Game/House
          @3 LogNet: UNetConnection::Close: [UNetConnection] RemoteAddr: 192.0.2.7:7777, Driver: PendingNetDriver, IsServer: NO, PC: NULL
          @20 LogNet: Browse: 192.0.2.7/Game/House
          @22 LogNet: Browse: /Game/Menu
          @50 LogNet: Browse: 192.0.2.7/Game/House
          @51 LogNet: Welcomed by server (Level: /Game/House, Game: /Script/Engine.GameModeBase)
        - | # a server's failed travel is another rule's
          @1 LogNet: Join succeeded: PC
          @2 LogNet: Browse: 192.0.2.7/Game/House?listen
          @14 LogNet: Warning: Travel Failure: [ServerTravelFailure]: x
        - | # these are maps
          @1 LogNet: Join succeeded: PC
          @2 LogNet: Browse: Cellar
          @20 LogNet: Browse: Cellar.umap
          @40 LogNet: Browse: C:/Game/Content/Cellar
          @60 LogNet: Browse: :17777/Game/House?listen
          @80 LogWorld: BeginTearingDown for /Game/House
      fail:
        - "@1 LogNet: PreLogin failure: Server full."
        - "@1 LogNet: Warning: Network Failure: PendingNetDriver[PendingConnectionFailure]: 서버가 가득 찼습니다."
        - |
          @1 LogNet: Browse: 192.0.2.7/Game/House
          @6 LogNet: Browse: 192.0.2.7/Game/House
          @11 LogWorld: BeginTearingDown for /Game/Menu
        - "@1 LogNet: Browse: game.example.com:7777\n@20 LogWorld: BeginTearingDown for /Game/Menu"
        - "@1 LogNet: Browse: localhost\n@20 LogWorld: BeginTearingDown for /Game/Menu"
        - "@1 LogNet: Browse: [2001:db8::1]:7777\n@20 LogWorld: BeginTearingDown for /Game/Menu"
        - "@1 LogNet: Browse: 192.0.2.7/Game/House?Name=listener\n@20 LogWorld: BeginTearingDown for /Game/Menu"
        - | # the waits at one address add up
          @1 LogNet: Browse: 192.0.2.7/Game/House
          @7 LogNet: Browse: /Game/Menu
          @8 LogNet: Browse: 192.0.2.7/Game/House
          @14 LogNet: Browse: /Game/Menu
        - | # another world's travel does not end the wait
          @1 LogNet: Browse: 192.0.2.7/Game/House
          @2 LogNet: Browse: /Game/Cellar
          @3 LogNet: UPendingNetGame::SendInitialJoin: Sending hello.
          @20 LogWorld: BeginTearingDown for /Game/Menu
        - "@1 LogNet: Welcomed by server\n@2 LogNet: Warning: Network Failure: GameNetDriver[FailureReceived]: Server full."
      untested:
        - &alone "@1 LogNet: Browse: /Game/House?listen\n@30 LogWorld: BeginTearingDown for /Game/House"
        - "@1 LogNet: Browse: 192.0.2.7/Game/House\n@5 LogWorld: BeginTearingDown for /Game/Menu"

  - id: no-timeout
    title: {en: No connection times out, ko: 타임아웃된 연결이 없다}
    of: story
    where: kind = 'timeout'
    never: true
    site: site
    hint:
      en: The other end fell silent. Look in its log for a crash, a long load or a breakpoint at this time.
      ko: 상대가 응답을 멈췄습니다. 상대 로그에서 같은 시각의 크래시, 긴 로딩, 중단점을 찾아보세요.
    tested_when: connected
    to_test: *connect
    examples:
      pass: *joined
      fail:
        - "@1 LogNet: Warning: UNetConnection::Tick: Connection TIMED OUT. Closing connection.. Elapsed: 60.07"
        - "@1 LogNet: Warning: Network Failure: GameNetDriver[ConnectionTimeout]: 연결 시간이 초과됐습니다."
      untested: *alone

  - id: no-travel-failure
    title: {en: No travel fails, ko: 실패한 트래블이 없다}
    of: story
    where: kind = 'travel'
    never: true
    site: site
    hint:
      en: Check that the map exists and is cooked, and that only a server calls ServerTravel, with a map and no address.
      ko: 맵이 있고 쿠킹됐는지, ServerTravel을 서버에서만 주소 없이 맵으로 호출하는지 확인하세요.
    tested_when: connected
    to_test: *connect
    examples:
      pass: *joined
      fail:
        - "@1 LogNet: Warning: Travel Failure: [LoadMapFailure]: Failed to load package '/Game/Cellar'"
        - "@1 LogNet: TravelFailure: ServerTravelFailure, Reason for Failure: ''"
      untested: *alone

  - id: stays-connected
    title: {en: No connection is lost during the play, ko: 플레이 도중 끊긴 연결이 없다}
    severity: warn
    of: losses
    never: true
    site: site
    excuse:
      - {when: on_purpose, en: the host closed it on purpose or the play was ending, ko: 호스트가 일부러 닫았거나 플레이가 끝나는 중이었음}
    hint:
      en: The server's log says why it closed the connection, on the line after SendCloseReason.
      ko: 서버가 연결을 닫은 이유는 서버 로그의 SendCloseReason 다음 줄에 있습니다.
    tested_when: connected
    to_test: *connect
    examples:
      pass:
        - *joined
        - |
          @1 LogNet: Welcomed by server (Level: /Game/House, Game: /Script/Engine.GameModeBase)
          @9 LogNet: Warning: Network Failure: GameNetDriver[ConnectionLost]: Verbindung zum Host verloren.
          @10 LogWorld: BeginTearingDown for /Game/House
        - |
          @1 LogNet: Welcomed by server (Level: /Game/House, Game: /Script/Engine.GameModeBase)
          @9 LogNet: Warning: Network Failure: GameNetDriver[FailureReceived]: Der Host hat die Verbindung beendet.
          @9 LogNet: Warning: Network Failure: GameNetDriver[ConnectionLost]: Verbindung zum Host verloren.
          @60 LogWorld: BeginTearingDown for /Game/Menu
        - |
          @1 LogNet: Welcomed by server (Level: /Game/House, Game: /Script/Engine.GameModeBase)
          @9 LogNet: Warning: Network Failure: GameNetDriver[FailureReceived]: Der Host hat die Verbindung beendet.
          @60 LogWorld: BeginTearingDown for /Game/Menu
      fail:
        - |
          @1 LogNet: Welcomed by server (Level: /Game/House, Game: /Script/Engine.GameModeBase)
          @9 LogNet: Warning: Network Failure: GameNetDriver[ConnectionLost]: Your connection to the host has been lost.
          @60 LogWorld: BeginTearingDown for /Game/Menu
        - |
          @1 LogNet: Join succeeded: PC
          @9 LogNet:  - Result=ReliableBufferOverflow, ErrorContext="ReliableBufferOverflow"
          @60 LogWorld: BeginTearingDown for /Game/House
      untested: *alone

tables:
  connected: SELECT log_id, session, NULL::INTEGER AS line FROM welcome UNION ALL SELECT log_id, session, NULL FROM joined

  # The engine prints one failure in up to three forms. A timeout has a line of its own as well.
  # A server can still refuse a client that it has welcomed, in words that are never translated.
  failures: |
    SELECT log_id, session, line, t, mark, type || coalesce(': ' || nullif(trim(reason), ''), '') AS why,
      CASE WHEN contains(type, 'Timeout') THEN 'timeout'
        WHEN regexp_matches(type, 'Pending|Outdated|NetDriver') OR contains(driver, 'Pending')
          OR regexp_matches(reason, 'Server full|Failed to spawn player') THEN 'refused' ELSE 'lost' END AS kind
    FROM failure WINDOW w AS (PARTITION BY log_id, session, type ORDER BY line)
    QUALIFY NOT coalesce(t - lag(t) OVER w < 0.1, line - lag(line) OVER w < 3, false)

  timeouts: SELECT * FROM timeout ANTI JOIN failure USING (log_id, line)

  # A URL begins with a host if a map follows, or if it has a dot or a port. A path, a drive and a map's file are no hosts.
  # The engine dials any host, even with ?listen. If a server's travel then fails, that was the travel's fault and no attempt to join.
  urls: |
    SELECT *, CASE WHEN next_failure = 'ServerTravelFailure' OR regexp_matches(head, '(?i)^([.:]|[a-z]:/|$)|\.umap$') THEN NULL
      WHEN regexp_matches(head, '(?i)[/.:]|^(localhost|Masked\w+)$') THEN rtrim(head, '/') END AS address
    FROM (
      SELECT *, regexp_extract(trim(url), '^(?:\w+://)?([^/#]+/?)', 1) AS head,
        lead(failed) OVER (PARTITION BY log_id, session ORDER BY line) AS next_failure
      FROM (SELECT log_id, session, line, t, mark, url, NULL AS failed FROM browse
        UNION ALL SELECT log_id, session, line, t, mark, NULL, type FROM travel_failure WHERE type IS NOT NULL
        UNION ALL SELECT log_id, session, line, t, mark, NULL, '' FROM welcome))
    WHERE failed IS NULL

  # Each step of each connection. serving is set on the server's own steps, and kind on a fault.
  steps: |
    SELECT log_id, session, line, t, mark, if(address IS NULL, 'travel', 'browse') AS step, coalesce(address, url) AS detail,
      address, false AS serving, NULL AS kind FROM urls
    UNION ALL SELECT log_id, session, line, t, mark, 'hello', NULL, NULL, false, NULL FROM hello
    UNION ALL SELECT log_id, session, line, t, mark, 'welcome', level, NULL, false, NULL FROM welcome
    UNION ALL SELECT log_id, session, line, t, mark, 'accept', address, address, true, NULL FROM accepted
    UNION ALL SELECT log_id, session, line, t, mark, 'login', NULL, NULL, true, NULL FROM login
    UNION ALL SELECT log_id, session, line, t, mark, 'join', NULL, NULL, true, NULL FROM joined
    UNION ALL SELECT log_id, session, line, t, mark, 'refuse', coalesce(trim(reason), 'invalid version'), NULL, true, 'refused' FROM refusal
    UNION ALL SELECT log_id, session, line, t, mark, if(contains(driver, 'Pending'), 'give up', 'close'), address, address,
      contains(serving, 'YES'), NULL FROM closed WHERE address <> ''
    UNION ALL SELECT r.log_id, r.session, r.line, r.t, r.mark, 'why', result, c.address, coalesce(contains(c.serving, 'YES'), true),
      if(regexp_matches(result, 'Cleanup|Success|Host|ControlChannelClose|Timeout|Login|Join|Outdated|Upgrade|Pending|Disconnect|Received$|Lost'),
        NULL, 'lost')
      FROM close_reason r ASOF LEFT JOIN closed c ON c.log_id = r.log_id AND c.line < r.line
    UNION ALL SELECT log_id, session, line, t, mark, 'timeout', NULL, address, coalesce(contains(serving, 'YES'), false), 'timeout'
      FROM timeouts
    UNION ALL SELECT log_id, session, line, t, mark, if(kind = 'timeout', 'timeout', 'failure'), if(kind = 'timeout', NULL, why), NULL, false, kind
      FROM failures f ANTI JOIN timeouts o ON o.log_id = f.log_id AND f.kind = 'timeout' AND coalesce(f.t - o.t, 0) BETWEEN 0 AND 1
    UNION ALL (SELECT log_id, session, line, t, mark, 'travel failure', type || coalesce(': ' || nullif(trim(reason), ''), ''), NULL, false, 'travel'
      FROM travel_failure WINDOW w AS (PARTITION BY log_id, session, type ORDER BY line)
      QUALIFY NOT coalesce(t - lag(t) OVER w < 0.1, line - lag(line) OVER w < 3, false))

  # A client's connection lasts from its first attempt at an address, through its retries, to the next such attempt.
  # A server's is known by the client's address, and its site leaves out the port, which is new each time.
  # Reports show the steps of the connection that a failure belongs to.
  story: |
    WITH turns AS (
      SELECT *, lag(if(step = 'browse', address, '')) OVER (PARTITION BY log_id, session ORDER BY line) AS dialled
      FROM steps WHERE step IN ('browse', 'welcome', 'failure', 'timeout', 'travel failure') AND NOT serving),
    starts AS (SELECT log_id, session, line, address FROM turns WHERE step = 'browse' AND address IS DISTINCT FROM dialled),
    placed AS (
      SELECT s.*, if(s.serving, coalesce(regexp_replace(coalesce(s.address, a.address), ':\d+$', ''), 'a client'), d.address) AS peer,
        if(s.serving, 'from ' || coalesce(s.address, a.address, ''), 'to ' || coalesce(d.line, 0)) AS connection
      FROM steps s
      ASOF LEFT JOIN starts d ON d.log_id = s.log_id AND d.session = s.session AND d.line <= s.line
      ASOF LEFT JOIN accepted a ON a.log_id = s.log_id AND a.line <= s.line)
    SELECT *, concat_ws(' ', step, detail) AS what,
      if(kind = 'travel', detail, concat_ws(': ', coalesce(peer, address), coalesce(detail, 'timed out'))) AS site
    FROM placed

  # What ends a client's wait. It has left if it gives up or opens a map, and the attempt then shows no more life.
  # A new attempt closes the one before it, which is no giving up.
  wait_ends: |
    WITH own AS (
      SELECT *, lead(if(step IN ('browse', 'hello', 'welcome', 'give up', 'timeout'), step, NULL) IGNORE NULLS) OVER w AS next_step,
        t - lag(if(step = 'browse', t, NULL) IGNORE NULLS) OVER w AS since_browse
      FROM steps WHERE NOT serving WINDOW w AS (PARTITION BY log_id, session ORDER BY line))
    SELECT log_id, session, line, t, step = 'welcome' OR kind IS NOT DISTINCT FROM 'refused' AS answered FROM own
    WHERE step IN ('browse', 'welcome', 'timeout', 'travel failure') OR kind = 'refused'
      OR coalesce(next_step, 'browse') = 'browse' AND (step = 'travel' OR step = 'give up' AND since_browse > 0.1)

  # The unanswered waits of one connection add up. The time between them, as in a menu, does not count.
  attempts: |
    SELECT b.log_id, b.session, min(b.line) AS line, arg_min(b.t, b.line) AS t, arg_min(b.mark, b.line) AS mark, any_value(b.peer) AS address,
      round(sum(elapsed(b.t, if(e.answered, b.t, coalesce(e.t, j.end_t)))), 3) AS waited
    FROM (FROM story WHERE step = 'browse') b JOIN judged_sessions j USING (log_id, session)
    ASOF LEFT JOIN wait_ends e ON e.log_id = b.log_id AND e.session = b.session AND e.line > b.line
    GROUP BY b.log_id, b.session, b.connection

  # A host that stops or travels tells its clients so, in its own language. That gives them FailureReceived, and then ConnectionLost.
  losses: |
    SELECT s.*, coalesce(j.end_t - s.t <= $stopping, false)
      OR starts_with(s.detail, 'FailureReceived')
      OR EXISTS (FROM exit x WHERE x.log_id = s.log_id AND x.t - s.t <= $stopping)
      OR EXISTS (FROM story o WHERE o.log_id = s.log_id AND o.line <> s.line AND abs(o.t - s.t) <= 1 AND NOT s.serving AND (
        contains(o.detail, 'HostClosedConnection') OR starts_with(s.detail, 'ConnectionLost') AND starts_with(o.detail, 'FailureReceived')))
      AS on_purpose
    FROM story s JOIN judged_sessions j USING (log_id, session) WHERE s.kind = 'lost'
