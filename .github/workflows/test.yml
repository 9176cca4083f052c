name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  INSTA_UPDATE: "no"

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      # The lints are those of one version, which is also the oldest that must work.
      - run: rustup default 1.95
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo +stable test --workspace --locked
