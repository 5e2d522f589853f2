name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Install ruff
        run: |
          apt-get update && apt-get install -y --no-install-recommends pipx
          PIPX_BIN_DIR=/usr/local/bin pipx install ruff
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: gallery-report
          path: build-ci/report
