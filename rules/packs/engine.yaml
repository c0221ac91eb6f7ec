# The engine's own reports of faults, for any Unreal game. Name it to use it: --rules engine.
# A fault is reported once for each site: its message with numbers and instance
# suffixes masked, and the Blueprint function where one follows.
format: 1
pack: engine
title: {en: Engine health, ko: 엔진 상태}
only_when_named: true
each_process: true

params:
  known_sites: []   # a site that contains any of these texts is excused

signals:
  # tracecheck itself recognises crashes and follows each process, and says what it found under LogTracecheck.
  stopped: {stock: true, category: LogTracecheck, template: "The process stopped: {what:text}"}
  unended: {stock: true, category: LogTracecheck, template: "The log shows no end of the {what:text}"}
  world: {stock: true, context: true, category: LogTracecheck, template: "A world came up: {map:text}"}
  broken_report: {stock: true, category: LogTracecheck, template: The crash report is broken}
  ensure_report: {stock: true, category: LogTracecheck, template: "The crash report is of an ensure: {what:text}"}
  ensure_reason: {stock: true, category: LogTracecheck, template: "The ensure says: {reason:text}"}
  # No rule reads the next two, or script_frame. They are for queries.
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
      - Attempted to assign to None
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
  runtime_error:
    stock: true
    category: PIE
    template: [Blueprint Runtime Error, 블루프린트 런타임 오류, Infinite loop detected, 무한 루프, Divide by zero]
  rejected_rpc:
    stock: true
    category: LogRep
    template: "RPC_GetLastFailedReason: {rpc:text}"
  bunch_overflow:
    stock: true
    category: [LogNetPartialBunch, LogNet, LogNetTraffic]
    template: [bunch overflows reliable buffer, Outgoing reliable buffer overflow, Too many reliable messages queued up]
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
    template:
      - "Test Completed. Result={{{result:text}}} Name={{{name:text}}} Path={{{path:text}}}"
      - "Test Completed. Result={{{result:text}}} Name={{{name:text}}}"
      - "Test Completed. Result={{{result:text}}}"
      - "Test Completed."
  old_test:
    stock: true
    template: ["...Automation Test Failed ({failed:text})", "...Automation Test Succeeded ("]
  tests_end:
    stock: true
    category: LogAutomationCommandLine
    template: ["TEST COMPLETE. EXIT CODE: {code:number}", Setting GIsCriticalError due to test failures]
  play:
    stock: true
    context: true
    template: "Creating play world package"

