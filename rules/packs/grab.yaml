# The scan that picks furniture to grab. The lines are proposed: tracecheck rules snippet grab.
format: 1
pack: grab
title: {en: Picking furniture to grab, ko: 잡기 스캔}
switch: tracecheck.grab

params:
  point_blank: 60   # uu within which the angle is not checked
  min_slope: 10     # degrees of ground that test the sight ray
  aim_within: 1     # uu that the ray may aim below the centre

signals:
  candidate:
    tag: GrabCandidate
    about:
      en: >-
        Call it for each candidate of the scan, the refused ones too. target and floor are actor names. distance is to the hit point;
        hit_dot and pivot_dot are the forward vector's dot with the directions to the hit point and to the pivot.
      ko: >-
        탈락한 것을 포함해 스캔 후보마다 호출합니다. target과 floor는 액터 이름, distance는 맞은 지점까지의 거리,
        hit_dot과 pivot_dot은 전방 벡터와 맞은 지점 방향, 피벗 방향의 내적입니다.
    fields:
      target: {type: text}
      ground: {label: floor, type: text}
      distance: distance
      hit_dot: hit_dot
      pivot_dot: pivot_dot
      start_overlap: {type: bool}
      result: {label: result, choices: [accepted, behind, hidden, underfoot, other]}
  sight:
    tag: GrabSight
    about:
      en: >-
        Call it after each line-of-sight trace. aim_z is the height of the ray's end, center_z that of the target's bounds, slope the
        ground's under the target in degrees, pawns_between the pawns on the ray, and blocker what stopped it.
      ko: >-
        가시선 트레이스마다 호출합니다. aim_z는 레이 끝의 높이, center_z는 대상 바운즈 중심의 높이, slope는 대상 아래 지면의 경사(도),
        pawns_between은 레이 위에 있는 폰의 수, blocker는 레이를 막은 것입니다.
    fields:
      target: {type: text}
      aim_z: aim_z
      center_z: center_z
      slope: slope
      pawns_between: pawns_between
      blocker: {label: blocker, choices: [none, pawn, ground, wall]}
  gate:
    tag: GrabGate
    about:
      en: Call it on the server for each grab request. floor is the name of the actor in CurrentFloor.
      ko: 서버에서 그랩 요청마다 호출합니다. floor는 CurrentFloor의 액터 이름입니다.
    fields: {target: {type: text}, ground: {label: floor, type: text}, granted: {type: bool}}

