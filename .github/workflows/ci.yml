name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "23 5 1 * *" # Monthly, to catch a new browser or a withdrawn package.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - run: bash .ci/run
