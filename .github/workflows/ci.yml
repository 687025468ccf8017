name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  colcon:
    name: colcon workspace on ${{ matrix.distro }}
    runs-on: ubuntu-24.04
    container:
      image: ros:${{ matrix.distro }}-ros-base
      options: --init --shm-size=1g
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        distro: [humble, jazzy, kilted, lyrical]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          path: src/pyplanner
      - name: Install dependencies
        run: |
          ln -s pyplanner/src src/pyplanner_src
          apt-get update
          rosdep update --rosdistro "$ROS_DISTRO" --include-eol-distros
          rosdep install --from-paths src --ignore-src -y
      - name: Build
        run: |
          # shellcheck source=/dev/null
          source "/opt/ros/$ROS_DISTRO/setup.bash"
          colcon build
      - name: Test
        run: |
          # shellcheck source=/dev/null
          source install/setup.bash
          colcon test --event-handlers console_direct+ --return-code-on-test-failure
          # colcon test also passes when it has found no test.
          colcon test-result | grep -E '^Summary: [1-9][0-9]* tests'

  wheels:
    name: ${{ matrix.wheels }} wheels on Python ${{ matrix.python }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - {wheels: jazzy, python: "3.10"}
          - {wheels: jazzy, python: "3.12"}
          - {wheels: kilted, python: "3.12"}
    env:
      PYPLANNER_ROS_WHEELS: ${{ matrix.wheels }}
      PYPLANNER_PINS: test
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: scripts/demo
      - run: scripts/env ruff check .
      - run: scripts/test

  portable:
    name: without ROS on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install .
      - run: pyplanner run "make coffee"
