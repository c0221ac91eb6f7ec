# Two players carrying furniture like a stretcher. The lines are proposed: tracecheck rules snippet stretcher.
# Each line holds one tick's before and after, so a throttled log is judged in the same way.
format: 1
pack: stretcher
title: {en: Two-player stretcher carry, ko: 2인 들것 운반}
switch: tracecheck.stretcher

params:
  max_lead: 45        # degrees
  yaw_within: 0.01    # degrees in one tick
  start_radius: 50    # uu
  max_intrusion: 12
  end_radius: 0.5
  edge: 0.01          # uu; the line rounds
  close_time: 0.12s
  speed_within: 1     # cm/s
  standing: 5         # cm/s
  max_brake: 0.25     # the walker's share of the two carriers' gaps
  min_stretch: 10     # uu of the two gaps together, before that share is judged
  max_tilt: 20        # degrees
  drag_tilt: 14
  tilt_within: 1
  drag_height: 1      # uu
  height_within: 0.5
  drag_settle: 1s
  rise_step: 3        # uu

signals:
  yaw:
    tag: StretcherYaw
    about:
      en: >-
        Call it on the server after each tick's rotation, in degrees. intent is the yaw that the furniture turns towards. walked_turn and
        towed_turn are how far walking and towed carriers turned the line between them; manual_turn is the turn key's part and look_turn the cameras'.
      ko: >-
        서버에서 매 틱 회전 뒤에 호출하며 단위는 도입니다. intent는 가구가 따라가는 목표 yaw, walked_turn과 towed_turn은 걷는 운반자와
        견인되는 운반자가 두 사람을 잇는 선을 돌린 양, manual_turn은 수동 회전량, look_turn은 카메라 회전량입니다.
    fields:
      yaw_before: yaw_before
      yaw_after: yaw_after
      intent_before: intent_before
      intent_after: intent_after
      walked_turn: walked_turn
      towed_turn: towed_turn
      manual_turn: manual_turn
      look_turn: look_turn
      blocked: {type: bool}
  tow:
    tag: StretcherTow
    about:
      en: >-
        Call it on the server for each carrier, after each tick's tow decision. gap is the distance from the anchor, and intrusion its part
        towards the furniture's centre. drift is how far the anchor has moved on the furniture since the grab, and tows_ended the tows since then.
      ko: >-
        서버에서 매 틱 견인 판정 뒤에 운반자마다 호출합니다. gap은 앵커까지의 거리, intrusion은 그중 가구 중심 방향 성분,
        drift는 그랩 이후 가구 기준으로 앵커가 옮겨진 거리, tows_ended는 그동안 끝난 견인의 횟수입니다.
    fields:
      gap: gap
      intrusion: intrusion
      was_towed: {type: bool}
      now_towed: {type: bool}
      tow_speed: tow_speed
      drift: drift
      tows_ended: tows_ended
  pull:
    tag: StretcherPull
    about:
      en: Call it on the server after the furniture has moved, with each carrier's own speed and gap. towing is whether either was towed in this tick.
      ko: 서버에서 가구가 이동한 뒤, 각 운반자의 자체 속도와 앵커까지의 거리로 호출합니다. towing은 이번 틱에 한 명이라도 견인됐는지입니다.
    fields: {speed_a: speed_a, speed_b: speed_b, gap_a: gap_a, gap_b: gap_b, towing: {type: bool}, blocked: {type: bool}}
  tilt:
    tag: StretcherTilt
    about:
      en: Call it while two carry, with the difference of their hand heights, the distance between them, and the furniture's tilt in degrees.
      ko: 둘이 운반하는 동안 손높이 차, 두 사람 사이의 거리, 가구의 기울기(도)로 호출합니다.
    fields: {hand_diff: hand_diff, span: span, tilt: tilt}
  drag:
    tag: StretcherDrag
    about:
      en: Call it while one player holds furniture for two. held is the seconds alone with it, and bottom_z the bottom of its world bounds.
      ko: 2인 가구를 혼자 드는 동안 호출합니다. held는 혼자 든 시간(초), bottom_z는 월드 바운즈의 하단입니다.
    fields: {held: held, tilt: tilt, bottom_z: bottom_z, floor_z: floor_z}
  release:
    tag: StretcherRelease
    about:
      en: Call it on release, just before physics starts, with the depth in the terrain before and after the rise.
      ko: 놓을 때 물리를 켜기 직전에, 상승 전후의 지형 겹침 깊이로 호출합니다.
    fields: {depth_before: depth_before, depth_after: depth_after, rise: rise, steps: steps}

