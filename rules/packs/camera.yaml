# The view point that the server keeps for a client, on which relevancy and streaming rest.
# [NetViewPoint] is proposed: tracecheck rules snippet camera. Both sides must be in one log.
format: 1
pack: camera
title: {en: The server's view point, ko: 서버의 시점 위치}
switch: tracecheck.camera

params:
  max_error: 100      # cm on each axis
  delay: 1s           # the server may show a position this much earlier or later
  lasting: 1s         # a view point wrong for this long is stale
  min_speed: 100      # cm/s of the camera, for a pass
  min_travel: 4s      # at that speed
  max_coordinate: 1048576

signals:
  view:
    tag: NetViewPoint
    period: 0.5s
    about:
      en: >-
        Call it in the player controller's Tick, on the server and on the owning client. player is PlayerState->GetPlayerId(),
        attached is whether the pawn has an attach parent, and x, y and z come from GetPlayerViewPoint.
      ko: >-
        서버와 소유 클라이언트에서 플레이어 컨트롤러의 Tick마다 호출합니다. player는 PlayerState->GetPlayerId(),
        attached는 폰이 다른 액터에 붙어 있는지, x, y, z는 GetPlayerViewPoint의 위치입니다.
    fields: {player: player, attached: {type: bool}, x: x, y: y, z: z}
  capped:
    stock: true
    category: LogPlayerCameraManager
    template: "doesn't fit in FVector_NetQuantize for ServerUpdateCamera"

rules:
  - id: follows
    title: {en: The server's view point follows the camera, ko: 서버 시점이 클라이언트 카메라를 따라간다}
    of: free
    checks: &each_axis
      - {agree: {value: x, within: $max_error, pair_by: player, delay: $delay}, for: $lasting}
      - {agree: {value: y, within: $max_error, pair_by: player, delay: $delay}, for: $lasting}
      - {agree: {value: z, within: $max_error, pair_by: player, delay: $delay}, for: $lasting}
    unit: cm
    hint:
      en: The server gets no camera updates, so relevancy and streaming use an old position. Check bUseClientSideCameraUpdates, and that move input is not ignored.
      ko: 서버에 카메라 갱신이 오지 않아 관련성과 스트리밍이 예전 위치를 씁니다. bUseClientSideCameraUpdates와 이동 입력 무시 여부를 확인하세요.
    tested_when: {of: walk, spans: $min_travel}
    to_test:
      en: as a client in one-process PIE, walk for {$min_travel} s without stopping
      ko: 단일 프로세스 PIE의 클라이언트로 {$min_travel}초 이상 멈추지 않고 걸으세요
    examples:
      pass: &walked |
        @0 [NetViewPoint][Client 1] PC_0 | player=7 attached=false x=0 y=0 z=0
        @1 [NetViewPoint][Client 1] PC_0 | player=7 attached=false x=400 y=0 z=0
        @1 [NetViewPoint][Server] PC_1 | player=7 attached=false x=320 y=0 z=0
        @3 [NetViewPoint][Client 1] PC_0 | player=7 attached=false x=1200 y=0 z=0
        @3 [NetViewPoint][Server] PC_1 | player=7 attached=false x=1120 y=0 z=0
        @5 [NetViewPoint][Client 1] PC_0 | player=7 attached=false x=2000 y=0 z=0
        @5 [NetViewPoint][Server] PC_1 | player=7 attached=false x=1920 y=0 z=0
      fail: |
        @0 [NetViewPoint][Server] PC_1 | player=7 attached=false x=0 y=0 z=0
        @1 [NetViewPoint][Client 1] PC_0 | player=7 attached=false x=0 y=400 z=0
        @2 [NetViewPoint][Client 1] PC_0 | player=7 attached=false x=0 y=800 z=0
      untested: | # the server's line is another player's
        @0 [NetViewPoint][Server] PC_1 | player=8 attached=false x=0 y=0 z=0
        @0 [NetViewPoint][Client 1] PC_0 | player=7 attached=false x=0 y=0 z=0
        @1 [NetViewPoint][Client 1] PC_0 | player=7 attached=false x=400 y=0 z=0
        @5 [NetViewPoint][Client 1] PC_0 | player=7 attached=false x=2000 y=0 z=0

  - id: follows-attached
    title: {en: It follows while the pawn is attached, ko: 폰이 붙어 있는 동안에도 따라간다}
    of: carried
    checks: *each_axis
    unit: cm
    hint:
      en: With movement off, the engine sends no camera update. Set bShouldSendClientSideCameraUpdate each tick while the pawn is attached.
      ko: 무브먼트가 꺼져 있으면 엔진이 카메라 갱신을 보내지 않습니다. 폰이 붙어 있는 동안 매 틱 bShouldSendClientSideCameraUpdate를 켜세요.
    tested_when: {of: ride, spans: $min_travel}
    to_test:
      en: as a client in one-process PIE, ride attached to a moving actor for {$min_travel} s
      ko: 단일 프로세스 PIE의 클라이언트로 움직이는 액터에 붙어 {$min_travel}초 이상 이동하세요
    examples:
      pass: |
        @0 [NetViewPoint][Client 1] PC_0 | player=7 attached=true x=0 y=0 z=0
        @1 [NetViewPoint][Client 1] PC_0 | player=7 attached=true x=0 y=0 z=400
        @1 [NetViewPoint][Server] PC_1 | player=7 attached=true x=0 y=0 z=320
        @5 [NetViewPoint][Client 1] PC_0 | player=7 attached=true x=0 y=0 z=2000
        @5 [NetViewPoint][Server] PC_1 | player=7 attached=true x=0 y=0 z=1920
      fail: |
        @0 [NetViewPoint][Server] PC_1 | player=7 attached=true x=0 y=0 z=0
        @1 [NetViewPoint][Client 1] PC_0 | player=7 attached=true x=0 y=0 z=400
        @2 [NetViewPoint][Client 1] PC_0 | player=7 attached=true x=0 y=0 z=800
      untested: *walked

  # Not every engine version prints the warning, so the positions are judged too.
  - id: range
    title: {en: The camera's position fits in an update, ko: 카메라 위치가 갱신 범위 안에 있다}
    checks:
      - {of: capped, never: true}
      - {of: view, side: client, measure: "greatest(abs(x), abs(y), abs(z))", at_most: $max_coordinate}
    unit: cm
    hint:
      en: ServerUpdateCamera cuts each axis to ±{$max_coordinate}. Keep the play area inside that, or turn bUseClientSideCameraUpdates off.
      ko: ServerUpdateCamera는 각 축을 ±{$max_coordinate}로 자릅니다. 플레이 영역을 그 안에 두거나 bUseClientSideCameraUpdates를 끄세요.
    tested_when: {of: view, side: client}
    to_test: {en: "as a client, go to the far edge of the level", ko: 클라이언트로 레벨의 가장 먼 곳까지 가 보세요}
    notes:
      - on: pass
        en: Only the places that the camera visited were judged.
        ko: 카메라가 지나간 곳만 판정했습니다.
    examples:
      pass: *walked
      fail:
        - "[NetViewPoint][Client 1] PC_0 | player=7 attached=false x=0 y=-1048577 z=0"
        - "LogPlayerCameraManager: Warning: ClientCameraPosition 1100000.0 0.0 0.0 doesn't fit in FVector_NetQuantize for ServerUpdateCamera, capping"

tables:
  free: {of: view, where: side IS DISTINCT FROM 'client' OR NOT attached}
  carried: {of: view, where: side IS DISTINCT FROM 'client' OR attached}
  moving:
    of: view
    side: client
    paired_by: player
    where: sqrt((x - previous(x)) ^ 2 + (y - previous(y)) ^ 2 + (z - previous(z)) ^ 2) > $min_speed * (t - previous(t))

episodes:
  walk: {of: moving, where: NOT attached, unbroken: true}
  ride: {of: moving, where: attached, unbroken: true}
