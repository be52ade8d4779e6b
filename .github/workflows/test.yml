# Everything that a change must pass. Nothing is published without it.
name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian has the browsers that the page is tested in as ordinary packages.
    container: rust:1-trixie
    steps:
      - uses: actions/checkout@v5
      - run: rustup component add clippy rustfmt
      - run: .ci/run
