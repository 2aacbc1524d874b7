#include "harness/triage/witness.h"

#include "harness/triage/identity.h"

bool witness_shares_mismatch(Witness witness, const Case *script, bool every_variant) {
  return witness.rerun(witness.context, script, ENGINE_AGAINST_WITNESS, every_variant).result ==
         RERUN_INHERITS;
}

bool witness_shares_crash(Witness witness, const Case *script, CrashPlace on_engine) {
  Rerun rerun = witness.rerun(witness.context, script, WITNESS_ALONE, false);
  return rerun.result == RERUN_CRASHES && rerun.crash.statement == on_engine.statement &&
         same_title(rerun.crash.title, on_engine.title);
}

bool witness_fails(Witness witness, const Case *script) {
  return witness.rerun(witness.context, script, WITNESS_ALONE, true).result == RERUN_MISMATCHES;
}

bool witness_differs_from_itself(Witness witness, const Case *script, bool every_variant) {
  return witness.rerun(witness.context, script, WITNESS_AGAINST_ITSELF, every_variant).result ==
         RERUN_MISMATCHES;
}
