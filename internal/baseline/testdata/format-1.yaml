# Errors and warnings that this project already has. `tracecheck check --baseline` fails on any other error.
# `tracecheck baseline` adds to this file, and keeps each reason. In a line, # stands for a number or an id.
format: 1
errors:
  - kind: 'LogAutomationController: Expected ''Depth'' to be #, but it was #.'
    reason: ""
  - kind: 'LogAutomationController: Test Completed. Result={Fail} Name={Case} Path={Yard.Case}'
    reason: ""
  - kind: 'LogGame: Bad signature: #'
    reason: ""
  - kind: 'LogGame: Cannot reach https://#/v1/save'
    reason: ""
  - kind: 'LogGame: CreateTexture failed with error #'
    reason: ""
  - kind: 'LogGame: Helper ended with exit code #'
    reason: ""
  - kind: 'LogGame: Join failed, SessionKey=q8Zr41LmX0pT'
    reason: ""
  - kind: 'LogGame: Login failed, token=#'
    reason: ""
  - kind: 'LogGame: No profile for <name> in …/Slot.sav'
    reason: ""
  - kind: 'LogGame: PlayerName=<name> Doe was refused'
    reason: ""
  - kind: 'LogGame: Request failed with status #'
    reason: ""
  - kind: 'LogGame: Upload failed (ErrorCode=5)'
    reason: ""
  - kind: 'LogGame: 로그인 실패, 오류 코드: #'
    reason: ""
  - kind: 'LogOutputDevice: Ensure condition failed: Rope != nullptr [File:…/Winch.cpp] [Line: #]'
    reason: ""
  - kind: 'LogOutputDevice: SM_Drum_2 has no rope (ErrorCode=2)'
    reason: ""
  - kind: 'LogRep: ReceivedRPC: RPC_GetLastFailedReason: ServerAim_Validate'
    reason: ""
  - kind: 'LogStreaming: Couldn''t find file for package /Game/Props/Rock_1'
    reason: ""
  - kind: 'PIE: Blueprint Runtime Error: "Accessed None trying to read property Rope". Blueprint: BP_Winch Function: Execute Ubergraph BP Winch Graph: EventGraph Node: Set Length'
    reason: ""
  - kind: 'PIE: Blueprint Runtime Error: "Attempted to access BP_Coin_C via property Target, but BP_Coin_C is pending kill". Blueprint: BP_Hero Function: On Rep Coins Graph: OnRep_Coins Node: Set Hidden'
    reason: ""
warnings:
  - kind: 'LogGame: # is slow, # was told'
    reason: ""
  - kind: 'LogNet: Closing connection. Can''t send function ''ServerAim'' on ''BP_Hero_C'': Reliable buffer overflow.'
    reason: ""
  - kind: 'LogNet: UNetDriver::ProcessRemoteFunction: No owning connection for actor BP_Gun_C. Function ServerFire will not be processed.'
    reason: ""
  - kind: 'LogScript: Accessed None trying to read property Rope @ BP_Winch_C:ExecuteUbergraph_BP_Winch'
    reason: ""
  - kind: 'LogScript: Script Msg: Attempted to access index # from array ''Doors'' of length # in ''/Game/BP_Hall_2.BP_Hall_2_C''! @ BP_Hall_C'
    reason: ""
sites:
  - rule: engine/no-dead-reference
    site: 'Blueprint Runtime Error: "Attempted to access BP_Coin_C via property Target, but BP_Coin_C is pending kill". Blueprint: BP_Hero Function: On Rep Coins Graph: OnRep_Coins Node: Set Hidden'
    reason: ""
  - rule: engine/no-dropped-rpc
    site: 'BP_Gun_C @ ServerFire'
    reason: ""
  - rule: engine/no-ensure
    site: 'Rope != nullptr [File:…/Winch.cpp] [Line: #] SM_Drum has no rope (ErrorCode=#)'
    reason: ""
  - rule: engine/no-null-access
    site: 'Accessed None trying to read property Rope @ BP_Winch_C:ExecuteUbergraph_BP_Winch'
    reason: ""
  - rule: engine/no-rejected-rpc
    site: 'ServerAim_Validate'
    reason: ""
  - rule: engine/no-reliable-overflow
    site: 'BP_Hero_C @ ServerAim'
    reason: ""
  - rule: engine/no-script-error
    site: 'Attempted to access index # from array ''Doors'' of length # in ''/Game/BP_Hall.BP_Hall_2_C''! @ BP_Hall_C'
    reason: ""
  - rule: engine/no-stuck-pawn
    site: 'BP_Hero_C'
    reason: ""
  - rule: engine/tests-pass
    site: 'Yard.Case_1'
    reason: ""
