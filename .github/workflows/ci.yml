name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt,clippy
      - run: .ci/run

  package:
    # The oldest runner, because the Linux build needs a C library as new as the one it was built with.
    runs-on: ubuntu-22.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/package
      - run: scripts/record-samples dist/paperwick-*-linux-*/paperwick recordings
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: |
            dist/*.tar.gz
            dist/*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: recordings
          path: recordings

  native:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --package game_logic
      - run: cargo build --locked --release --package paperwick
      - uses: actions/download-artifact@v4
        with:
          name: recordings
          path: recordings
      - name: Replay what Linux recorded, tick for tick
        run: for recording in recordings/*.jsonl; do target/release/paperwick replay "$recording" >/dev/null; done
      - uses: actions/upload-artifact@v4
        with:
          name: paperwick-${{ matrix.os }}
          path: |
            target/release/paperwick
            target/release/paperwick.exe
