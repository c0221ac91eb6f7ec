# The engine's own reports of faults, for any Unreal game. Name it to use it: --rules engine.
# A fault is reported once for each site: its message with numbers and instance
# suffixes masked, and the Blueprint function where one follows.
format: 1
pack: engine
title: {en: Engine health, ko: 엔진 상태}
only_when_named: true

params:
  known_sites: []   # a site that contains any of these texts is excused

signals:
  crash:
    stock: true
    template: ["Assertion failed: {assertion:text}", "Fatal error: {fatal:text}", "Unhandled Exception: {exception:text}"]
  crash_banner:
    stock: true
    category: [LogWindows, LogCore, LogMac]
    template: "=== Critical error: ==="
  ensure:
    stock: true
    template: "Ensure condition failed: {what:text}"
  null_access:
    stock: true
    category: [LogScript, PIE]
    template: [Accessed None, None 에 접근했습니다]
  dead_reference:
    stock: true
    category: [LogScript, PIE]
    template:
      - Attempted to assign variable through None
      - None 에 할당하려 했습니다
      - "Attempted to access {_} via property"
      - "프로퍼티를 통해 {_} 접근하려"
  script:
    stock: true
    category: LogScript
  script_frame:
    stock: true
    category: LogScript
    template: "Function /{path:text}"
  dropped_rpc:
    stock: true
    template: "No owning connection for actor {actor:word}. Function {rpc:text} will not be processed"
  overflow:
    stock: true
    template: "Can't send function '{rpc:text}' on '{object:text}': Reliable buffer overflow"
  stuck:
    stock: true
    category: LogCharacterMovement
    template: "{actor:word} is stuck and failed to move!"
  test:
    stock: true
    category: LogAutomationController
    template: "Test Completed. Result={{{result:text}}} Name={{{name:text}}} Path={{{path:text}}}"
  play:
    stock: true
    context: true
    template: "Creating play world package"

