# Every way to describe a line, with text that C++ would misread.
format: 1
pack: awkward
switch: 'odd."name"'
signals:
  labelled:
    tag: 100% "dash"
    category: LogGame
    about: "Ends in a backslash \\\n#error escaped ??/"
    fields:
      second: {label: rate, nth: 2}
      속도: 제거 속도
      높이: 발 높이
      max_hp: max_hp
      maxHp: top
      pos_x: Pos.X
      state: {label: State, choices: [Open, Shut]}
      gait: [Walk, Fall]
      hurt: {type: flag}
      target: {type: text}
      third: {position: 3}
  sentence:
    template: "HP:[{hp:number}/{top:number}] {{{who:word}}} by {_} {why:text}"
  named:
    template: "{actor:word} took {damage:number}% damage"
    fields: {armour: armour}
  한글:
    category: LogBare
    template: "{hp:number}"
  leading:
    tag: Said
    template: "{words:text} was said"
rules:
  - {id: any, of: sentence, never: hp < 0}
