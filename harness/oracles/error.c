// Legal SQL may fail, but only in the ways that error_classes.c lists.
#include "harness/session/oracle.h"

static bool has_failed(const Subject *subject, Site site) {
  return subject_answer(subject)->status != STATUS_OK;
}

static void check_class(const Subject *subject, Site site) {
  Side failed = ask_first(subject, NULL);
  if (failed.answer.status == STATUS_UNEXPECTED)
    record_unexpected_error(subject, &failed);
  else
    record_agreement(subject);
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__ERROR_CLASS, 100, AT_STATEMENT, 1, has_failed, check_class, FROM_TEXT},
};

const Oracle ERROR_ORACLE = {ORACLE_ID__ERROR, "error", PHASE_AFTER_RUN, VARIANTS_OF(VARIANTS)};
