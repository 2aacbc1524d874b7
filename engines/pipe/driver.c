// The table for the harness of an engine behind the pipe. It is SQLite's, but for what goes down
// the pipe or to the judge.
#include "engines/pipe/database.h"
#include "engines/pipe/judge.h"
#include "engines/pipe/kind.h"
#include "engines/sqlite/driver/program.h"
#include "engines/sqlite/kind.h"
#include "grammar/tree/functions.h"
#include "harness/oracles/oracle.h"
#include "harness/subject/state.h"

#include <stdio.h>

typedef struct Loaded Loaded;
struct Loaded {
  PipeEngine engine;
  Vocabulary vocabulary;
  Driver driver;
  SessionHooks hooks;
  const Oracle *oracles[MAX_ORACLES + 1];
  const char *path;
  Loaded *older;
};

// A survey that is loaded twice is one engine, as a library is.
static Loaded *newest;

static EngineFacts describe(Engine *head) {
  Loaded *loaded = (Loaded *)head;
  const Survey *survey = &loaded->engine.survey;
  Vocabulary *vocabulary = &loaded->vocabulary;
  *vocabulary = *engine_dialect(loaded->engine.judge).vocabulary;
  for (size_t i = 0; i < vocabulary->count; i++)
    vocabulary->functions[i].is_worth_calling &= !survey->lacks_function[i];
  Dialect dialect = engine_dialect(loaded->engine.judge);
  dialect.vocabulary = vocabulary;
  for (size_t i = 0; i < sizeof dialect.lacks; i++)
    dialect.lacks[i] |= survey->dialect.lacks[i];
  // SQLite keeps these to itself, so no other engine is held to them.
  dialect_remove(&dialect, FEATURE_JSON_INTERNALS);
  dialect_remove(&dialect, FEATURE_INCIDENTAL_VALUES);
  // The protocol has no clock and no files, and one connection to each database.
  dialect_remove(&dialect, FEATURE_FIXED_CLOCK);
  dialect_remove(&dialect, FEATURE_VERB + VERB__OPEN);
  dialect_remove(&dialect, FEATURE_VERB + VERB__USE_CONNECTION);
  return (EngineFacts){survey->version,
                       survey->release,
                       "",
                       dialect,
                       survey->capabilities,
                       .is_remote = true,
                       .judge = loaded->engine.judge,
                       .judge_library = survey->judge,
                       .lacks_of_its_own = survey->dialect,
                       .cannot_be_interrupted = !survey->can_be_interrupted};
}

// Whether two texts mean the same is a matter of SQL, and not of the engine.
static bool compile_alike(const Subject *subject, const char *first, const char *second) {
  State *state = subject->progress->state;
  bool was_asking = ask_judge_instead(state, true);
  bool are_alike = sqlite_compile_alike(subject, first, second);
  ask_judge_instead(state, was_asking);
  return are_alike;
}

static void allow_probes(Database *database) {
  database_allow_probes(pipe_judge(database));
}

extern const Oracle SQLITE_DML_VARIANTS;

static void list_oracles(Loaded *loaded, const Oracle *const *of_sqlite) {
  const Dialect *dialect = &loaded->engine.survey.dialect;
  bool checks_integrity = dialect_has(dialect, FEATURE_PRAGMA + PRAGMA_ID__integrity_check);
  for (size_t count = 0; *of_sqlite; of_sqlite++) {
    if (checks_integrity || *of_sqlite != &SQLITE_DML_VARIANTS)
      loaded->oracles[count++] = *of_sqlite;
  }
}

static void copy_settings(Loaded *loaded, const SettingSql *of_sqlite) {
  static const PragmaId pragmas[SETTING_COUNT] = {
      [SETTING_AUTOMATIC_INDEXES] = PRAGMA_ID__automatic_index,
      [SETTING_REVERSE_SCANS] = PRAGMA_ID__reverse_unordered_selects,
      [SETTING_FOREIGN_KEYS] = PRAGMA_ID__foreign_keys};
  for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
    loaded->driver.settings[setting] = of_sqlite[setting];
    if (!dialect_has(&loaded->engine.survey.dialect, FEATURE_PRAGMA + pragmas[setting]))
      loaded->driver.settings[setting].query = NULL;
  }
}

static void fill_tables(Loaded *loaded) {
  const Driver *sqlite = loaded->engine.judge->driver;
  list_oracles(loaded, sqlite->oracles);
  loaded->hooks = *sqlite->session_hooks;
  loaded->hooks.lend_rows_to_judge = lend_rows_to_judge;
  loaded->hooks.take_rows_from_judge = take_rows_from_judge;
  loaded->driver = (Driver){.describe = describe,
                            .open = pipe_open,
                            .run = pipe_run,
                            .close = pipe_close,
                            .plan = sqlite->plan,
                            .compile_alike = compile_alike,
                            .statistics = sqlite->statistics,
                            .in_transaction = pipe_in_transaction,
                            .changes = pipe_changes,
                            .allow_probes = allow_probes,
                            .learn_relation = sqlite->learn_relation,
                            .learn_schema = sqlite->learn_schema,
                            .judge = pipe_judge,
                            .oracles = loaded->oracles,
                            .session_hooks = &loaded->hooks};
  copy_settings(loaded, sqlite->settings);
}

static bool read_survey(const char *path, Survey *survey) {
  FILE *file = fopen(path, "rbe");
  if (!file)
    return false;
  bool is_whole = fread(survey, sizeof *survey, 1, file) == 1 && fgetc(file) == EOF;
  fclose(file);
  return is_whole && memcmp(survey->mark, SURVEY_MARK, sizeof survey->mark) == 0;
}

Engine *load_library_or_survey(const char *path, const char **error) {
  static Arena arena;
  static Survey survey;
  for (Loaded *loaded = newest; loaded; loaded = loaded->older) {
    if (strcmp(loaded->path, path) == 0)
      return &loaded->engine.head;
  }
  if (!read_survey(path, &survey))
    return sqlite_load(path, error);
  Engine *judge = sqlite_load(survey.judge, error);
  if (!judge)
    return NULL;
  engine_make_second(judge);
  let_clock_run();
  Loaded *loaded = NEW(&arena, Loaded);
  loaded->engine.survey = survey;
  loaded->engine.judge = judge;
  loaded->engine.client.command = loaded->engine.survey.command;
  loaded->path = arena_format(&arena, "%s", path);
  loaded->older = newest;
  newest = loaded;
  fill_tables(loaded);
  engine_start(&loaded->engine.head, &loaded->driver);
  return &loaded->engine.head;
}
