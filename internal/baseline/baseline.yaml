# The rules that --baseline adds. A line's site is its category, the four lines below it where they say more about it,
# and its message. Go code turns that into the line's kind, and looks it up in the baseline.
format: 1
pack: baseline
title: {en: Nothing new since the baseline, ko: 베이스라인 이후 새로 생긴 것}
each_process: true

signals:
  printed: {stock: true, verbosity: [Warning, Error, Fatal]}

rules:
  - id: no-new-errors
    title: {en: "No error is new, and nothing crashes", ko: 새 오류와 크래시가 없다}
    every_session: true
    checks:
      - {of: faults, where: verbosity = 'Error', never: true, site: site}
      - {of: engine_crashes, never: true, site: site}
      - {of: quiet_tests, never: true, site: site}
      - of: engine_gaps
        where: hides IN ('crash', 'test')
        never: true
        doubt:
          - when: true
            en: A log that is cut off may lack a new error. Check the whole log, once its process has ended.
            ko: 끊긴 로그에는 새 오류가 빠져 있을 수 있습니다. 프로세스가 끝난 뒤의 로그 전체를 검사하세요.
    hint:
      en: Fix it, or accept it by running `tracecheck baseline` on this log and committing the file. A crash cannot be accepted.
      ko: 고치거나, 이 로그로 `tracecheck baseline`을 실행하고 파일을 커밋해 받아들이세요. 크래시는 받아들일 수 없습니다.
    tested_when: exercised
    to_test: &play
      en: play in the editor, run the game or its server, or run automation tests
      ko: 에디터에서 플레이하거나, 게임이나 서버를 실행하거나, 자동화 테스트를 실행하세요

  - id: no-new-warnings
    title: {en: No warning is new, ko: 새 경고가 없다}
    severity: warn
    required: false
    of: faults
    where: verbosity = 'Warning'
    never: true
    site: site
    hint:
      en: Fix it, or accept it by running `tracecheck baseline` on this log and committing the file.
      ko: 고치거나, 이 로그로 `tracecheck baseline`을 실행하고 파일을 커밋해 받아들이세요.
    tested_when: exercised
    to_test: *play

tables:
  exercised: |
    SELECT log_id, session, NULL::INTEGER AS line FROM engine_plays
    UNION ALL SELECT log_id, session, NULL FROM engine_tests WHERE result IN ('passed', 'failed')

  # These tests failed without a line that has the verbosity Error.
  quiet_tests: |
    SELECT log_id, session, line, t, concat('tests-pass', chr(31), path) AS site
    FROM engine_tests ANTI JOIN (FROM printed WHERE verbosity = 'Error') USING (log_id, line) WHERE result = 'failed'

  faults: |
    WITH placed AS (
      SELECT log_id, session, line, t, mark, verbosity, category, message,
        concat(lead(message) OVER w, chr(31), lead(message, 2) OVER w, chr(31), lead(message, 3) OVER w, chr(31), lead(message, 4) OVER w) AS below
      FROM printed WHERE category IN ('LogScript', 'LogHttp') WINDOW w AS (PARTITION BY log_id, category ORDER BY line)
      UNION ALL SELECT log_id, session, line, t, mark, verbosity, category, message, repeat(chr(31), 3)
      FROM printed WHERE coalesce(category, '') NOT IN ('LogScript', 'LogHttp'))
    SELECT log_id, session, line, t, mark, verbosity, concat(category, chr(31), below, chr(31), message) AS site
    FROM placed WHERE NOT regexp_matches(concat(category, ': ', message), 'FILLER')
