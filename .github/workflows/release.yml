# Builds and tests on each system. A tag such as v1.2.3 also publishes the archives.
name: release

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12 sets how old a Linux the archive runs on.
          - {system: linux-amd64, runner: ubuntu-latest, container: "buildpack-deps:bookworm"}
          # The image's own MinGW. DuckDB's libraries do not link with MSYS2's GCC 16.
          - {system: windows-amd64, runner: windows-2025}
          - {system: darwin-arm64, runner: macos-latest}
          - {system: darwin-amd64, runner: macos-15-intel}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      CGO_ENABLED: "1"
      VERSION: ${{ github.ref_type == 'tag' && github.ref_name || 'dev' }}
      GOFLAGS: -buildvcs=false
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Test
        run: go test -timeout 30m ./...
      - name: Build the archive
        run: scripts/release.sh "${VERSION#v}"
      - name: Use the archive outside the checkout
        run: DIST=dist go test -count=1 -timeout 30m -v -run '^TestArchives$' ./scripts
      - name: Pass a good log through the action
        uses: ./
        with:
          logs: fixtures/cases/stairs/all-six-pass.log
          rules: stairs
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: dist/tracecheck-*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Publish the archives and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum tracecheck-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes tracecheck-* SHA256SUMS
