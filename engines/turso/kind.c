#include "engines/turso/kind.h"

#include "engines/pipe/kind.h"
#include "engines/turso/regression.h"

EngineKind turso_kind(void) {
  static ScriptRules scripts;
  EngineKind kind = pipe_kind();
  kind.id = kind.recipe = "turso";
  kind.name = "Turso";
  scripts = *kind.scripts;
  scripts.engine_name = kind.name;
  kind.scripts = &scripts;
  kind.regression_file = "regression.sqltest";
  kind.regression_for_mismatch = sqltest_for_mismatch;
  kind.regression_for_crash = sqltest_for_crash;
  return kind;
}
