#include "engines/pipe/survey.h"

#include "engines/pipe/feature_samples.h"
#include "engines/pipe/tryout.h"
#include "harness/driver/driver.h"

// An engine that crashes on a feature, or calls it an internal error, has a bug that a campaign
// should go on to find.
static bool has_feature(Arena *arena, Client *client, FeatureSample sample, bool needs_set_up) {
  Tryout tryout = tryout_open(arena, client);
  if (needs_set_up)
    tryout_run(&tryout, SAMPLE_SET_UP);
  Answer answer = tryout_run(&tryout, sample.sql);
  tryout_close(&tryout);
  if (answer.status == STATUS_UNEXPECTED)
    return true;
  return answer.status == STATUS_OK &&
         (!sample.answer || strcmp(answer_as_text(arena, &answer), sample.answer) == 0);
}

static bool runs(Arena *arena, Client *client, const char *sql, const char *answer) {
  return has_feature(arena, client, (FeatureSample){sql, answer}, true);
}

static void survey_features(Arena *arena, Survey *survey, Client *client, Dialect of_judge) {
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
    FeatureSample sample = sample_of_feature(arena, feature);
    // An encoding can be chosen only before there is a table.
    bool needs_set_up = feature != FEATURE_PRAGMA + PRAGMA_ID__encoding;
    if (sample.sql && dialect_has(&of_judge, feature) &&
        !has_feature(arena, client, sample, needs_set_up))
      dialect_remove(&survey->dialect, feature);
  }
  for (size_t i = 0; i < of_judge.vocabulary->count; i++) {
    const UnlistedFunction *function = &of_judge.vocabulary->functions[i];
    survey->lacks_function[i] =
        function->is_worth_calling &&
        !has_feature(arena, client, sample_of_unlisted(arena, function), true);
  }
}

static Capabilities capabilities_by_sql(Arena *arena, Client *client, const Driver *sqlite) {
  const StatisticsSql *statistics = &sqlite->statistics;
  const struct {
    Capability capability;
    const char *sql;
  } samples[] = {
      {CAN_UNDO, "BEGIN\nSAVEPOINT s\nDELETE FROM t\nROLLBACK TO s\nRELEASE s\nROLLBACK"},
      {CAN_MAKE_TEMP_TABLES, "CREATE TEMP TABLE u(a)\nINSERT INTO u SELECT a FROM t\n"
                             "DROP TABLE IF EXISTS temp.u"},
      {CAN_HINT_INDEXES, "CREATE INDEX i ON t(a)\n"
                         "SELECT 1 FROM t INDEXED BY i, t AS u NOT INDEXED WHERE t.a = 1"},
      {CAN_FORGE_STATISTICS,
       arena_format(arena, "SAVEPOINT s\n%s\n%s\n%s\nROLLBACK TO s", statistics->gather,
                    statistics->forge, statistics->reload)},
  };
  Capabilities found = 0;
  FOR_EACH(sample, samples, COUNT_OF(samples)) {
    found |= runs(arena, client, sample->sql, NULL) ? sample->capability : 0;
  }
  return found;
}

static void survey_driver(Arena *arena, Survey *survey, Client *client) {
  enum { COLUMNS_OF_A_PLAN = 4 };
  Tryout tryout = tryout_open(arena, client);
  tryout_run(&tryout, SAMPLE_SET_UP);
  if (tryout_run(&tryout, "SELECT a FROM t").steps)
    survey->capabilities |= CAN_COUNT_STEPS;
  if (tryout_run(&tryout, "EXPLAIN QUERY PLAN SELECT a FROM t").rows.width == COLUMNS_OF_A_PLAN)
    survey->capabilities |= CAN_SHOW_PLANS;
  survey->can_be_interrupted = tryout_interrupt(&tryout).status == STATUS_OVER_BUDGET;
  tryout_close(&tryout);
}

void survey_engine(Survey *survey, Client *client, Engine *judge) {
  // The judge or the protocol gives these to any engine.
  const Capabilities given = CAN_READ_CATALOG | CAN_COMPARE_PROGRAMS | CAN_PROBE |
                             CAN_WATCH_EFFECTS | CAN_BE_MODELLED | CAN_COUNT_CHANGES |
                             CAN_CHANGE_SETTINGS;
  Arena arena = {0};
  survey_features(&arena, survey, client, engine_dialect(judge));
  survey->capabilities = given | capabilities_by_sql(&arena, client, judge->driver);
  survey_driver(&arena, survey, client);
  arena_free(&arena);
}
