# The rules that depend on when a client was there.
format: 1
pack: stays
signals:
  hp: {tag: HP, fields: {hp: hp}}
rules:
  - {id: reaches, reaches: {value: hp, within: 1s, pair_by: run}}
  - {id: agree, agree: {value: hp, pair_by: run}}
