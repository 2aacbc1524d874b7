#include "cli/check/try_engine.h"

#include "cli/system/child.h"
#include "cli/system/engine_choice.h"
#include "cli/system/engines.h"

static const struct {
  const char *key;
  const char *words;
} RESULTS[] = {
    [TRIAL_PASSES] = {"passes", "passes"},
    [TRIAL_FAILS] = {"fails", "FAILS"},
    [TRIAL_CANNOT_RUN] = {"cannot-run", "cannot run the script"},
    [TRIAL_CRASHES] = {"crashes", "CRASHES or hangs"},
};

static const char *obstacle_of(const Attempt *attempt, const Tally *tally) {
  if (tally->bad_input)
    return tally->bad_input;
  if (!attempt->file->script && tally->statements.last_did_not_compile)
    return "its last statement does not compile";
  return why_no_verdict(tally);
}

static int try_engine(void *context) {
  Attempt *attempt = context;
  const InputFile *file = attempt->file;
  Rig rig = attempt->rig;
  rig.engine = attempt->checkout
                   ? revision_build(attempt->arena, attempt->checkout, attempt->name, PLAIN_LIBRARY,
                                    (Strings){0})
                   : engine_build(attempt->arena, attempt->name, PLAIN_LIBRARY, (Strings){0});
  take_judge_as_reference(attempt->arena, &rig);
  bool is_too_old = rig.engine.release < file->directives.min_version;
  Tally tally = is_too_old ? (Tally){0} : check_every_configuration(attempt->arena, &rig, file);
  const char *obstacle = is_too_old ? "it has a min-version" : obstacle_of(attempt, &tally);
  attempt->result = tally.has_crashed         ? TRIAL_CRASHES
                    : tally.statements.failed ? TRIAL_FAILS
                    : obstacle                ? TRIAL_CANNOT_RUN
                                              : TRIAL_PASSES;
  attempt->not_compiled = file->script ? 0 : tally.statements.not_compiled;
  attempt->is_bad_input = tally.bad_input;
  snprintf(attempt->obstacle, sizeof attempt->obstacle, "%s", obstacle ? obstacle : "");
  return EXIT_CLEAN;
}

void attempt_start(Attempt *attempt) {
  attempt->result = TRIAL_CANNOT_RUN;
  snprintf(attempt->obstacle, sizeof attempt->obstacle, "it does not build");
  attempt->pid = child_fork(try_engine, attempt);
}

bool attempt_finish(const Attempt *attempt) {
  return child_wait(attempt->pid).status == EXIT_CLEAN;
}

const char *attempt_key(const Attempt *attempt) {
  return RESULTS[attempt->result].key;
}

const char *attempt_words(const Attempt *attempt) {
  return RESULTS[attempt->result].words;
}
