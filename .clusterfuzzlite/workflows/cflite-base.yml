# Uploads a build of each commit. Without one, every old bug would fail a pull request.
name: Build the base for fuzzing
on:
  push:
    branches: [master, main]
permissions: read-all
jobs:
  fuzz:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [address, undefined]
    steps:
      # Without it, the next step cannot read base_os_version, and checks the build on an old Ubuntu.
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ secrets.GITHUB_TOKEN }}
          upload-build: true
