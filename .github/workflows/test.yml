name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  # Installs as the README says, and checks that a seed plays the same games on every platform.
  installed:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv tool install .
      - name: Use the command away from the checkout
        working-directory: ${{ runner.temp }}
        shell: bash
        run: |
          balance new examples
          balance run scenarios/venus.yaml
          balance run scenarios/cards/duel.yaml
          balance schema --out scenario.schema.json
      - name: Test what differs between platforms
        run: >-
          uv run --extra dev pytest
          tests/released tests/api/test_notebook.py tests/cli/test_consoles.py tests/studio/test_draft.py
          tests/running/test_local.py
