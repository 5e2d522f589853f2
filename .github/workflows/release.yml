# Attaches the Debian packages and the Windows zip to the release of a tag such as v0.2.0.
name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: read
jobs:
  debian:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        debian: [12, 13]
    container: debian:${{ matrix.debian }}
    steps:
      - uses: actions/checkout@v4
      - run: tools/build-deb
      - name: Check that the tag names this version
        run: test "$(build-deb/shadelab --version)" = "shadelab ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: debian-${{ matrix.debian }}
          path: build-deb/*.deb
          if-no-files-found: error
  windows:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: tools/build-windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build-windows/*.zip
          if-no-files-found: error
  publish:
    needs: [debian, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: assets
          merge-multiple: true
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md."
          gh release upload "$GITHUB_REF_NAME" assets/* --clobber
