# Server-side hit validation with rewind. [HitClaim] is proposed: tracecheck rules snippet hits.
# Honest play cannot show that a check exists, so each rule passes only after a claim that breaks its limit and no other.
format: 1
pack: hits
title: {en: Hit validation, ko: 히트 검증}
switch: tracecheck.hits

params:
  min_view_dot: 0.7
  box_leeway: 1.1
  rate_leeway: 0.9
  edge: 0.001   # a claim this near a limit, as a share of it, may go either way: the line rounds

signals:
  claim:
    tag: HitClaim
    about:
      en: >-
        Call it on the server for each claimed hit, the refused ones too, and measure everything whatever is checked. age is the server's
        time less the claim's. off is the hit point less the centre of the box at the claim's time, and half is that box's extent with
        no leeway. moved is how far the target has gone since then. since_last is the time since the shot that the fire rate counts from.
      ko: >-
        거부한 것을 포함해 서버에서 히트 요청마다 호출하고, 검사 여부와 상관없이 모든 값을 잽니다. age는 서버 시간에서 요청의 시간을 뺀 값,
        off는 맞은 지점에서 요청 시점의 박스 중심을 뺀 값, half는 허용 오차를 넣지 않은 그 박스의 extent,
        moved는 그 뒤 대상이 이동한 거리,
        since_last는 발사 속도의 기준이 되는 직전 발사 이후의 시간입니다.
    fields:
      age: age
      max_rewind: max_rewind
      view_dot: view_dot
      off_x: off_x
      off_y: off_y
      off_z: off_z
      half_x: half_x
      half_y: half_y
      half_z: half_z
      moved: moved
      pellets: pellets
      max_pellets: max_pellets
      since_last: since_last
      fire_interval: fire_interval
      accepted: {type: bool}
  bad_angle:
    template: Invalid shot angle
    about:
      en: Call it where a hit is refused for its angle, unless the game already prints this.
      ko: 게임이 이미 이 줄을 출력하지 않는다면, 각도 때문에 히트를 거부하는 곳에서 호출합니다.
  kicked:
    stock: true
    template: "RPC_GetLastFailedReason: {rpc:text}"

