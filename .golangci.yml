version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable: [bodyclose, errorlint, gocognit, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    gocognit:
      min-complexity: 30
    misspell:
      ignore-rules: [stichting]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: unused-parameter
        - name: redefines-builtin-id
    staticcheck:
      # Our errors are sentences for users, and some end in a question.
      checks: [all, -ST1005, -QF1001, -QF1008]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
