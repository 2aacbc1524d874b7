#!/bin/bash
# The lint's check of the layout notices each kind of breach.
source tests/e2e/lib.sh

mkdir -p grammar/tree engines/sqlite fuzz cli/commands \
  harness/{driver,results,subject,ambiguity,oracles,session}
echo '#include "harness/driver/driver.h" // PRAGMA journal_mode' >engines/sqlite/driver.c
echo 'const char *option = "--sqlite";' >cli/main.c
expect_status 0 "$root/scripts/check_layout.sh" .

# expect_breach FILE LINE
expect_breach() {
  echo "$2" >"$1"
  expect_status 1 "$root/scripts/check_layout.sh" .
  grep -qF "$1:1:" "$scratch/output" || die "$1 is not named"
  rm "$1"
}

expect_breach grammar/tree/tree.c '#include "harness/driver/driver.h"'
expect_breach grammar/tree/tree.c '#include "grammar/dialects/other/types.h"'
expect_breach harness/driver/engine.c '#include "harness/session/session.h"'
expect_breach harness/oracles/plan.c '#include "engines/engine_kind.h"'
expect_breach cli/commands/run.c '#include "engines/other/driver.h"'
expect_breach harness/oracles/plan.c 'run("PRAGMA automatic_index = 0");'
expect_breach fuzz/worker.c 'strstr(message, "database is locked");'
expect_breach cli/check.c 'puts("SQLite has crashed");'