rules:
  - id: no-crash
    title: {en: No assert or crash, ko: 어서트나 크래시가 없다}
    of: faults
    where: kind = 'crash'
    never: true
    site: site
    excuse: &known
      - {when: known, en: listed in known_sites, ko: known_sites에 있음}
    hint:
      en: The process stopped here. The call stack follows in the log, and the dump is in Saved/Crashes.
      ko: 여기서 프로세스가 멈췄습니다. 콜스택은 로그의 다음 줄들에, 덤프는 Saved/Crashes에 있습니다.
    tested_when: exercised
    to_test: &play {en: "play in the editor, or run automation tests", ko: 에디터에서 플레이하거나 자동화 테스트를 실행하세요}
    examples:
      pass:
        - &played "LogPlayLevel: Creating play world package: /Game/UEDPIE_0_House"
        - &tested "LogAutomationController: Display: Test Completed. Result={Success} Name={Opens} Path={Game.Door.Opens}"
        - |
          LogPlayLevel: Creating play world package: /Game/UEDPIE_0_House
          LogTemp: Display: Fatal error: none so far
      fail:
        - "LogWindows: Error: Assertion failed: Index >= 0 [File:Array.h] [Line: 771]"
        - "LogWindows: Error: Fatal error: [File:Door.cpp] [Line: 12]"
        - "LogWindows: Error: Unhandled Exception: EXCEPTION_ACCESS_VIOLATION reading address 0x00000000000002a0"
        - "LogWindows: Error: === Critical error: ==="  # and the log ends before it says why
      untested: &idle "LogInit: Display: Engine is initialized."

  - id: no-ensure
    title: {en: No ensure fails, ko: ensure 실패가 없다}
    of: faults
    where: kind = 'ensure'
    never: true
    site: site
    excuse: *known
    hint:
      en: An ensure prints only once in a process, so it may have failed more often. The call stack follows in the log.
      ko: ensure는 프로세스마다 한 번만 출력되므로 더 자주 실패했을 수 있습니다. 콜스택은 로그의 다음 줄들에 있습니다.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail: "LogOutputDevice: Error: Ensure condition failed: Owner != nullptr [File:Door.cpp] [Line: 40]"
      untested: *idle

  - id: no-null-access
    title: {en: No Blueprint accesses None, ko: 블루프린트가 None에 접근하지 않는다}
    of: faults
    where: kind = 'null'
    never: true
    site: site
    excuse: *known
    hint:
      en: Guard the reference with Is Valid. On a client, the game mode and other players' controllers are always None.
      ko: 참조를 Is Valid로 확인하세요. 클라이언트에서는 게임 모드와 다른 플레이어의 컨트롤러가 항상 None입니다.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail:
        - "LogScript: Warning: Accessed None trying to read property Door"
        - "LogScript: Warning: Door 프로퍼티를 읽으려던 중 None에 접근했습니다."
        - 'PIE: Error: Blueprint Runtime Error: "Accessed None trying to read property Door". Node: Open'

  - id: no-dead-reference
    title: {en: No Blueprint assigns through None or uses a destroyed object, ko: 블루프린트가 None에 할당하거나 파괴된 오브젝트를 쓰지 않는다}
    of: faults
    where: kind = 'dead'
    never: true
    site: site
    excuse: *known
    hint:
      en: The object is gone, or was never set. Guard the reference with Is Valid, above all after a delay or in an RPC.
      ko: 오브젝트가 이미 사라졌거나 설정된 적이 없습니다. 특히 딜레이 뒤나 RPC 안에서는 참조를 Is Valid로 확인하세요.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail:
        - "LogScript: Warning: None 에 할당하려 했습니다."
        - "LogScript: Warning: Attempted to access BP_Coin_C_4 via property Target, but BP_Coin_C_4 is pending kill"

  # The editor translates these messages, so this rule also catches the two above in any other language.
  - id: no-script-error
    title: {en: No other Blueprint runtime error, ko: 그 밖의 블루프린트 런타임 오류가 없다}
    of: faults
    where: kind = 'script'
    never: true
    site: site
    excuse: *known
    hint:
      en: The Message Log's Play In Editor page links to the node.
      ko: 메시지 로그의 에디터에서 플레이 페이지에 해당 노드로 가는 링크가 있습니다.
    tested_when: exercised
    to_test: *play
    examples:
      pass:
        - *played
        - "@0 LogPlayLevel: Creating play world package: /Game/UEDPIE_0_House\n@1 LogScript: Warning: Accessed None\n\tBP_Door_C BP_Door_C_0\n\tFunction /Game/BP_Door.BP_Door_C:Open:004C"
      fail: "@1 LogScript: Warning: Accès à None\n\tBP_Door_C BP_Door_C_0\n\tFunction /Game/BP_Door.BP_Door_C:Open:004C"

  - id: no-dropped-rpc
    title: {en: No RPC is dropped, ko: 버려진 RPC가 없다}
    of: faults
    where: kind = 'rpc'
    never: true
    site: site
    excuse: *known
    hint:
      en: The actor has no owning connection. Call SetOwner on the server, or send the RPC through the player's pawn or controller.
      ko: 액터에 소유 커넥션이 없습니다. 서버에서 SetOwner를 호출하거나, 플레이어의 폰이나 컨트롤러를 통해 RPC를 보내세요.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail: "LogNet: Warning: UNetDriver::ProcessRemoteFunction: No owning connection for actor BP_Door_C_2. Function ServerOpen will not be processed."

  - id: no-reliable-overflow
    title: {en: The reliable buffer does not overflow, ko: Reliable 버퍼가 넘치지 않는다}
    of: faults
    where: kind = 'overflow'
    never: true
    site: site
    excuse: *known
    hint:
      en: The connection was closed. Do not send a reliable RPC every tick; make it unreliable, or replicate a property.
      ko: 연결이 끊어졌습니다. Reliable RPC를 매 틱 보내지 말고 Unreliable로 바꾸거나 프로퍼티를 복제하세요.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail: "LogNet: Warning: Closing connection. Can't send function 'ServerAim' on 'BP_Hero_C_1': Reliable buffer overflow."

  - id: no-stuck-pawn
    title: {en: No pawn is stuck, ko: 끼인 폰이 없다}
    of: faults
    where: kind = 'stuck'
    never: true
    site: site
    excuse: *known
    hint:
      en: The capsule is inside something. The line gives the place and the other actor; check spawn points and moving collision there.
      ko: 캡슐이 다른 물체 안에 있습니다. 줄에 나온 위치와 상대 액터를 보고 스폰 지점과 움직이는 콜리전을 확인하세요.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail: "LogCharacterMovement: BP_Hero_C_1 is stuck and failed to move! Velocity: X=0.00 Y=0.00 Z=0.00 (0 other events since notify)"

  - id: tests-pass
    title: {en: No automation test fails, ko: 실패한 자동화 테스트가 없다}
    required: false
    of: faults
    where: kind = 'test'
    never: true
    site: site
    excuse: *known
    hint:
      en: The test's errors follow its BeginEvents line.
      ko: 테스트의 오류는 BeginEvents 줄 다음에 있습니다.
    tested_when: test
    to_test: {en: run automation tests, ko: 자동화 테스트를 실행하세요}
    examples:
      pass: *tested
      fail:
        - "LogAutomationController: Error: Test Completed. Result={실패} Name={Opens} Path={Game.Door.Opens}"
        - "LogAutomationController: Display: Test Completed. Result={Failed} Name={Opens} Path={Game.Door.Opens}"
      untested: *played

