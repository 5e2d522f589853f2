# Runs action.yml on the gallery, as a user's project would.
name: Action
on: [push, pull_request]
permissions:
  contents: read
jobs:
  gallery:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          check: shaders/examples
          test: scenes
