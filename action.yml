name: tracecheck
description: Judge Unreal Engine play logs with rule packs. Fails the job on a broken rule, and on a required rule that no log tested.
branding:
  icon: activity
  color: green

inputs:
  logs:
    description: Files, folders, globs or archives, one on each line.
    required: true
  rules:
    description: The packs to judge with, one built-in name or YAML file on each line. Required unless `expect`, `must` or `never` is given.
  expect:
    description: "One-line rules, one `TAG: CONDITION` on each line."
  must:
    description: Text that each play must print, one on each line.
  never:
    description: Text that no line may have, one on each line.
  baseline:
    description: A file made by `tracecheck baseline`. Errors that it does not list fail the job.
  require:
    description: More rules that must pass, one RULE or RULE@MARK on each line.
  allow-untested:
    description: Required rules that may be untested, one on each line.
  set:
    description: Parameters to change, one PACK.PARAM=VALUE on each line.
  stamp:
    description: The source files, folders or globs that were given to `trim --stamp`, one on each line.
  source:
    description: The folders of the game's C++, one on each line. Annotations then land on the statement that printed a failing line.
  changed:
    description: A commit, a branch or a tag. The plays must have run the C++ that changed since it.
  session:
    description: Which plays of each log count, such as `last` or `since-change`.
  lang:
    description: The language of the reports, `en` or `ko`.
  reports:
    description: The folder for tracecheck.html, tracecheck.xml (JUnit) and tracecheck.json.
    default: tracecheck-reports
  working-directory:
    description: The folder that the other paths start from.
    default: .
  binary:
    description: A tracecheck that is already on the runner. By default the action's own release is downloaded, or else built.

outputs:
  verdict:
    description: One of `pass`, `fail`, `untested` and `error`.
    value: ${{ steps.check.outputs.verdict }}

runs:
  using: composite
  steps:
    - name: Find tracecheck
      id: find
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_BINARY: ${{ inputs.binary }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/find.sh"

    - if: steps.find.outputs.build == 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build tracecheck
      if: steps.find.outputs.build == 'true'
      shell: bash
      env:
        BINARY: ${{ steps.find.outputs.binary }}
        CGO_ENABLED: "1"
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$BINARY" ./cmd/tracecheck

    - name: Check the logs
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BINARY: ${{ steps.find.outputs.binary }}
        INPUT_LOGS: ${{ inputs.logs }}
        INPUT_RULES: ${{ inputs.rules }}
        INPUT_EXPECT: ${{ inputs.expect }}
        INPUT_MUST: ${{ inputs.must }}
        INPUT_NEVER: ${{ inputs.never }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_REQUIRE: ${{ inputs.require }}
        INPUT_ALLOW_UNTESTED: ${{ inputs.allow-untested }}
        INPUT_SET: ${{ inputs.set }}
        INPUT_STAMP: ${{ inputs.stamp }}
        INPUT_SOURCE: ${{ inputs.source }}
        INPUT_CHANGED: ${{ inputs.changed }}
        INPUT_SESSION: ${{ inputs.session }}
        INPUT_LANG: ${{ inputs.lang }}
        INPUT_REPORTS: ${{ inputs.reports }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/check.sh"