rules:
  - id: rewind-window
    title: {en: Accepted hits are inside the rewind window, ko: 인정된 히트가 리와인드 허용 시간 안에 있다}
    of: claims
    where: accepted
    measure: age
    at_least: -$edge * max_rewind
    at_most: (1 + $edge) * max_rewind
    unit: s
    hint:
      en: Ignore a claim from the future, or one older than the longest rewind. Do it in _Implementation, not _Validate.
      ko: 미래의 요청이나 최대 리와인드보다 오래된 요청은 무시하세요. _Validate가 아니라 _Implementation에서 합니다.
    tested_when: {where: broken = 1 AND window_room < -$edge}
    to_test: &old {en: send an otherwise valid hit with a time stamp that is too old, ko: 타임스탬프만 너무 오래된 히트를 보내세요}
    examples:
      pass: "[HitClaim] Gun_1 | age=0.5 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=false"
      fail:
        - "[HitClaim] Gun_1 | age=0.5 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=true"
        - "[HitClaim] Gun_1 | age=-0.1 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=true"
      untested: &honest "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=true"

  - id: view-angle
    title: {en: Accepted hits are in view, ko: 인정된 히트가 시야각 안에 있다}
    of: claims
    where: accepted
    measure: view_dot
    at_least: (1 - $edge) * $min_view_dot
    hint:
      en: Ignore a hit whose direction has a dot under {$min_view_dot} with the shooter's view.
      ko: 사수의 시선과의 내적이 {$min_view_dot}보다 작은 히트는 무시하세요.
    tested_when: {where: broken = 1 AND view_room < -$edge}
    to_test: {en: send an otherwise valid hit while looking away from the target, ko: 시선만 대상에서 벗어난 히트를 보내세요}
    examples:
      pass: "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.69 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=false"
      fail: "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.69 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=true"
      untested: "[HitClaim] Gun_1 | age=2 max_rewind=0.4 view_dot=0.2 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=false"

  - id: hitbox
    title: {en: Accepted hits lie in the rewound box, ko: 인정된 히트가 되감은 히트박스 안에 있다}
    of: claims
    where: accepted
    measure: greatest(abs(off_x) / half_x, abs(off_y) / half_y, abs(off_z) / half_z)
    at_most: (1 + $edge) * $box_leeway
    unit: ×
    hint:
      en: Test the hit point against the target's box at the claim's time, grown by {$box_leeway} and no more.
      ko: 맞은 지점을 요청 시점의 히트박스에 {$box_leeway}배까지만 여유를 두고 검사하세요.
    tested_when: {where: broken = 1 AND box_room < -$edge}
    to_test: {en: send an otherwise valid hit at a point beside the target, ko: 맞은 지점만 대상 옆으로 벗어난 히트를 보내세요}
    examples:
      pass: "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=-34 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=false"
      fail: "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=-34 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=true"
      untested: *honest

  - id: pellet-cap
    title: {en: Accepted shots keep to the pellet cap, ko: 인정된 발사가 최대 펠릿 수를 지킨다}
    of: claims
    where: accepted
    measure: pellets
    at_most: max_pellets
    hint:
      en: Ignore a shot that claims more hits than the weapon has pellets.
      ko: 무기의 펠릿 수보다 많은 히트를 담은 요청은 무시하세요.
    tested_when: {where: broken = 1 AND pellets > max_pellets}
    to_test: {en: send an otherwise valid shot with too many pellets, ko: 펠릿 수만 너무 많은 발사를 보내세요}
    examples:
      pass: "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=9 max_pellets=8 since_last=1 fire_interval=0.2 accepted=false"
      fail: "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=9 max_pellets=8 since_last=1 fire_interval=0.2 accepted=true"
      untested: *honest

  - id: fire-rate
    title: {en: Accepted shots keep to the fire rate, ko: 인정된 발사가 발사 속도를 지킨다}
    of: claims
    where: accepted
    measure: since_last
    at_least: (1 - $edge) * $rate_leeway * fire_interval
    unit: s
    hint:
      en: Ignore a shot that comes sooner than {$rate_leeway} × the fire interval after the last.
      ko: 직전 발사 뒤 발사 간격의 {$rate_leeway}배가 지나기 전에 온 요청은 무시하세요.
    tested_when: {where: broken = 1 AND rate_room < -$edge}
    to_test: {en: send two valid hits faster than the weapon can fire, ko: 정상 히트 두 개를 무기의 발사 속도보다 빠르게 보내세요}
    examples:
      pass: "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=0.17 fire_interval=0.2 accepted=false"
      fail: "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=0.17 fire_interval=0.2 accepted=true"
      untested: *honest

  - id: fair-hit
    title: {en: No valid hit is refused, ko: 정상 히트를 거부하지 않는다}
    of: claims
    where: broken = 0 AND NOT needs_leeway
    always: accepted
    hint:
      en: The claim meets every limit. The server may test it against where the target is now; rewind the box to the claim's time.
      ko: 모든 한계를 만족하는 요청입니다. 서버가 대상의 현재 위치로 검사하는 것 같습니다. 박스를 요청 시점으로 되감으세요.
    tested_when: {where: "broken = 0 AND NOT needs_leeway AND moved > least(half_x, half_y)"}
    to_test: {en: "as a lagged client, hit a fast-moving target many times", ko: 지연을 건 클라이언트로 빠르게 움직이는 대상을 여러 번 맞히세요}
    examples:
      pass: *honest
      fail: "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=false"
      untested:
        - &refused "[HitClaim] Gun_1 | age=0.5 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=false"
        - "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=0 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=true"

  - id: leeway
    title: {en: No hit within the leeway is refused, ko: 허용 오차 안의 히트를 거부하지 않는다}
    of: claims
    where: broken = 0 AND needs_leeway
    always: accepted
    hint:
      en: Jitter puts honest hits just outside the limits. Grow the box by {$box_leeway}, and allow {$rate_leeway} × the fire interval. If fair-hit fails too, fix that first.
      ko: 지터 때문에 정상 히트도 한계를 조금 벗어납니다. 박스를 {$box_leeway}배로 키우고 발사 간격의 {$rate_leeway}배까지 허용하세요. fair-hit도 실패했다면 그것부터 고치세요.
    to_test:
      en: type NetEmulation.PktLagVariance 30, and hold the trigger on the edge of a moving target
      ko: NetEmulation.PktLagVariance 30을 입력하고 움직이는 대상의 가장자리에 연사하세요
    examples:
      pass: "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=32 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=true"
      fail:
        - "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=32 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=1 fire_interval=0.2 accepted=false"
        - "[HitClaim] Gun_1 | age=0.1 max_rewind=0.4 view_dot=0.99 off_x=0 off_y=0 off_z=0 half_x=30 half_y=30 half_z=90 moved=40 pellets=1 max_pellets=8 since_last=0.19 fire_interval=0.2 accepted=false"
      untested: *honest

  - id: no-disconnect
    title: {en: No client is disconnected by _Validate, ko: _Validate가 클라이언트 연결을 끊지 않는다}
    of: kicked
    never: true
    site: rpc
    hint:
      en: A false from _Validate closes the connection, and lag alone can make a request doubtful. Return true, and ignore it in _Implementation.
      ko: _Validate가 false를 반환하면 연결이 끊기는데, 지연만으로도 요청이 의심스러워질 수 있습니다. true를 반환하고 _Implementation에서 무시하세요.
    tested_when: {of: claims, where: window_room < -$edge}
    to_test: *old
    examples:
      pass: *refused
      fail: "LogRep: Error: ReceivedRPC: RPC_GetLastFailedReason: ServerValidateHit_Validate"
      untested: *honest

  - id: invalid-angles
    title: {en: No shot is refused for its angle, ko: 각도 때문에 거부된 발사가 없다}
    severity: warn
    of: bad_angle
    never: true
    hint:
      en: "Shots refused for their angle: {bad}. That is right for forged ones; in honest play, the server's view rotation is late."
      ko: 각도 때문에 거부된 발사가 {bad}번 있습니다. 조작한 요청이면 정상이고, 정상 플레이였다면 서버의 시선 회전이 늦은 것입니다.
    tested_when: claim
    to_test: {en: hit a target, ko: 대상을 맞히세요}
    examples:
      pass: *honest
      fail: "LogWeapon: Warning: Invalid shot angle"

tables:
  # Each claim with the room that it leaves under each limit, as a share of it, and how many limits it breaks or touches.
  claims: |
    SELECT *, len(list_filter([window_room, view_room, box_room, rate_room], lambda room: room <= $edge)) + (pellets > max_pellets)::INTEGER AS broken,
      (1 - box_room) * $box_leeway > 1 + $edge OR since_last < (1 - $edge) * fire_interval AS needs_leeway
    FROM (
      SELECT *, least(age, max_rewind - age) / max_rewind AS window_room, view_dot / $min_view_dot - 1 AS view_room,
        1 - greatest(abs(off_x) / half_x, abs(off_y) / half_y, abs(off_z) / half_z) / $box_leeway AS box_room,
        since_last / ($rate_leeway * fire_interval) - 1 AS rate_room
      FROM claim)
