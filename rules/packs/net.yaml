# Connections, from the engine's own lines, for any Unreal game. Name it to use it: --rules net.
# tracecheck reads the steps of each connection into the table engine_connections. The pack passes only where someone connected.
format: 1
pack: net
title: {en: Connections, ko: 연결}
only_when_named: true
each_process: true

params:
  max_wait: 10s   # for an answer to a client's attempts to join
  stopping: 5s    # a connection that is lost this soon before the play ends, or before a travel, is no fault

rules:
  - id: joins
    title: {en: Every client gets in, ko: 모든 클라이언트가 접속한다}
    every_session: true
    checks:
      - of: troubles
        where: kind = 'refused'
        never: true
        site: site
        hint:
          en: The connection was refused or could not be made. Check the reason against PreLogin, the player limit and both builds' versions.
          ko: 접속이 거부됐거나 연결을 만들지 못했습니다. 사유를 보고 PreLogin, 최대 인원, 양쪽 빌드의 버전을 확인하세요.
      - of: troubles
        where: kind = 'listen'
        never: true
        site: site
        hint:
          en: The server could not open its port, so no client can join. Stop the other process that holds the port, or choose another with -port=.
          ko: 서버가 포트를 열지 못해 어떤 클라이언트도 접속할 수 없습니다. 그 포트를 쓰는 다른 프로세스를 끄거나 -port=로 다른 포트를 고르세요.
      - of: troubles
        where: kind = 'unanswered' AND (step = 'browse' OR remaining > $stopping)
        never: true
        doubt:
          - when: true
            en: A client began to join, and the log does not show that it got in. Check that client's log to its end.
            ko: 클라이언트가 접속을 시작했지만 접속을 마쳤다는 줄이 없습니다. 그 클라이언트의 로그를 끝까지 확인하세요.
        hint: {en: The client did not finish joining., ko: 클라이언트가 접속을 마치지 못했습니다.}
      - of: troubles
        where: waited >= $max_wait
        never: true
        site: site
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
        - "@1 LogNet: Welcomed by server\n@2 LogNet: Warning: Network Failure: GameNetDriver[FailureReceived]: Falsches Passwort."
        - "@1 LogNet: Welcomed by server\n@9 LogNet: Warning: Network Failure: GameNetDriver[NetChecksumMismatch]: x"
        - "@1 LogNet: NetworkFailure: NetDriverListenFailure, Error: ''"
      untested:
        - &alone "@1 LogNet: Browse: /Game/House?listen\n@30 LogWorld: BeginTearingDown for /Game/House"
        - "@1 LogNet: Browse: 192.0.2.7/Game/House\n@5 LogWorld: BeginTearingDown for /Game/Menu"

  - id: no-timeout
    title: {en: No connection times out, ko: 타임아웃된 연결이 없다}
    of: troubles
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
    of: troubles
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
    of: troubles
    where: kind = 'lost'
    never: true
    site: site
    excuse:
      - {when: host_closed OR remaining <= $stopping, en: the host closed it on purpose or the play was ending, ko: 호스트가 일부러 닫았거나 플레이가 끝나는 중이었음}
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
  connected: SELECT log_id, session, NULL::INTEGER AS line FROM engine_connections WHERE step IN ('welcome', 'join')
  troubles: FROM engine_connections WHERE kind IS NOT NULL OR waited > 0
