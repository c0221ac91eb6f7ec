# One carrier's speed, packets, wall sweep and tow. The lines are proposed: tracecheck rules snippet carry.
format: 1
pack: carry
title: {en: Carrying over a network, ko: 네트워크 운반}
switch: tracecheck.carry

params:
  speed_within: 0.5   # cm/s
  fall_within: 1      # cm/s

signals:
  speed:
    tag: CarrySpeed
    about:
      en: Call it in the carrier's Tick, on both sides. max_speed is MaxWalkSpeed; carry_speed is what the grab system wants it to be.
      ko: 양쪽 모두 운반자의 Tick에서 호출합니다. max_speed는 MaxWalkSpeed, carry_speed는 그랩 시스템이 정한 운반 속도입니다.
    fields: {carrying: {type: bool}, max_speed: max_speed, carry_speed: carry_speed}
  packet:
    tag: CarryPacket
    about:
      en: Call it on the client for each transform packet, with its sequence and the local one from before the packet.
      ko: 클라이언트에서 트랜스폼 패킷마다, 패킷의 시퀀스와 패킷을 받기 전의 로컬 시퀀스로 호출합니다.
    fields: {sent: seq, held: local_seq, applied: {type: bool}}
  sweep:
    tag: CarrySweep
    about:
      en: Call it after the wall sweep when something is ahead. obstacle_height is its top above the feet, from a trace straight down.
      ko: 앞에 장애물이 있을 때 벽 스윕 뒤에 호출합니다. obstacle_height는 아래 방향 트레이스로 잰, 발에서 장애물 윗면까지의 높이입니다.
    fields: {obstacle_height: obstacle_height, step_height: step_height, blocked: {type: bool}}
  tow:
    tag: CarryTow
    about:
      en: Call it where the tow velocity is written, with Velocity.Z from just before and just after.
      ko: 견인 속도를 쓰는 곳에서, 쓰기 직전과 직후의 Velocity.Z로 호출합니다.
    fields: {falling: {type: bool}, vz_before: vz_before, vz_after: vz_after}

rules:
  - id: speed
    title: {en: The walk speed stays the carry speed, ko: 운반 중에는 운반 속도가 유지된다}
    of: speed
    where: carrying
    measure: max_speed
    equals: carry_speed
    within: $speed_within
    unit: cm/s
    hint:
      en: Something else set MaxWalkSpeed. A run RPC sent just before the grab can arrive after it, so ignore it on the server too while carrying.
      ko: 다른 코드가 MaxWalkSpeed를 덮어썼습니다. 그랩 직전에 보낸 달리기 RPC가 그랩 뒤에 도착할 수 있으니, 운반 중에는 서버에서도 무시하세요.
    tested_when: {side: server, where: carrying}
    to_test:
      en: as a lagged client, run up to furniture and let go of the run key as you grab, several times
      ko: 지연을 건 클라이언트로 가구까지 달려가, 잡는 순간 달리기 키를 떼기를 여러 번 하세요
    examples:
      pass: |
        [CarrySpeed][Server] BP_Hero_C_1 | carrying=false max_speed=500 carry_speed=180
        [CarrySpeed][Server] BP_Hero_C_1 | carrying=true max_speed=180 carry_speed=180
      fail: "[CarrySpeed][Server] BP_Hero_C_1 | carrying=true max_speed=250 carry_speed=180"
      untested: "[CarrySpeed][Client 1] BP_Hero_C_0 | carrying=true max_speed=180 carry_speed=180"

  # (sent - held + 256) % 256 is the 8-bit difference; from 128 up it is negative.
  - id: sequence
    title: {en: Only older packets are dropped, ko: 낡은 패킷만 버린다}
    of: packet
    always: applied = ((sent - held + 256) % 256 < 128)
    hint:
      en: Compare sequences by the sign of (int8)(Seq - Local), and drop only the negative. != drops the newest packets, and < is wrong across 255 to 0.
      ko: 시퀀스는 (int8)(Seq - Local)의 부호로 비교하고 음수일 때만 버리세요. !=는 최신 패킷까지 버리고, <는 255에서 0으로 넘어갈 때 틀립니다.
    tested_when: {where: (sent - held + 256) % 256 BETWEEN 1 AND 127}
    to_test:
      en: with lag on, turn the furniture by hand while a client watches; 256 turns also test the wrap
      ko: 지연을 걸고 클라이언트가 보는 앞에서 가구를 수동 회전하세요. 256번 돌리면 순환도 검사됩니다
    examples:
      pass: |
        [CarryPacket][Client 1] BP_Sofa_C_0 | seq=0 local_seq=255 applied=true
        [CarryPacket][Client 1] BP_Sofa_C_0 | seq=255 local_seq=0 applied=false
      fail:
        - "[CarryPacket][Client 1] BP_Sofa_C_0 | seq=8 local_seq=7 applied=false"
        - "[CarryPacket][Client 1] BP_Sofa_C_0 | seq=255 local_seq=0 applied=true"
      untested: "[CarryPacket][Client 1] BP_Sofa_C_0 | seq=7 local_seq=7 applied=true"

  - id: step
    title: {en: A low step is never a wall, ko: 낮은 턱을 벽으로 보지 않는다}
    of: sweep
    never: blocked AND obstacle_height <= step_height
    hint:
      en: The wall sweep starts at the feet. Raise the capsule's bottom by MaxStepHeight, and leave steps to the movement component.
      ko: 벽 스윕이 발바닥 높이에서 시작합니다. 캡슐 밑단을 MaxStepHeight만큼 올리고 턱은 무브먼트 컴포넌트에 맡기세요.
    tested_when: {where: obstacle_height > 0 AND obstacle_height <= step_height}
    to_test: {en: carry furniture over a sill or a low step, ko: 가구를 들고 문턱이나 낮은 단차를 넘으세요}
    examples:
      pass: |
        [CarrySweep][Server] BP_Hero_C_1 | obstacle_height=45 step_height=45 blocked=false
        [CarrySweep][Server] BP_Hero_C_1 | obstacle_height=46 step_height=45 blocked=true
      fail: "[CarrySweep][Server] BP_Hero_C_1 | obstacle_height=45 step_height=45 blocked=true"
      untested: "[CarrySweep][Server] BP_Hero_C_1 | obstacle_height=200 step_height=45 blocked=true"

  - id: fall-speed
    title: {en: A towed pawn keeps its falling speed, ko: 견인 중에도 낙하 속도가 유지된다}
    of: tow
    where: falling
    measure: vz_after
    equals: vz_before
    within: $fall_within
    unit: cm/s
    hint:
      en: The tow overwrites Velocity.Z, so the pawn falls in slow motion. Write only X and Y.
      ko: 견인이 Velocity.Z를 덮어써서 폰이 느리게 떨어집니다. X와 Y만 쓰세요.
    tested_when: {where: falling AND abs(vz_before) > $fall_within}
    to_test: {en: have the partner tow you off a ledge, ko: 파트너에게 끌려 턱 아래로 떨어져 보세요}
    examples:
      pass: "[CarryTow][Server] BP_Hero_C_1 | falling=true vz_before=-320 vz_after=-320"
      fail: "[CarryTow][Server] BP_Hero_C_1 | falling=true vz_before=-16.3 vz_after=0"
      untested: "[CarryTow][Server] BP_Hero_C_1 | falling=true vz_before=0 vz_after=0"
