// Every oracle, in the order in which those of one phase see a statement: the ones whose findings
// are the shortest to read come first.
#include "harness/session/oracle.h"

extern const Oracle NOREC_ORACLE, TLP_ORACLE, PLAN_ORACLE, TWIN_ORACLE, STEPS_ORACLE,
    REWRITE_ORACLE, DML_ORACLE, ERROR_ORACLE, REFERENCE_ORACLE, MODEL_ORACLE, HISTORY_ORACLE,
    FAULT_ORACLE;

const Oracle *const ORACLES[] = {
    &DML_ORACLE,     &ERROR_ORACLE, &NOREC_ORACLE, &PLAN_ORACLE,  &REWRITE_ORACLE,
    &TLP_ORACLE,     &TWIN_ORACLE,  &STEPS_ORACLE, &MODEL_ORACLE, &REFERENCE_ORACLE,
    &HISTORY_ORACLE, &FAULT_ORACLE, NULL,
};
