# The rules about order. A line that no signal reads shows how long the session lasts.
format: 1
pack: ordered
signals:
  fire: {tag: Fire, fields: {id: {label: shot, optional: true}}}
  hit: {tag: Hit, fields: {id: {label: shot, optional: true}}}
  hp: {tag: HP, fields: {hp: hp, player: {default: 0}}}
  wave: {tag: Wave, fields: {wave: {type: text}}}
rules:
  - id: paired
    of: fire
    followed_by: {of: hit, within: 1s, pair_by: id}
    examples:
      pass:
        - "@1 [Fire] shot=1\n@1.1 [Fire] shot=2\n@1.2 [Hit] shot=2\n@2 [Hit] shot=1"
        - "@1 [Fire][Client 1] Hero_0 shot=1\n@1.2 [Hit][Server] Hero_1 shot=1"
      fail:
        - "@1 [Fire] shot=1\n@1.1 [Fire] shot=2\n@1.2 [Hit] shot=2\n@9 end"
        - "@1 [Fire] shot=1\n@2.001 [Hit] shot=1"
        - "@1 [Hit] shot=1\n@1 [Fire] shot=1\n@9 end"
        - "@1 [Fire] Hero_0 shot=1\n@1 [Fire] Hero_1 shot=1\n@1.2 [Hit] Hero_0 shot=1\n@9 end" # each counts its own shots
      untested:
        - "@1 [Fire] shot=1\n@1.5 [Hit] shot=2"
        - "@1 [Fire]\n@1.5 [Hit]\n@9 end"
  - id: each
    of: fire
    followed_by: {of: hit, within: 1s, each: true}
    examples:
      pass:
        - "@1 [Fire]\n@1.1 [Fire]\n@2 [Hit]\n@2.1 [Hit]\n@9 end"
        - "@1 [Fire]\n@1.1 [Fire]\n@1.2 [Hit]" # the second may yet come
      fail:
        - "@1 [Fire]\n@1.1 [Fire]\n@1.2 [Hit]\n@9 end"
        - "@0 [Hit]\n@1 [Fire]\n@1.1 [Fire]\n@1.2 [Hit]\n@9 end"
        - "@1 [Fire]\n@1.1 [Hit]\n@1.2 [Hit]\n@1.3 [Fire]\n@9 end"
      untested: ["@1 [Fire]", "[Fire]\n[Hit]"]
  - id: caused
    of: hit
    preceded_by: {of: fire, within: 1s, pair_by: id}
    examples:
      pass:
        - "@1 [Fire] shot=1\n@2 [Hit] shot=1"
        - "@1 [Fire][Server] Hero_0 shot=1\n@1 [Hit][Server] Hero_0 shot=1\n@1.1 [Hit][Client 1] Hero_1 shot=1"
      fail:
        - "@1 [Fire] shot=1\n@2.1 [Hit] shot=1"
        - "@0 start\n@2 [Hit] shot=1\n@2 [Fire] shot=1"
        - "@0 LogPlayLevel: Creating play world package: /Game/UEDPIE_0_Yard\n@0.2 [Hit] shot=1"
        - "@0 LogWorld: Bringing World /Game/Yard.Yard up for play\n@0.2 [Hit] shot=1"
      untested:
        - "@0 start\n@0.2 [Hit] shot=1"
        - "@1 [Fire] shot=1\n@9 end"
        - "@0 LogNet: Welcomed by server\n@0 LogWorld: Bringing World /Game/Yard.Yard up for play\n@0.2 [Hit] shot=1" # the play began before it came
  - id: caused-once
    of: hit
    preceded_by: {of: fire, within: 1s, pair_by: id, each: true}
    examples:
      pass: "@0 start\n@2 [Fire] shot=1\n@2.1 [Fire] shot=1\n@3 [Hit] shot=1\n@3.1 [Hit] shot=1"
      fail: "@0 start\n@2 [Fire] shot=1\n@2.1 [Hit] shot=1\n@2.2 [Hit] shot=1"
  - id: reaches
    of: hp
    reaches: {value: hp, within: 1s, pair_by: player}
    examples:
      pass:
        - "@1 [HP][Server] hp=9\n@5 [HP][Server] hp=6\n@6 [HP][Client 1] hp=6\n@9 end" # the first value is not sent
        - "@1 [HP][Client 1] hp=9\n@1.2 [HP][Server] hp=9\n@9 end" # predicted
        - "@1 [HP][Client 1] hp=9\n@1.2 [HP][Server] hp=9\n@2.1 [HP][Client 1] hp=8\n@2.3 [HP][Server] hp=8\n@9 end"
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@5 [HP][Server] hp=8\n@5.1 [HP][Server] hp=7\n@5.3 [HP][Client 1] hp=7\n@9 end"
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@5 [HP][Server] hp=8\n@5.1 [HP][Server] hp=9\n@9 end" # there and back
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@3 [HP][Server] hp=8\n@3 [HP][Client 1] hp=8\n@7 [HP][Client 2] hp=8\n@9 end"
        - "@1 [HP][Server] Hero_0 hp=9\n@1 [HP][Client 1] Hero_0 hp=9\n@5 [HP][Server] Hero_1 hp=8\n@5 [HP][Client 1] Hero_1 hp=8" # a respawn
      fail:
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@5 [HP][Server] hp=6\n@6.001 [HP][Client 1] hp=6"
        - "@1 [HP][Client 1] hp=9\n@5 [HP][Server] hp=6\n@9 end"
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@5 [HP][Server] hp=8\n@5.1 [HP][Server] hp=7\n@5.2 [HP][Client 1] hp=8\n@9 end"
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@3 [HP][Server] hp=8\n@5 [HP][Server] hp=7\n@5 [HP][Client 1] hp=7"
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@1 [HP][Server] hp=NaN"
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@5 [HP][Client 2] hp=1\n@9 end" # a late joiner with a wrong value
        - | # the value never rests, and the client is frozen
          @1 [HP][Server] hp=9
          @1 [HP][Client 1] hp=9
          @2 [HP][Server] hp=8
          @2.8 [HP][Server] hp=7
          @3.6 [HP][Server] hp=6
          @4.4 [HP][Server] hp=5
        - | # the client is left with the value in between
          @1 [HP][Server] hp=9
          @5 [HP][Server] hp=8
          @5.1 [HP][Server] hp=9
          @5.15 [HP][Client 1] hp=9
          @5.2 [HP][Client 1] hp=8
          @9 end
      untested:
        - "@1 [HP][Server] hp=9\n@5 [HP][Server] hp=6\n@9 end"
        - "@1 [HP][Client 1] hp=9\n@9 end"
        - "@1 [HP][Client 1] hp=9\n@5 [HP][Server] hp=6\n@5.9 end"
        - "@1 [HP][Server] hp=9\n@5 [HP][Client 1] hp=9\n@9 end" # late, or only joined late
        - "[HP][Server] hp=9\n[HP][Client 1] hp=9"
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@1 [Fire][Client 2]\n@9 end" # one client never prints it
        - "@1 [HP][Server] Hero_0 hp=9\n@1 [HP][Server] Hero_1 hp=2\n@1 [HP][Client 1] Hero_0 hp=2\n@9 end"
  - id: reaches-as-text
    of: wave
    reaches: {value: wave, within: 1s, pair_by: run}
    examples:
      pass: "@1 [Wave][Server] wave=On\n@1.5 [Wave][Client] wave=On"
      fail: "@1 [Wave][Server] wave=On\n@1.5 [Wave][Client] wave=Off\n@9 end"
  - id: agree
    of: hp
    agree: {value: hp, pair_by: player}
    examples:
      pass:
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@5 [HP][Server] hp=9\n@9 end"
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@5 [HP][Server] hp=6\n@5.3 end"
        - "@1 [HP][Server] hp=9\n@4.8 [HP][Client 1] hp=9\n@5 [HP][Server] hp=6\n@6.8 [HP][Client 1] hp=6\n@9 end"
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@3 [HP][Client 1] hp=9\n@3.6 [HP][Server] hp=6\n@4.9 end" # its next line is not due
        - "@1 [HP][Server] Hero_0 hp=9\n@1 [HP][Client 1] Hero_0 hp=9\n@5 [HP][Server] Hero_1 hp=8\n@5 [HP][Client 1] Hero_1 hp=8"
        - | # the client prints every third change
          @1 [HP][Server] hp=9
          @1 [HP][Client 1] hp=9
          @2 [HP][Server] hp=8
          @3 [HP][Server] hp=7
          @4 [HP][Server] hp=6
          @4 [HP][Client 1] hp=6
          @5 [HP][Server] hp=5
          @30 end
      fail: "@1 [HP][Server] hp=9\n@5 [HP][Server] hp=6\n@6 [HP][Client 1] hp=9"
      untested:
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@1.2 [HP][Server] hp=6\n@9 end"
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@3 [HP][Server] hp=6\n@6 [HP][Server] hp=9\n@9 end"
        - "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@1 [HP][Client 2] hp=9\n@5 [HP][Server] hp=6\n@5 [HP][Client 1] hp=6\n@9 end"
        - | # two pawns have one key, though a third is fine
          @1 [HP][Server] Hero_0 hp=9
          @1.1 [HP][Server] Hero_1 hp=2
          @1.1 [HP][Server] Hero_2 hp=5 player=3
          @1.2 [HP][Client 1] Hero_0 hp=9
          @1.2 [HP][Client 1] Hero_2 hp=5 player=3
  - id: agree-for-long
    of: hp
    agree: {value: hp, pair_by: player}
    for: 1s
    allow: 1
    examples:
      fail: "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=8\n@2 [HP][Client 1] hp=8"
      untested: "@1 [HP][Server] hp=9\n@1 [HP][Client 1] hp=9\n@2 [HP][Client 1] hp=9\n@5 [HP][Server] hp=6\n@9 end"
