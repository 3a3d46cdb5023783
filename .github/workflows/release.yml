# Attaches the npm package, its sources and the Debian package to the release of a tag.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      # A test compares the package, which has the latest libraries, with the system's build.
      - run: apt-get update && apt-get upgrade -y && apt-get install -y git ca-certificates
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$PWD"
      - run: scripts/test --portable
      - name: The tag is the program's version
        run: test "$(build/src/shaderpress --version)" = "shaderpress ${GITHUB_REF_NAME#v}"
      - run: scripts/portable --sources
      - run: scripts/deb
      - run: |
          mkdir release
          cp build-portable/shaderpress-* build-deb/shaderpress_*.deb release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - name: Bare systems, back to glibc 2.34, write the same bytes without root
        run: |
          tar -xf release/*.tgz
          for image in debian:12-slim debian:13-slim amazonlinux:2023; do
            folder=samples/${image/:/-}
            mkdir -p "$folder"
            cp tests/portable/sampler/* "$folder"
            docker run --rm --network=none --user="$(id -u)" -v "$PWD:/work" "$image" \
              /work/package/bin/shaderpress build "/work/$folder"
            diff -r samples/debian-12-slim "$folder"
          done
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes release/*
        env:
          GH_TOKEN: ${{ github.token }}
