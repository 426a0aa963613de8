name: CI

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    # The tests and doctor use the Chrome that this image comes with.
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: __CLEAN_INSTALL__
      - run: __RUN__ typecheck
      - run: __RUN__ test
      - run: __RUN__ build
      - run: __DOCTOR__ --browser --strict