rules:
  - id: no-crash
    title: {en: No assert or crash, ko: 어서트나 크래시가 없다}
    every_session: true
    checks:
      - of: stopped
        never: true
        site: >-
          regexp_replace(regexp_replace(what, '(_UAID_[0-9A-F]+)?_\d+\b', '', 'g'), '\b(0x[0-9A-Fa-f]+|\d+(\.\d+)?)\b', '#', 'g')
        excuse:
          - when: >-
              len(list_filter($known_sites, lambda k: k::VARCHAR <> '' AND contains(
              regexp_replace(regexp_replace(what, '(_UAID_[0-9A-F]+)?_\d+\b', '', 'g'), '\b(0x[0-9A-Fa-f]+|\d+(\.\d+)?)\b', '#', 'g'), k::VARCHAR))) > 0
            en: listed in known_sites
            ko: known_sites에 있음
      - of: unended
        never: true
        doubt:
          - when: true
            en: >-
              The log just stops, as after most crashes: the process crashed, hung, was killed or is still running. Check the log once it
              has ended, or its folder in Saved/Crashes. For a server that is still running, add --allow-untested engine/no-crash.
            ko: >-
              대부분의 크래시가 그렇듯 로그가 그냥 끊깁니다. 프로세스가 크래시했거나, 멈췄거나, 강제 종료됐거나, 아직 실행 중입니다. 끝난 뒤의 로그나
              Saved/Crashes의 폴더를 검사하세요. 아직 실행 중인 서버라면 --allow-untested engine/no-crash를 붙이세요.
      - of: broken_report
        never: true
        doubt:
          - {when: true, en: Copy the crash folder again., ko: 크래시 폴더를 다시 복사하세요.}
    hint:
      en: The process stopped here. The dump is in Saved/Crashes; check that folder to see the first frames of the call stack.
      ko: 여기서 프로세스가 멈췄습니다. 덤프는 Saved/Crashes에 있으며, 그 폴더를 검사하면 콜스택의 첫 프레임이 보입니다.
    tested_when: exercised
    to_test: &play
      en: play in the editor, run the game or its server, or run automation tests
      ko: 에디터에서 플레이하거나, 게임이나 서버를 실행하거나, 자동화 테스트를 실행하세요
    examples:
      pass:
        - &played |
          LogPlayLevel: Creating play world package: /Game/UEDPIE_0_House
          LogTemp: Display: Fatal error: none so far
          LogPlayLevel: Display: Shutting down PIE online subsystems
        - &tested "LogAutomationController: Display: Test Completed. Result={Success} Name={Opens} Path={Game.Door.Opens}"
        - |
          LogWorld: Bringing World /Game/House.House up for play (max tick rate 30)
          LogCore: Engine exit requested (reason: ConsoleCtrl RequestExit)
      fail:
        - "LogWindows: Error: Assertion failed: Index >= 0 [File:Array.h] [Line: 771]"
        - "LogWindows: Error: Fatal error: [File:Door.cpp] [Line: 12]"
        - "LogWindows: Error: Unhandled Exception: EXCEPTION_ACCESS_VIOLATION reading address 0x00000000000002a0"
        - "LogWindows: Error: === Critical error: ==="  # and the log ends before it says why
        - "LogD3D12RHI: Error: GPU crash detected:"
        - "Signal 11 caught."
      untested:
        - &idle "LogInit: Display: Engine is initialized."
        - "LogPlayLevel: Creating play world package: /Game/UEDPIE_0_House"
        - "LogWorld: Bringing World /Game/House.House up for play (max tick rate 30)"

  - id: no-ensure
    title: {en: No ensure fails, ko: ensure 실패가 없다}
    of: faults
    where: kind = 'ensure'
    never: true
    site: site
    excuse: &known
      - {when: known, en: listed in known_sites, ko: known_sites에 있음}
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
        - "LogScript: Warning: Attempted to assign to None"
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
      fail:
        - "@1 LogScript: Warning: Accès à None\n\tBP_Door_C BP_Door_C_0\n\tFunction /Game/BP_Door.BP_Door_C:Open:004C"
        - "LogScript: Warning: Script Msg: Divide by zero: Divide_DoubleDouble"
        - "LogScript: Warning: Script Msg: Attempted to access index 3 from array 'Doors' of length 2"
        - "PIE: Error: Infinite loop detected. Blueprint: BP_Door Function: Open"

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

  - id: no-script-warning
    title: {en: No Blueprint node warns of its inputs, ko: 입력을 경고하는 블루프린트 노드가 없다}
    severity: warn
    of: faults
    where: kind = 'advice'
    never: true
    site: site
    excuse: *known
    hint:
      en: The node did nothing, or not what was asked. The Message Log's Play In Editor page links to it.
      ko: 노드가 아무 일도 하지 않았거나 요청과 다르게 동작했습니다. 메시지 로그의 에디터에서 플레이 페이지에 링크가 있습니다.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail: "LogScript: Warning: Script Msg: The widget 'Score_C_0' was already added to the screen."

  - id: no-rejected-rpc
    title: {en: No RPC fails its validation, ko: 검증에 실패한 RPC가 없다}
    severity: warn  # a test of cheating makes one fail on purpose
    of: faults
    where: kind = 'rejected'
    never: true
    site: site
    excuse: *known
    hint:
      en: The server closed that client's connection. Return false from _Validate only for what an honest client never sends.
      ko: 서버가 그 클라이언트의 연결을 끊었습니다. _Validate는 정상 클라이언트가 절대 보내지 않는 값에만 false를 반환하게 하세요.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail: "LogRep: Error: ReceivedRPC: RPC_GetLastFailedReason: ServerFire_Validate"

  - id: tests-pass
    title: {en: No automation test fails, ko: 실패한 자동화 테스트가 없다}
    required: false
    every_session: true
    checks:
      - {of: faults, where: kind = 'test', never: true, site: site, excuse: *known}
      - of: unended
        where: contains(what, 'test')
        never: true
        doubt:
          - {when: true, en: Let the run of tests finish., ko: 테스트 실행이 끝날 때까지 기다리세요.}
      - of: test
        where: result IS NULL AND verbosity IS DISTINCT FROM 'Error'
        never: true
        doubt:
          - {when: true, en: The line does not give the test's result., ko: 이 줄에는 테스트 결과가 없습니다.}
    hint:
      en: The test's errors follow its BeginEvents line.
      ko: 테스트의 오류는 BeginEvents 줄 다음에 있습니다.
    tested_when: tests_run
    to_test: {en: run automation tests, ko: 자동화 테스트를 실행하세요}
    examples:
      pass:
        - *tested
        - "LogAutomationController: ...Automation Test Succeeded (Opens)"
      fail:
        - "LogAutomationController: Error: Test Completed. Result={실패} Name={Opens} Path={Game.Door.Opens}"
        - "LogAutomationController: Display: Test Completed. Result={Failed} Name={Opens} Path={Game.Door.Opens}"
        - "LogAutomationController: Error: ...Automation Test Failed (Opens)"
        - "LogAutomationCommandLine: Display: **** TEST COMPLETE. EXIT CODE: -1 ****"
      untested:
        - *played
        - "LogAutomationController: Display: Test Completed. Result={Skipped} Name={Opens} Path={Game.Door.Opens}"
        - |
          LogAutomationCommandLine: Display: Found 2 automation tests based on 'Game'
          LogAutomationController: Display: Test Completed. Result={Success} Name={Opens} Path={Game.Door.Opens}
        - | # a whole run does not make up for one that was cut off
          LogAutomationCommandLine: Display: Found 2 automation tests based on 'Game'
          LogAutomationController: Display: Test Completed. Result={Success} Name={Opens} Path={Game.Door.Opens}
          LogAutomationCommandLine: Display: Found 1 automation tests based on 'Menu'
          LogAutomationController: Display: Test Completed. Result={Success} Name={Opens} Path={Menu.Opens}

tables:
  # A skipped test proves nothing. The word for it is translated.
  tests_run: |
    SELECT log_id, session FROM test WHERE NOT regexp_matches(result, '(?i)skip|not ?run|in ?process|건너|스킵|생략|スキップ|跳过')
    UNION ALL SELECT log_id, session FROM old_test

  exercised: |
    SELECT log_id, session, NULL::INTEGER AS line FROM play UNION ALL SELECT log_id, session, NULL FROM tests_run
    UNION ALL SELECT log_id, session, NULL FROM world

  # A fault's function stands two lines below it, and ends in a code offset that changes with every edit.
  # A node's own message ("Script Msg:") is followed by the object that called it.
  script_lines: |
    SELECT *, regexp_extract(message, '^[^\r\n]*') AS what,
      nullif(regexp_replace(regexp_replace(trim(regexp_extract(
        message || if(lead(t, 2) OVER w IS NOT DISTINCT FROM t AND NOT regexp_matches(lead(message) OVER w, '^Script (Msg|call stack)'),
          chr(10) || lead(message, 2) OVER w, ''),
        '\n\s*Function /([^\r\n]*)', 1)), ':[0-9A-F]{4,}$', ''), '^[^.]*\.', ''), '') AS function,
      nullif(regexp_extract(lead(message) OVER w, '^Script Msg called by: (\S+)', 1), '') AS caller
    FROM script WINDOW w AS (PARTITION BY log_id ORDER BY line)

  # The message log repeats each Blueprint fault under PIE, so those lines count only where LogScript has none.
  script_faults: |
    WITH known AS (
      SELECT log_id, session, line, t, mark, category, message, 'null' AS kind FROM null_access
      UNION ALL SELECT log_id, session, line, t, mark, category, message, 'dead' FROM dead_reference),
    logged AS (
      SELECT s.log_id, s.session, s.line, s.t, s.mark, coalesce(function, caller) AS place,
        if(starts_with(what, 'Script Msg: '), regexp_replace(what[13:], 'UEDPIE_\d+_', '', 'g'), what) AS what,
        CASE WHEN k.kind IS NOT NULL THEN k.kind
          WHEN coalesce(verbosity, '') NOT IN ('Warning', 'Error') OR regexp_matches(what, '^\s|^Script (Msg called by|call stack)') THEN NULL
          WHEN regexp_matches(what, '(?i)(divide|modulo) by zero|attempted to .*\bindex|out of (bounds|range)|runaway loop|infinite (loop|script)'
            || '|0 ?으로 나누|인덱스|무한 (루프|스크립트)') THEN 'script'
          WHEN starts_with(what, 'Script Msg') THEN if(verbosity = 'Error', 'script', 'advice')
          WHEN function IS NOT NULL THEN 'script' END AS kind
      FROM script_lines s LEFT JOIN known k USING (log_id, line)),
    shown AS (
      SELECT * FROM known WHERE category = 'PIE'
      UNION ALL SELECT log_id, session, line, t, mark, category, message, 'script' FROM runtime_error e
        ANTI JOIN known USING (log_id, line)
        ANTI JOIN (FROM logged WHERE kind <> 'advice') l ON l.log_id = e.log_id AND l.t = e.t)
    SELECT log_id, session, line, t, mark, kind, what, place FROM logged WHERE kind IS NOT NULL
    UNION ALL SELECT log_id, session, line, t, mark, kind, message, NULL FROM shown ANTI JOIN logged USING (log_id, session, kind)

  failed_tests: |
    SELECT log_id, session, line, t, mark, coalesce(path, name, message) AS place FROM test WHERE verbosity = 'Error' OR result ILIKE 'fail%'
    UNION ALL SELECT log_id, session, line, t, mark, failed FROM old_test WHERE failed IS NOT NULL

  faults: |
    WITH found AS (
      SELECT log_id, session, line, e.t, e.mark, 'ensure' AS kind,
        concat_ws(' ', trim(e.what), regexp_replace(r.reason, 'UEDPIE_\d+_', '', 'g')) AS what, NULL AS place
      FROM ensure e LEFT JOIN ensure_reason r USING (log_id, session, line)
      UNION ALL SELECT log_id, session, line, t, mark, 'ensure', regexp_replace(what, '^Ensure condition failed: *', ''), NULL FROM ensure_report r
        ANTI JOIN ensure e ON e.log_id = r.log_id AND contains(r.what, trim(split_part(e.what, '[File:', 1)))
      UNION ALL SELECT log_id, session, line, t, mark, kind, what, place FROM script_faults
      UNION ALL SELECT log_id, session, line, t, mark, 'rpc', actor, rpc FROM dropped_rpc
      UNION ALL SELECT log_id, session, line, t, mark, 'rejected', NULL, trim(rpc) FROM rejected_rpc
      UNION ALL SELECT log_id, session, line, t, mark, 'overflow', object, rpc FROM overflow
      UNION ALL SELECT log_id, session, line, t, mark, 'overflow', 'Reliable bunch', NULL FROM bunch_overflow b
        ANTI JOIN overflow o ON o.log_id = b.log_id AND o.t = b.t
      UNION ALL SELECT log_id, session, line, t, mark, 'stuck', actor, NULL FROM stuck
      UNION ALL SELECT log_id, session, line, t, mark, 'test', NULL, place FROM failed_tests
      UNION ALL SELECT log_id, session, line, t, mark, 'test', 'The run of tests failed', NULL FROM tests_end
        ANTI JOIN failed_tests USING (log_id) WHERE code IS DISTINCT FROM 0),
    sited AS (
      SELECT *, concat_ws(' @ ', regexp_replace(regexp_replace(trim(what),
        '(_UAID_[0-9A-F]+)?_\d+\b', '', 'g'), '\b(0x[0-9A-Fa-f]+|\d+(\.\d+)?)\b', '#', 'g'), place) AS site
      FROM found)
    SELECT *, len(list_filter($known_sites, lambda k: k::VARCHAR <> '' AND contains(site, k::VARCHAR))) > 0 AS known FROM sited
