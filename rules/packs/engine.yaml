# The engine's own reports of faults, for any Unreal game. Name it to use it: --rules engine.
# tracecheck reads the engine's lines into the tables engine_crashes, engine_faults, engine_gaps, engine_tests and engine_plays.
# A fault is reported once for each site: what it says and where, without the numbers that change from run to run.
format: 1
pack: engine
title: {en: Engine health, ko: 엔진 상태}
only_when_named: true
each_process: true

params:
  known_sites: []   # a site that contains any of these texts is excused

rules:
  - id: no-crash
    title: {en: No assert or crash, ko: 어서트나 크래시가 없다}
    every_session: true
    checks:
      - of: faults
        where: kind = 'crash'
        never: true
        site: site
        excuse: &known
          - {when: known, en: listed in known_sites, ko: known_sites에 있음}
      - of: gaps
        where: hides = 'crash'
        never: true
        doubt:
          - {when: kind = 'report', en: Copy the crash folder again., ko: 크래시 폴더를 다시 복사하세요.}
          - when: true
            en: >-
              The log just stops, as after most crashes: the process crashed, hung, was killed or is still running. Check the log once it
              has ended, or its folder in Saved/Crashes. For a server that is still running, add --allow-untested engine/no-crash.
            ko: >-
              대부분의 크래시가 그렇듯 로그가 그냥 끊깁니다. 프로세스가 크래시했거나, 멈췄거나, 강제 종료됐거나, 아직 실행 중입니다. 끝난 뒤의 로그나
              Saved/Crashes의 폴더를 검사하세요. 아직 실행 중인 서버라면 --allow-untested engine/no-crash를 붙이세요.
    hint:
      en: The process stopped here. If no call stack is shown, check its folder in Saved/Crashes.
      ko: 여기서 프로세스가 멈췄습니다. 콜스택이 보이지 않으면 Saved/Crashes의 해당 폴더를 검사하세요.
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
        - &tested |
          LogAutomationController: Display: Test Completed. Result={Success} Name={Opens} Path={Game.Door.Opens}
          LogAutomationCommandLine: Display: ...Automation Test Queue Empty 1 tests performed.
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
    excuse: *known
    hint:
      en: An ensure prints only once in a process, so it may have failed more often.
      ko: ensure는 프로세스마다 한 번만 출력되므로 더 자주 실패했을 수 있습니다.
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
    every_session: true
    checks:
      - {of: faults, where: kind = 'rpc', never: true, site: site, excuse: *known}
      - of: gaps
        where: hides = 'rpc'
        never: true
        doubt:
          - when: true
            en: Start the game with -LogCmds="LogNet Verbose", or add --allow-untested engine/no-dropped-rpc.
            ko: 게임을 -LogCmds="LogNet Verbose"로 실행하거나 --allow-untested engine/no-dropped-rpc를 붙이세요.
    hint:
      en: >-
        The actor has no owning connection, or is already gone. Call SetOwner on the server, send the RPC through the
        player's pawn or controller, or send it before the actor is destroyed.
      ko: >-
        액터에 소유 커넥션이 없거나 액터가 이미 사라졌습니다. 서버에서 SetOwner를 호출하거나, 플레이어의 폰이나 컨트롤러를 통해
        RPC를 보내거나, 액터가 파괴되기 전에 보내세요.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail:
        - "LogNet: Warning: UNetDriver::ProcessRemoteFunction: No owning connection for actor BP_Door_C_2. Function ServerOpen will not be processed."
        - "LogNet: Warning: Remote function MulticastOpen called from actor BP_Door_C_2 while actor is torn off."
        - "LogNet: Verbose: SendRPC BP_Door_C_2::ServerOpen dropped because Actor does not have a NetConnection"
      untested: |
        LogWorld: Bringing World /Game/House.House up for play
        LogNet: InitBase GameNetDriver using replication model Iris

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
      fail:
        - "LogScript: Warning: Script Msg: The widget 'Score_C_0' was already added to the screen."
        - "PIE: Error: CreateWidget called with a null class."
        - "LogBlueprintUserMessages: Warning: SetTimer passed a bad function (Ring) or object (BP_Bell_C_0)"

  - id: no-rejected-rpc
    title: {en: No RPC fails its validation, ko: 검증에 실패한 RPC가 없다}
    severity: warn  # a test of cheating makes one fail on purpose
    checks:
      - {of: faults, where: kind = 'rejected', never: true, site: site, excuse: *known}
      - of: gaps
        where: hides = 'rejected'
        never: true
        doubt: &trimmed
          - {when: true, en: Trim the whole log again., ko: 원본 로그를 다시 trim하세요.}
    hint:
      en: The server closed that client's connection. Return false from _Validate only for what an honest client never sends.
      ko: 서버가 그 클라이언트의 연결을 끊었습니다. _Validate는 정상 클라이언트가 절대 보내지 않는 값에만 false를 반환하게 하세요.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail: "LogRep: Error: ReceivedRPC: RPC_GetLastFailedReason: ServerFire_Validate"

  - id: no-broken-blueprint
    title: {en: Every Blueprint compiles, ko: 모든 블루프린트가 컴파일된다}
    severity: warn
    checks:
      - {of: faults, where: kind = 'blueprint', never: true, site: site, excuse: *known}
      - {of: gaps, where: hides = 'blueprint', never: true, doubt: *trimmed}
    hint:
      en: Open it and compile it. Until then, its graphs do not run as they are drawn.
      ko: 블루프린트를 열어 컴파일하세요. 그 전까지는 그래프가 그려진 대로 실행되지 않습니다.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail: "LogBlueprint: Error: [AssetLog] /Game/BP_Door.uasset: [Compiler] Could not find a function named Open"

  - id: no-missing-asset
    title: {en: No asset is missing, ko: 빠진 애셋이 없다}
    severity: warn
    checks:
      - {of: faults, where: kind = 'asset', never: true, site: site, excuse: *known}
      - {of: gaps, where: hides = 'asset', never: true, doubt: *trimmed}
    hint:
      en: It was moved, deleted, or not committed or cooked. Fix up its redirectors, or mend the path that names it.
      ko: 애셋이 옮겨졌거나 삭제됐거나, 커밋 또는 쿠킹되지 않았습니다. 리디렉터를 정리하거나 그 경로를 고치세요.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail: "LogLinker: Warning: Failed to load '/Game/Props/Door': Can't find file."

  - id: no-failed-spawn
    title: {en: No spawn fails, ko: 실패한 스폰이 없다}
    severity: warn
    checks:
      - {of: faults, where: kind = 'spawn', never: true, site: site, excuse: *known}
      - {of: gaps, where: hides = 'spawn', never: true, doubt: *trimmed}
    hint:
      en: SpawnActor returned nothing. Check the class, and the collision handling at that place.
      ko: SpawnActor가 아무것도 반환하지 않았습니다. 클래스와 그 위치의 콜리전 처리 방식을 확인하세요.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail: "LogSpawn: Warning: SpawnActor failed because no class was specified"

  - id: no-failed-live-coding
    title: {en: No Live Coding fails, ko: 실패한 라이브 코딩이 없다}
    severity: warn
    checks:
      - {of: faults, where: kind = 'live-coding', never: true, site: site, excuse: *known}
      - {of: gaps, where: hides = 'live-coding', never: true, doubt: *trimmed}
    hint:
      en: Until a compile succeeds, each play runs the old code.
      ko: 컴파일이 성공할 때까지는 플레이가 이전 코드를 실행합니다.
    tested_when: exercised
    to_test: *play
    examples:
      pass: *played
      fail: "LogLiveCoding: Error: Live coding failed, please see Live console for more information"

  - id: tests-pass
    title: {en: No automation test fails, ko: 실패한 자동화 테스트가 없다}
    required: false   # but once a log has a run of tests, that run must pass
    every_session: true
    checks:
      - {of: faults, where: kind = 'test', never: true, site: site, excuse: *known}
      - of: gaps
        where: hides = 'test'
        never: true
        doubt:
          - {when: kind = 'filter', en: Check the filter against `Automation List`., ko: 필터를 `Automation List`의 결과와 비교하세요.}
          - when: kind = 'result'
            en: Only a success or a skip passes. If the editor prints results in another language, run the tests with -culture=en.
            ko: 성공이나 건너뜀만 통과합니다. 에디터가 결과를 다른 언어로 출력한다면 -culture=en으로 테스트를 실행하세요.
          - {when: true, en: Let the run of tests finish., ko: 테스트 실행이 끝날 때까지 기다리세요.}
    hint:
      en: Run the test alone with `Automation RunTests` and its path.
      ko: "`Automation RunTests`에 경로를 붙여 그 테스트만 실행해 보세요."
    tested_when: tests_run
    to_test: {en: run automation tests, ko: 자동화 테스트를 실행하세요}
    examples:
      pass:
        - *tested
        - "LogAutomationController: ...Automation Test Succeeded (Opens)\nLogAutomationCommandLine: ...Automation Test Queue Empty 1 tests performed."
        - "LogGauntlet: Display: **** TEST COMPLETE. EXIT CODE: 0 ****"
      fail:
        - "LogAutomationController: Error: Test Completed. Result={실패} Name={Opens} Path={Game.Door.Opens}"
        - "LogAutomationController: Display: Test Completed. Result={Failed} Name={Opens} Path={Game.Door.Opens}"
        - "LogAutomationController: Error: ...Automation Test Failed (Opens)"
        - "LogAutomationCommandLine: Display: **** TEST COMPLETE. EXIT CODE: -1 ****"
        - "LogGauntlet: Display: **** TEST COMPLETE. EXIT CODE: 1 ****"
      untested:
        - *played
        - "LogAutomationController: Display: Test Completed. Result={Skipped} Name={Opens} Path={Game.Door.Opens}"
        - "LogAutomationController: Display: Test Completed. Result={Success} Name={Opens} Path={Game.Door.Opens}"  # and no end of the run

tables:
  # A skipped test proves nothing.
  tests_run: SELECT log_id, session, NULL::INTEGER AS line FROM engine_tests WHERE result IN ('passed', 'failed')
  exercised: FROM tests_run UNION ALL SELECT log_id, session, NULL FROM engine_plays
  gaps: FROM engine_gaps

  # A known text may be part of the site, or of the fault as it was printed, with # for each number.
  faults: |
    SELECT *, len(list_filter($known_sites, lambda k: k::VARCHAR <> '' AND (contains(site, k::VARCHAR) OR contains(concat_ws(' @ ',
      regexp_replace(regexp_replace(text, '(_UAID_[0-9A-F]+)?_\d+\b', '', 'g'), '\b(0x[0-9A-Fa-f]+|\d+(\.\d+)?)\b', '#', 'g'), place), k::VARCHAR)))) > 0 AS known
    FROM (FROM engine_crashes UNION ALL FROM engine_faults)