rules:
  - id: yaw-follows
    title: {en: The yaw follows the carriers' walking, ko: 가구 yaw가 운반자의 걸음을 따른다}
    of: free_turns
    checks:
      - {where: abs(towed_turn) <= $yaw_within AND manual_turn = 0, measure: abs(unexplained), at_most: 2 * $yaw_within}
      - {measure: away, at_most: $yaw_within}
    unit: °
    hint:
      en: Something other than walking turns the furniture, such as the cameras. Take the yaw from the line between the carriers.
      ko: 카메라처럼 걸음이 아닌 것이 가구를 돌리고 있습니다. 두 운반자를 잇는 선에서 yaw를 구하세요.
    tested_when:
      where: >-
        abs(towed_turn) <= $yaw_within AND manual_turn = 0
        AND least(abs(walked_turn), abs(look_turn), abs(look_turn - walked_turn)) > 3 * $yaw_within
    to_test: {en: walk round a corner together while looking around, ko: 시야를 돌리면서 둘이 함께 코너를 도세요}
    examples:
      pass: "[StretcherYaw] Sofa_0 | yaw_before=179.8 yaw_after=-179.7 intent_before=179.8 intent_after=-179.7 walked_turn=0.5 towed_turn=0 manual_turn=0 look_turn=2 blocked=false"
      fail:
        - "[StretcherYaw] Sofa_0 | yaw_before=10 yaw_after=11 intent_before=10 intent_after=11 walked_turn=0 towed_turn=0 manual_turn=0 look_turn=1 blocked=false"
        - "[StretcherYaw] Sofa_0 | yaw_before=10 yaw_after=11 intent_before=10 intent_after=10 walked_turn=0 towed_turn=0 manual_turn=0 look_turn=1 blocked=false"
      untested: &still "[StretcherYaw] Sofa_0 | yaw_before=10 yaw_after=10 intent_before=10 intent_after=10 walked_turn=0 towed_turn=0 manual_turn=0 look_turn=0 blocked=false"

  - id: no-tow-feedback
    title: {en: Towed movement does not turn the furniture, ko: 견인된 이동은 가구를 돌리지 않는다}
    of: free_turns
    where: abs(towed_turn) > 3 * $yaw_within AND manual_turn = 0
    measure: abs(unexplained)
    at_most: 2 * $yaw_within
    unit: °
    hint:
      en: A turn tows a carrier, and the tow turns the furniture again. Add up only the part of the line's turn that walking carriers cause.
      ko: 회전이 견인을 부르고 견인이 다시 회전을 만듭니다. 선의 회전 중 직접 걷는 운반자의 몫만 누적하세요.
    to_test: {en: turn sharply so that your partner is towed sideways, ko: 파트너가 옆으로 끌려가도록 급하게 도세요}
    examples:
      pass: "[StretcherYaw] Sofa_0 | yaw_before=10 yaw_after=10 intent_before=10 intent_after=10 walked_turn=0 towed_turn=1 manual_turn=0 look_turn=0 blocked=false"
      fail: "[StretcherYaw] Sofa_0 | yaw_before=10 yaw_after=11 intent_before=10 intent_after=11 walked_turn=0 towed_turn=1 manual_turn=0 look_turn=0 blocked=false"
      untested: *still

  - id: manual-turn
    title: {en: A manual turn stays, ko: 수동 회전이 유지된다}
    of: free_turns
    where: abs(manual_turn) > 3 * $yaw_within
    measure: abs(unexplained)
    at_most: 2 * $yaw_within
    unit: °
    hint:
      en: The next tick undoes the turn. Move the intended yaw by the manual turn too.
      ko: 다음 틱이 수동 회전을 되돌립니다. 목표 yaw도 수동 회전량만큼 함께 옮기세요.
    to_test: {en: turn the furniture with the turn key while two carry it, ko: 둘이 든 상태에서 회전 키로 가구를 돌리세요}
    examples:
      pass: "[StretcherYaw] Sofa_0 | yaw_before=10 yaw_after=12 intent_before=10 intent_after=12 walked_turn=0 towed_turn=0 manual_turn=2 look_turn=0 blocked=false"
      fail: "[StretcherYaw] Sofa_0 | yaw_before=10 yaw_after=11 intent_before=10 intent_after=10 walked_turn=0 towed_turn=0 manual_turn=2 look_turn=0 blocked=false"
      untested: *still

  - id: yaw-lead
    title: {en: The intended yaw does not wind up, ko: 목표 yaw가 과하게 앞서지 않는다}
    of: turns
    measure: ahead
    at_most: $max_lead + $yaw_within
    unit: °
    hint:
      en: The furniture will keep turning after the carriers stop. Clamp the intended yaw to {$max_lead}° from the real one.
      ko: 운반자가 멈춘 뒤에도 가구가 계속 돕니다. 목표 yaw를 실제 yaw에서 {$max_lead}° 이내로 제한하세요.
    tested_when: {where: at_limit}
    to_test: {en: circle each other faster than the furniture can turn, ko: 가구가 따라오지 못할 만큼 빠르게 서로의 주위를 도세요}
    examples:
      pass: "[StretcherYaw] Sofa_0 | yaw_before=169 yaw_after=170 intent_before=-146 intent_after=-145 walked_turn=2 towed_turn=0 manual_turn=0 look_turn=0 blocked=false"
      fail: "[StretcherYaw] Sofa_0 | yaw_before=10 yaw_after=10 intent_before=54 intent_after=56 walked_turn=2 towed_turn=0 manual_turn=0 look_turn=0 blocked=false"
      untested: *still

  - id: blocked-reset
    title: {en: The intended yaw is reset while blocked, ko: 막힌 동안 목표 yaw를 재기준한다}
    of: turns
    where: blocked
    measure: ahead
    at_most: $yaw_within
    unit: °
    hint:
      en: The furniture will whip round when it comes free. While the turn is blocked, set the intended yaw to the real one.
      ko: 막힘이 풀리는 순간 가구가 홱 돕니다. 회전이 막힌 동안에는 목표 yaw를 실제 yaw로 맞추세요.
    tested_when: {where: blocked AND abs(walked_turn) > 3 * $yaw_within}
    to_test: {en: try to turn the furniture against a wall, ko: 가구가 벽에 걸린 상태에서 돌려 보세요}
    examples:
      pass: "[StretcherYaw] Sofa_0 | yaw_before=10 yaw_after=10 intent_before=10 intent_after=10 walked_turn=1 towed_turn=0 manual_turn=0 look_turn=0 blocked=true"
      fail: "[StretcherYaw] Sofa_0 | yaw_before=10 yaw_after=10 intent_before=10 intent_after=11 walked_turn=1 towed_turn=0 manual_turn=0 look_turn=0 blocked=true"
      untested: "[StretcherYaw] Sofa_0 | yaw_before=10 yaw_after=10 intent_before=10 intent_after=10 walked_turn=0 towed_turn=0 manual_turn=0 look_turn=0 blocked=true"

  - id: tow-start
    title: {en: A tow starts beyond the dead zone and not before, ko: 견인은 데드존을 벗어날 때만 시작된다}
    of: tow
    checks:
      - {where: NOT now_towed AND NOT was_towed, measure: gap, at_most: $start_radius + $edge}
      - {where: now_towed AND NOT was_towed AND intrusion < $max_intrusion - $edge, measure: gap, at_least: $start_radius - $edge}
    unit: uu
    hint:
      en: A carrier at rest should move freely within {$start_radius} uu of the anchor, and be towed beyond it.
      ko: 정착한 운반자는 앵커에서 {$start_radius} uu까지 자유롭게 움직이고, 벗어나면 견인돼야 합니다.
    tested_when: {where: now_towed AND NOT was_towed AND intrusion < $max_intrusion - $edge}
    to_test: &walk_off {en: "walk off while your partner stands still, then stop and wait", ko: 파트너가 서 있는 동안 혼자 걸어간 뒤 멈춰서 기다리세요}
    examples:
      pass: &started "[StretcherTow] Hero_1 | gap=52 intrusion=0 was_towed=false now_towed=true tow_speed=433 drift=0 tows_ended=0"
      fail:
        - "[StretcherTow] Hero_1 | gap=51 intrusion=0 was_towed=false now_towed=false tow_speed=0 drift=0 tows_ended=0"
        - "[StretcherTow] Hero_1 | gap=3 intrusion=0 was_towed=false now_towed=true tow_speed=25 drift=0 tows_ended=0"
      untested: &resting "[StretcherTow] Hero_1 | gap=20 intrusion=0 was_towed=false now_towed=false tow_speed=0 drift=0 tows_ended=0"

  - id: tow-overlap
    title: {en: Walking into the furniture starts a tow, ko: 가구에 파고들면 견인이 시작된다}
    of: tow
    where: NOT now_towed
    measure: intrusion
    at_most: $max_intrusion + $edge
    unit: uu
    hint:
      en: The body passes through the furniture inside the dead zone. Start a tow at {$max_intrusion} uu towards its centre.
      ko: 데드존 안에서 몸이 가구를 관통합니다. 가구 중심 방향으로 {$max_intrusion} uu 파고들면 견인을 시작하세요.
    tested_when: {where: now_towed AND NOT was_towed AND intrusion >= $max_intrusion AND intrusion < 2 * $max_intrusion AND gap < $start_radius}
    to_test: {en: push the furniture slowly into your standing partner, ko: 서 있는 파트너 쪽으로 가구를 천천히 미세요}
    examples:
      pass: "[StretcherTow] Hero_1 | gap=13 intrusion=13 was_towed=false now_towed=true tow_speed=108 drift=0 tows_ended=0"
      fail: "[StretcherTow] Hero_1 | gap=13 intrusion=13 was_towed=false now_towed=false tow_speed=0 drift=0 tows_ended=0"
      untested: *started

  - id: tow-end
    title: {en: A tow ends at the anchor, ko: 견인은 앵커에 닿아야 끝난다}
    of: tow
    where: was_towed AND NOT now_towed
    measure: gap
    at_most: $end_radius + $edge
    unit: uu
    hint:
      en: What is left of the gap is baked into the anchor. Keep the wide radius for starting only, and tow until within {$end_radius} uu.
      ko: 남은 오차가 앵커에 구워집니다. 넓은 반경은 진입에만 쓰고 {$end_radius} uu 이내까지 끌어오세요.
    to_test: *walk_off
    examples:
      pass: &ended "[StretcherTow] Hero_1 | gap=0.4 intrusion=0 was_towed=true now_towed=false tow_speed=0 drift=0.4 tows_ended=1"
      fail: &short "[StretcherTow] Hero_1 | gap=48 intrusion=0 was_towed=true now_towed=false tow_speed=0 drift=48 tows_ended=1"
      untested: *started

  - id: no-drift
    title: {en: The formation does not drift, ko: 대형이 밀리지 않는다}
    of: tow
    measure: drift
    at_most: tows_ended * $end_radius + $edge
    unit: uu
    hint:
      en: The anchor moves by more than {$end_radius} uu for each tow. Record it again only when a tow has closed the gap.
      ko: 견인 한 번에 앵커가 {$end_radius} uu보다 많이 밀립니다. 견인이 거리를 다 좁혔을 때만 앵커를 다시 기록하세요.
    tested_when: {where: tows_ended > 0}
    to_test: *walk_off
    examples:
      pass: *ended
      fail: *short
      untested: *resting

  - id: tow-speed
    title: {en: A tow closes the gap gently, ko: 견인이 거리를 서서히 좁힌다}
    of: tow
    where: now_towed
    measure: tow_speed
    at_most: gap / $close_time + $speed_within
    unit: cm/s
    hint:
      en: Closing the gap in one tick looks like a teleport. Divide it by {$close_time} s, not by DeltaTime.
      ko: 한 틱에 거리를 닫으면 순간이동처럼 보입니다. DeltaTime이 아니라 {$close_time}초로 나누세요.
    to_test: *walk_off
    examples:
      pass: *started
      fail: "[StretcherTow] Hero_1 | gap=52 intrusion=0 was_towed=false now_towed=true tow_speed=3120 drift=0 tows_ended=0"
      untested: *resting

  # Furniture that follows the walker leaves the whole gap to the one who stands.
  - id: no-brake
    title: {en: A standing partner does not brake the furniture, ko: 서 있는 파트너가 가구를 붙잡지 않는다}
    of: pull
    where: (speed_a > $standing) <> (speed_b > $standing) AND gap_a + gap_b >= $min_stretch AND NOT towing AND NOT blocked
    measure: if(speed_a > speed_b, gap_a, gap_b) / (gap_a + gap_b)
    at_most: $max_brake
    hint:
      en: The standing partner's old anchor holds the furniture back. Cap each carrier's weight at their own speed × DeltaTime.
      ko: 서 있는 파트너의 낡은 앵커가 가구를 뒤로 당깁니다. 각 운반자의 가중치를 자기 속도 × DeltaTime으로 제한하세요.
    to_test: *walk_off
    examples:
      pass: "[StretcherPull] Sofa_0 | speed_a=200 speed_b=0 gap_a=0 gap_b=40 towing=false blocked=false"
      fail: "[StretcherPull] Sofa_0 | speed_a=200 speed_b=0 gap_a=20 gap_b=20 towing=false blocked=false"
      untested: "[StretcherPull] Sofa_0 | speed_a=200 speed_b=200 gap_a=0 gap_b=40 towing=false blocked=false"

  - id: tilt-limit
    title: {en: The tilt stays within its limit, ko: 기울기가 한계를 넘지 않는다}
    of: tilt
    measure: abs(tilt)
    at_most: $max_tilt + $yaw_within
    unit: °
    hint:
      en: Clamp the tilt from the hand heights to ±{$max_tilt}°.
      ko: 손높이 차로 구한 기울기를 ±{$max_tilt}°로 제한하세요.
    tested_when: {where: "degrees(atan2(abs(hand_diff), span)) > $max_tilt + $tilt_within AND abs(tilt) >= $max_tilt - $tilt_within"}
    to_test: {en: one looks fully up and the other fully down for 2 s, ko: 한 명은 끝까지 위를 보고 다른 한 명은 끝까지 아래를 2초 동안 보세요}
    examples:
      pass: "[StretcherTilt] Sofa_0 | hand_diff=120 span=200 tilt=20"
      fail: "[StretcherTilt] Sofa_0 | hand_diff=-120 span=200 tilt=-31"
      untested: "[StretcherTilt] Sofa_0 | hand_diff=30 span=200 tilt=8.5"

  - id: drag-tilt
    title: {en: A solo drag tilts the furniture, ko: 혼자 끌면 가구가 기운다}
    of: drag
    where: held >= $drag_settle
    measure: abs(tilt)
    equals: $drag_tilt
    within: $tilt_within
    unit: °
    hint:
      en: With one carrier, tilt the far end down by {$drag_tilt}°, and ignore the camera's pitch.
      ko: 혼자 들 때는 반대쪽 끝을 {$drag_tilt}° 기울이고 카메라 피치는 무시하세요.
    to_test: &drag {en: drag furniture for two alone for 2 s, ko: 2인 가구를 혼자 2초 동안 끄세요}
    examples:
      pass: &dragged "[StretcherDrag] Sofa_0 | held=2 tilt=-14 bottom_z=101 floor_z=100"
      fail: "[StretcherDrag] Sofa_0 | held=2 tilt=0 bottom_z=101 floor_z=100"
      untested: &lifting "[StretcherDrag] Sofa_0 | held=0.1 tilt=6 bottom_z=101 floor_z=100"

  - id: drag-height
    title: {en: Dragged furniture rests on the floor, ko: 끌리는 가구가 바닥에 닿아 있다}
    of: drag
    where: held >= $drag_settle
    measure: bottom_z - floor_z
    equals: $drag_height
    within: $height_within
    unit: uu
    hint:
      en: The world bounds already include the tilt. Set the centre to the floor + BoxExtent.Z + {$drag_height}, and add nothing for the tilt.
      ko: 월드 바운즈에는 기울기가 이미 들어 있습니다. 중심을 바닥 + BoxExtent.Z + {$drag_height}로 두고 기울기 성분을 또 더하지 마세요.
    to_test: *drag
    examples:
      pass: *dragged
      fail: "[StretcherDrag] Sofa_0 | held=2 tilt=14 bottom_z=125 floor_z=100"
      untested: *lifting

  - id: release
    title: {en: A release ends outside the terrain, ko: 놓은 가구가 지형에 박히지 않는다}
    of: release
    checks:
      - {measure: depth_after, at_most: 0}
      - {measure: rise, equals: steps * $rise_step, within: $edge}
    unit: uu
    hint:
      en: A tilt is not swept, so a corner can be in the ground. Before physics starts, rise {$rise_step} uu at a time until nothing overlaps.
      ko: 기울기는 스윕되지 않아 모서리가 바닥에 박힐 수 있습니다. 물리를 켜기 전에 겹침이 풀릴 때까지 {$rise_step} uu씩 올리세요.
    tested_when: {where: depth_before > 0}
    to_test: {en: let go of tilted furniture with its low corner in a bump, ko: 기운 가구의 낮은 모서리가 둔덕에 걸린 상태에서 놓으세요}
    examples:
      pass: "[StretcherRelease] Sofa_0 | depth_before=7 depth_after=0 rise=9 steps=3"
      fail:
        - "[StretcherRelease] Sofa_0 | depth_before=7 depth_after=7 rise=0 steps=0"
        - "[StretcherRelease] Sofa_0 | depth_before=7 depth_after=0 rise=30 steps=1"
      untested: "[StretcherRelease] Sofa_0 | depth_before=0 depth_after=0 rise=0 steps=0"

tables:
  # In degrees, each from the short way round:
  #   ahead        the intended yaw's lead
  #   unexplained  its change that walking and the turn key do not account for
  #   away         how far the real yaw moved from the intended one by itself
  # at_limit allows for a clamp before or after the furniture turns.
  turns: |
    SELECT *, abs(turn_between(yaw_after, intent_after)) AS ahead,
      turn_between(intent_before + walked_turn + manual_turn, intent_after) AS unexplained,
      ahead - abs(turn_between(yaw_before + manual_turn, intent_after)) AS away,
      greatest(ahead, ahead - away) BETWEEN $max_lead - $yaw_within AND 180 AS at_limit
    FROM yaw
  # The clamp and the reset move the intended yaw too, and have rules of their own.
  free_turns: {of: turns, where: NOT blocked AND NOT at_limit}

plot:
  of: turns
  curves: {lead: ahead}
  unit: °
