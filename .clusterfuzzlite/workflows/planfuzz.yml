# Aims at the lines that a pull request changes, and fails only on a bug that it brings in.
name: Test a change with planfuzz
on:
  pull_request:
    # With no change to test, a run has no verdict.
    paths: ['src/**', 'ext/**', 'tool/**']
permissions:
  contents: read
  # To show findings on their lines.
  security-events: write
  actions: read
jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      XDG_CACHE_HOME: /cache
    steps:
      # Without git, the checkout has no history.
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      # It checks out the merge, whose first parent is the target branch.
      - uses: actions/checkout@v4
        with:
          submodules: true
          fetch-depth: 2
      - uses: actions/cache@v4
        with:
          path: /cache/planfuzz
          key: planfuzz-${{ github.event.pull_request.base.sha }}
      - run: |
          git config --global --add safe.directory "$PWD"
          planfuzz/build.sh run --sqlite . --base HEAD^1 --time 10m --fail-fast
      - id: sarif
        if: always() && hashFiles('planfuzz-out/summary.json') != ''
        run: planfuzz/build/planfuzz report planfuzz-out --sarif planfuzz-out/findings.sarif
      - uses: github/codeql-action/upload-sarif@v3
        if: always() && steps.sarif.outcome == 'success'
        # A private repository may lack code scanning, and the verdict is the run's.
        continue-on-error: true
        with:
          sarif_file: planfuzz-out/findings.sarif
          category: planfuzz
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: planfuzz-report
          path: |
            planfuzz-out/report.html
            planfuzz-out/summary.json
            planfuzz-out/findings/
