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
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt,clippy
      - run: .ci/run
        env:
          # Ubuntu's Chromium is a snap.
          PAPERWICK_CHROMIUM: /usr/bin/google-chrome

  package:
    runs-on: ubuntu-24.04
    # The Linux build needs a C library about as new as the one it was built with. This gives glibc 2.34.
    container: debian:12
    timeout-minutes: 60
    steps:
      - name: Install Git and rustup, which the image lacks
        shell: bash
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates curl git
          curl --proto '=https' --tlsv1.2 --fail --silent --show-error https://sh.rustup.rs |
            sh -s -- -y --no-modify-path --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/package
      - run: scripts/record-samples dist/paperwick-*-linux-*/paperwick recordings
      - uses: actions/upload-artifact@v7
        with:
          name: archives
          path: |
            dist/*.tar.gz
            dist/*.zip
      - uses: actions/upload-artifact@v7
        with:
          name: recordings
          path: recordings
      - run: mv dist/paperwick-*-web site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  pages:
    # Set the repository's variable PUBLISH_PAGES to true, and its Pages source to GitHub Actions.
    if: github.event_name == 'push' && github.ref == 'refs/heads/main' && vars.PUBLISH_PAGES == 'true'
    needs: [test, package]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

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
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --package game_logic --package paperwick_linked
      - run: cargo build --locked --release --package paperwick --features console
      - uses: actions/download-artifact@v8
        with:
          name: recordings
          path: recordings
      - name: Replay what Linux recorded, tick for tick
        run: for recording in recordings/*.jsonl; do target/release/paperwick replay "$recording" >/dev/null; done
      - name: Run commands from PowerShell, through the console twin
        if: runner.os == 'Windows'
        shell: pwsh
        working-directory: target/release
        run: |
          Copy-Item paperwick-console.exe paperwick.com
          .\paperwick sim --ticks 60 > events.jsonl
          if ($LASTEXITCODE -ne 0 -or -not (Get-Content events.jsonl)) { throw "sim printed nothing" }
          .\paperwick sim --arena nowhere
          if ($LASTEXITCODE -ne 2) { throw "a wrong argument gave $LASTEXITCODE" }
          exit 0
      - uses: actions/upload-artifact@v7
        with:
          name: paperwick-${{ matrix.os }}
          path: |
            target/release/paperwick
            target/release/paperwick.exe
            target/release/paperwick.com
