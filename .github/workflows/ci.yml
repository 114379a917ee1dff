name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          # The last one runs the build.
          java-version: |
            11
            17
          cache: maven
      - run: JAVA11_HOME="$JAVA_HOME_11_X64" .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-logs
          path: |
            */target/*-reports/
            test-apps/target/apps/*/jvm.log
            test-apps/target/apps/*/report.jsonl
