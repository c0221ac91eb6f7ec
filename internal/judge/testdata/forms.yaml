# One rule for each thing that a pack can say. The examples sit on both sides of each edge.
pack: forms
params: {top: 600}
signals:
  move: {tag: Move, fields: {speed: speed, mode: {choices: [Walk, Fall], optional: true}}}
  event: {tag: Event, fields: {what: [Jump, Land, Won, Lost]}}
  fire: {tag: Fire}
  impact: {tag: Impact, fields: {kind: {label: kind, type: text}}}
  hurt: {tag: Hurt, fields: {hp: hp, damage: damage}}
  stamina: {tag: Stamina, fields: {player: player, stamina: left}}
  bare: {category: LogBare, template: "{value:number}"}
  before: {template: "{ammo:number} rounds left"}
episodes:
  jump: {of: event, from: what = 'Jump', until: what = 'Land'}
rules:
  - id: bounds
    of: move
    measure: speed
    at_least: 0
    at_most: $top
    examples:
      pass: ["[Move] speed=600", "[Move] speed=0", "[Move] speed=-0.0"]
      fail: ["[Move] speed=600.001", "[Move] speed=-1", "[Move] speed=nan", "[Move] speed=-nan(ind)", "[Move] speed=inf"]
      untested: ["", "[Move] has stopped", "[Other] speed=900"]
  - id: rounding
    of: hurt
    always: hp - damage <= 2
    examples:
      pass: "[Hurt] hp=16.1 damage=14.1"
      fail: "[Hurt] hp=16.2 damage=14.1"
  - id: never
    of: hurt
    never: hp < 0
    examples:
      pass: "[Hurt] hp=0 damage=5"
      fail: ["[Hurt] hp=-1 damage=5", "[Hurt] hp=nan damage=5"]
  - id: never-occurs
    of: fire
    never: true
    tested_when: {of: move, spans: 5s}
    examples:
      pass: "@0 [Move] speed=1\n@5 [Move] speed=1"
      fail: "@0 [Fire]"
      untested: "@0 [Move] speed=1\n@4.9 [Move] speed=1"
  - id: once
    of: event
    at_least_once: what = 'Won'
    examples:
      pass: "[Event] Lost\n[Event] Won"
      fail: "[Event] Lost"
      untested: "[Move] speed=1"
  - id: window
    of: fire
    at_most: 2
    per: 1s
    examples:
      pass:
        - "@0 [Fire]\n@0.5 [Fire]\n@1.1 [Fire]"
        - "@0 [Fire] Gun_1\n@0.1 [Fire] Gun_2\n@0.2 [Fire] Gun_1"
      fail: ["@0.7 [Fire]\n@1.1 [Fire]\n@1.6 [Fire]", "@1 [Fire]\n@1 [Fire]\n@1 [Fire]"]
      untested: "[Fire]\n[Fire]\n[Fire]"
  - id: followed
    of: fire
    followed_by: {of: impact, where: kind = 'Hit', within: 0.5s}
    examples:
      pass: "@1 [Fire]\n@1.5 [Impact] kind=Hit"
      fail:
        - "@1 [Fire]\n@1.6 [Impact] kind=Hit"
        - "@1 [Fire]\n@1.1 [Impact] kind=Miss\n@3 [Move] speed=1"
        - "@1 [Impact] kind=Hit\n@1 [Fire]\n@3 [Move] speed=1"
        - "@1 [Fire] Gun_1\n@1.1 [Impact] Gun_2 kind=Hit\n@3 [Move] speed=1"
      untested: "@0 [Move] speed=1\n@1 [Fire]\n@1.2 [Move] speed=1"
  - id: holds
    of: move
    during: jump
    always: mode = 'Fall'
    examples:
      pass: "[Move] speed=1 Walk\n[Event] Jump\n[Move] speed=1 Fall\n[Event] Land\n[Move] speed=1 Walk"
      fail: ["[Event] Jump\n[Move] speed=1 Walk\n[Event] Land", "[Event] Jump\n[Move] speed=1 Walk"]
      untested: ["[Move] speed=1 Fall", "[Event] Jump\n[Move] speed=1\n[Event] Land"]
  - id: previous
    of: hurt
    always: hp = previous(hp) - damage
    examples:
      pass: "[Hurt] Hero_1 hp=90 damage=10\n[Hurt] Hero_2 hp=50 damage=50\n[Hurt] Hero_1 hp=85 damage=5"
      fail: "[Hurt] Hero_1 hp=90 damage=10\n[Hurt] Hero_1 hp=80 damage=5"
      untested: "[Hurt] Hero_1 hp=90 damage=10"
  - id: agree
    of: stamina
    agree: {value: stamina, within: 1, pair_by: player}
    examples:
      pass: "@0 [Stamina][Server] Hero_1 player=7 left=50\n@0 [Stamina][Server] Hero_0 player=8 left=9\n@0.1 [Stamina][Client] Hero_0 player=7 left=51"
      fail: "@0 [Stamina][Server] Hero_1 player=7 left=50\n@0.1 [Stamina][Client] Hero_0 player=7 left=51.1"
      untested:
        - "@0 [Stamina][Server] Hero_1 player=7 left=50"
        - "@0 [Stamina][Server] Hero_1 player=7 left=50\n@0.1 [Stamina][Client] Hero_0 player=8 left=50"
  - id: lasting
    of: move
    never: speed > $top
    for: 1s
    examples:
      pass: "@0 [Move] speed=700\n@0.9 [Move] speed=700\n@1 [Move] speed=1\n@1.1 [Move] speed=700"
      fail: "@0 [Move] speed=700\n@1 [Move] speed=700"
  - id: bare-number
    of: bare
    always: value < 10
    examples:
      pass: "LogBare: 9.5"
      fail: "LogBare: Warning: 10"
      untested: "LogBare: 99 bottles"
  - id: number-first
    of: before
    always: ammo >= 0
    examples:
      pass: "LogTemp: Rifle has 3 rounds left"
      fail: "LogTemp: Rifle has -3 rounds left"