rules:
  - id: in-front
    title: {en: What is hit in front is not refused as behind, ko: 앞에서 맞은 가구를 등 뒤로 보지 않는다}
    of: candidate
    never: result = 'behind' AND hit_dot > 0
    hint:
      en: The angle is taken to the pivot, which falls behind you beside long furniture. Take it to Hit.ImpactPoint.
      ko: 각도를 피벗 기준으로 재고 있어 긴 가구 옆에서는 등 뒤가 됩니다. Hit.ImpactPoint 기준으로 재세요.
    tested_when: {where: hit_dot > 0 AND pivot_dot < 0 AND distance >= $point_blank AND NOT start_overlap AND result <> 'underfoot'}
    to_test:
      en: face the far end of a long bench, with its pivot behind you and the hit point over {$point_blank} uu away
      ko: 긴 벤치의 피벗을 등 뒤에 두고, {$point_blank} uu보다 먼 반대쪽 끝을 바라보세요
    examples:
      pass: "[GrabCandidate] BP_Hero_C_0 | target=Bench_1 floor=Floor_0 distance=90 hit_dot=0.9 pivot_dot=-0.3 start_overlap=false result=accepted"
      fail: "[GrabCandidate] BP_Hero_C_0 | target=Bench_1 floor=Floor_0 distance=90 hit_dot=0.9 pivot_dot=-0.3 start_overlap=false result=behind"
      untested: &plain "[GrabCandidate] BP_Hero_C_0 | target=Bench_1 floor=Floor_0 distance=50 hit_dot=0.9 pivot_dot=0.9 start_overlap=false result=accepted"

  - id: point-blank
    title: {en: The angle is not checked at point-blank, ko: 지근거리에서는 각도를 검사하지 않는다}
    of: candidate
    never: result = 'behind' AND (start_overlap OR distance < $point_blank)
    hint:
      en: An overlapped sweep can give a hit point behind you. Skip the angle check on bStartPenetrating, and within {$point_blank} uu.
      ko: 겹쳐 시작한 스윕은 맞은 지점이 등 뒤로 나올 수 있습니다. bStartPenetrating이거나 {$point_blank} uu 이내면 각도 검사를 건너뛰세요.
    tested_when: {where: hit_dot < 0 AND (start_overlap OR distance < $point_blank) AND result <> 'underfoot'}
    to_test: {en: brush past furniture until it is just behind your shoulder, ko: 가구가 어깨 바로 뒤에 올 때까지 스치듯 지나가세요}
    examples:
      pass: |
        [GrabCandidate] BP_Hero_C_0 | target=Chair_1 floor=Floor_0 distance=30 hit_dot=-0.5 pivot_dot=-0.6 start_overlap=true result=accepted
        [GrabCandidate] BP_Hero_C_0 | target=Chair_1 floor=Floor_0 distance=60 hit_dot=-0.5 pivot_dot=-0.6 start_overlap=false result=behind
      fail:
        - "[GrabCandidate] BP_Hero_C_0 | target=Chair_1 floor=Floor_0 distance=59 hit_dot=-0.5 pivot_dot=-0.6 start_overlap=false result=behind"
        - "[GrabCandidate] BP_Hero_C_0 | target=Chair_1 floor=Floor_0 distance=80 hit_dot=-0.5 pivot_dot=-0.6 start_overlap=true result=behind"
      untested: *plain

  - id: underfoot
    title: {en: The scan leaves out the furniture underfoot, ko: 스캔이 밟고 있는 가구를 제외한다}
    of: candidate
    where: target = ground
    never: result = 'accepted'
    hint:
      en: A player can lift what they stand on, and fly. Leave the actor in CurrentFloor out of the candidates.
      ko: 밟은 가구를 들고 날 수 있습니다. CurrentFloor의 액터를 후보에서 빼세요.
    to_test: {en: stand on furniture and try to grab it, ko: 가구 위에 올라서서 그 가구를 잡아 보세요}
    examples:
      pass: "[GrabCandidate] BP_Hero_C_0 | target=Crate_1 floor=Crate_1 distance=20 hit_dot=0 pivot_dot=0 start_overlap=true result=underfoot"
      fail: "[GrabCandidate] BP_Hero_C_0 | target=Crate_1 floor=Crate_1 distance=20 hit_dot=0 pivot_dot=0 start_overlap=true result=accepted"
      untested: *plain

  # Not required: a correct client seldom sends such a request.
  - id: underfoot-server
    title: {en: The server refuses the furniture underfoot, ko: 서버가 밟고 있는 가구의 그랩을 거부한다}
    required: false
    of: gate
    where: target = ground
    never: granted
    hint:
      en: The server trusts the client's floor check. Compare the target with CurrentFloor in the grab RPC too.
      ko: 서버가 클라이언트의 발밑 검사를 그대로 믿습니다. 그랩 RPC에서도 대상을 CurrentFloor와 비교하세요.
    to_test:
      en: as a lagged client, press grab just as you step onto furniture; or turn the client's check off
      ko: 지연을 건 클라이언트로 가구에 올라서는 순간 잡기를 누르거나, 클라이언트 검사를 끄고 해 보세요
    examples:
      pass: "[GrabGate][Server] BP_Hero_C_1 | target=Crate_1 floor=Crate_1 granted=false"
      fail: "[GrabGate][Server] BP_Hero_C_1 | target=Crate_1 floor=Crate_1 granted=true"
      untested: "[GrabGate][Server] BP_Hero_C_1 | target=Crate_1 floor=Crate_2 granted=true"

  - id: sight-partner
    title: {en: A partner does not block the line of sight, ko: 파트너가 가시선을 막지 않는다}
    of: sight
    never: blocker = 'pawn'
    hint:
      en: The sight trace hits pawns. Ignore them in its query.
      ko: 가시선 트레이스가 폰에 맞습니다. 쿼리에서 폰을 제외하세요.
    tested_when: {where: pawns_between > 0 AND blocker = 'none'}
    to_test: {en: aim at furniture with your partner standing in the way, ko: 파트너가 사이에 선 상태에서 가구를 겨냥하세요}
    examples:
      pass: "[GrabSight] BP_Hero_C_0 | target=Table_1 aim_z=40 center_z=40 slope=0 pawns_between=1 blocker=none"
      fail: "[GrabSight] BP_Hero_C_0 | target=Table_1 aim_z=40 center_z=40 slope=0 pawns_between=1 blocker=pawn"
      untested: &clear "[GrabSight] BP_Hero_C_0 | target=Table_1 aim_z=40 center_z=40 slope=0 pawns_between=0 blocker=none"

  # Ground that hides even the centre is a real obstacle.
  - id: sight-slope
    title: {en: A slope does not block the line of sight, ko: 경사면이 가시선을 막지 않는다}
    of: sight
    never: blocker = 'ground' AND center_z - aim_z > $aim_within
    hint:
      en: The ray goes to the pivot, which a slope buries. Aim at the centre of the bounds.
      ko: 레이가 경사면에 묻힌 피벗을 향합니다. 바운즈 중심을 겨냥하세요.
    tested_when: {where: abs(slope) >= $min_slope AND blocker = 'none'}
    to_test: {en: "aim at furniture on a slope of {$min_slope}° or more", ko: "{$min_slope}° 이상의 경사면에 놓인 가구를 겨냥하세요"}
    examples:
      pass: |
        [GrabSight] BP_Hero_C_0 | target=Table_1 aim_z=70 center_z=70 slope=15 pawns_between=0 blocker=none
        [GrabSight] BP_Hero_C_0 | target=Table_2 aim_z=70 center_z=70 slope=40 pawns_between=0 blocker=ground
      fail: "[GrabSight] BP_Hero_C_0 | target=Table_1 aim_z=30 center_z=70 slope=15 pawns_between=0 blocker=ground"
      untested: *clear
