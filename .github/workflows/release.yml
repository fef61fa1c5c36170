# Builds, tests and packs ttt on each system. A tag such as v0.1.0 also drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # scripts/update-licenses.py reads the targets from here.
        include:
          - { system: linux-x86_64, runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { system: linux-aarch64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { system: macos-aarch64, runner: macos-15, target: aarch64-apple-darwin }
          - { system: macos-x86_64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { system: windows-x86_64, runner: windows-2025, target: x86_64-pc-windows-msvc }
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
      CARGO_BUILD_TARGET: ${{ matrix.target }}
      SYSTEM: ${{ matrix.system }}
      TTT: ${{ github.workspace }}/target/${{ matrix.target }}/release/ttt${{ startsWith(matrix.system, 'windows') && '.exe' || '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$CARGO_BUILD_TARGET"

      - name: Install musl
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo "CC_${CARGO_BUILD_TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"

      - name: Run the tests
        run: cargo test --locked --no-fail-fast

      - name: Build
        run: |
          if [ "$RUNNER_OS" = Linux ]; then scripts/build-static.sh; else cargo build --locked --release; fi

      - name: Hold it to the pinned log
        run: scripts/check-pinned-log.sh "$TTT"

      - name: Use it in an empty folder
        run: scripts/check-standalone.sh "$TTT"

      - name: See that it needs no runtime DLL
        if: runner.os == 'Windows'
        run: scripts/check-imports.sh "$TTT"

      - name: See that the tag is its version
        if: github.ref_type == 'tag'
        run: test "$("$TTT" --version)" = "ttt ${GITHUB_REF_NAME#v}"

      - name: Pack
        run: scripts/pack-release.sh "$TTT" "$SYSTEM" target/dist

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum ttt-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ttt-* SHA256SUMS
