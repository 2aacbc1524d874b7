// Legal SQL may fail, but only in the ways that error_classes.c lists.
#include "harness/session/oracle.h"

// Under a pragma such as writable_schema, corruption is the script's own doing.
static bool has_failed(const Subject *subject, Site site) {
  (void)site;
  return subject->outcome.answer.status != STATUS_OK && !subject->state->is_unsafe;
}

static void check_class(Subject *subject, Site site) {
  (void)site;
  Side failed = ask_first(subject, NULL);
  if (failed.answer.status == STATUS_UNEXPECTED)
    record_unexpected_error(subject, &failed);
  else
    record_agreement(subject);
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__ERROR_CLASS, 100, AT_STATEMENT, 1, has_failed, check_class},
};

const Oracle ERROR_ORACLE = {ORACLE_ID__ERROR, STAGE_ANY, 0, 0, VARIANTS, COUNT_OF(VARIANTS)};
