# This workflow passes actionlint, and has not run yet.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  every-check:
    runs-on: ubuntu-24.04
    container: python:3.11-bookworm  # .ci/run installs Debian 12's packages.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-2025, python: "3.11" }
          - { os: windows-2025, python: "3.13" }
          - { os: macos-15, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install -e ".[dev]"
      - run: pytest -n 2

  # The tests' own packages are not all published for these systems, so they run the README's commands.
  commands:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15-intel, ubuntu-24.04-arm, windows-11-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install --only-binary ":all:" .
      - run: |
          denoise samples/still_life.exr
          denoise samples/still_life.exr -o draft.exr --quality draft
          denoise samples/still_life.exr -o passes.exr --passes
          denoise samples/yard -o clean/ --temporal
