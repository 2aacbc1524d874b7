# Drops the inputs that add no coverage.
name: Prune the corpus
on:
  schedule:
    - cron: '47 3 * * *'
permissions: read-all
jobs:
  fuzz:
    runs-on: ubuntu-latest
    steps:
      # Without it, the next step cannot read base_os_version, and checks the build on an old Ubuntu.
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          language: c
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: prune
          fuzz-seconds: 600