tables:
  exercised: SELECT log_id, session FROM play UNION ALL SELECT log_id, session FROM test

  # The message log repeats each Blueprint fault under PIE, so those lines count only where LogScript has none.
  # The function stands two lines below, and ends in a code offset that changes with every edit.
  script_faults: |
    SELECT n.log_id, n.session, n.line, n.t, n.mark, n.kind, n.message,
      regexp_replace(regexp_replace(trim(f.path), ':[0-9A-F]{4,}$', ''), '^[^.]*\.', '') AS function
    FROM (
      SELECT *, 'null' AS kind FROM null_access UNION ALL SELECT *, 'dead' FROM dead_reference
      UNION ALL SELECT s.*, 'script' FROM script s
        SEMI JOIN script_frame f ON f.log_id = s.log_id AND f.line = s.line + 2
        ANTI JOIN null_access a ON a.log_id = s.log_id AND a.line = s.line
        ANTI JOIN dead_reference d ON d.log_id = s.log_id AND d.line = s.line
        WHERE s.verbosity IN ('Warning', 'Error') AND NOT regexp_matches(s.message, '^\s|^Script (Msg|call stack)')) n
    LEFT JOIN script_frame f ON f.log_id = n.log_id AND f.line = n.line + 2
    QUALIFY n.category = 'LogScript' OR NOT bool_or(n.category = 'LogScript') OVER (PARTITION BY n.log_id, n.session, n.kind)

  faults: |
    WITH found AS (
      SELECT log_id, session, line, t, mark, 'crash' AS kind,
        coalesce('Assertion failed: ' || assertion, 'Fatal error: ' || fatal, 'Unhandled Exception: ' || exception) AS what, NULL AS place
      FROM crash WHERE verbosity IN ('Error', 'Fatal') OR coalesce(category, '') IN ('', 'LogWindows', 'LogCore', 'LogOutputDevice')
      UNION ALL SELECT log_id, session, line, t, mark, 'crash', 'Critical error', NULL FROM crash_banner b
        ANTI JOIN crash c ON c.log_id = b.log_id AND c.line BETWEEN b.line - 200 AND b.line + 20 AND c.verbosity IN ('Error', 'Fatal')
      UNION ALL SELECT log_id, session, line, t, mark, 'ensure', what, NULL FROM ensure
      UNION ALL SELECT log_id, session, line, t, mark, kind, message, function FROM script_faults
      UNION ALL SELECT log_id, session, line, t, mark, 'rpc', actor, rpc FROM dropped_rpc
      UNION ALL SELECT log_id, session, line, t, mark, 'overflow', object, rpc FROM overflow
      UNION ALL SELECT log_id, session, line, t, mark, 'stuck', actor, NULL FROM stuck
      UNION ALL SELECT log_id, session, line, t, mark, 'test', NULL, path FROM test WHERE verbosity = 'Error' OR result ILIKE 'fail%'),
    sited AS (
      SELECT *, concat_ws(' @ ', regexp_replace(regexp_replace(trim(what),
        '(_UAID_[0-9A-F]+)?_\d+\b', '', 'g'), '\b(0x[0-9A-Fa-f]+|\d+(\.\d+)?)\b', '#', 'g'), place) AS site
      FROM found)
    SELECT *, len(list_filter($known_sites, lambda k: k::VARCHAR <> '' AND contains(site, k::VARCHAR))) > 0 AS known FROM sited
