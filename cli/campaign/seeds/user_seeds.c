#include "cli/campaign/seeds/user_seeds.h"

#include "cli/campaign/seeds/opaque_tables.h"
#include "cli/system/files.h"
#include "cli/system/trial.h"
#include "engines/engine_kind.h"
#include "grammar/reduce/excerpt.h"
#include "grammar/reduce/mask.h"
#include "grammar/tree/nodes.h"

// The first two leave room for what the generator adds.
enum { MOST_STATEMENTS = 150, MOST_BYTES = 24 << 10, MOST_ROOTS = 200 };

static bool fits(const Case *script) {
  return script->n_statements <= MOST_STATEMENTS && case__get_packed_size(script) <= MOST_BYTES;
}

// ---- In the trial, which sends each seed as a packed case ----

static void send_seed(const TrialChild *child, const Case *script) {
  if (!script->n_statements || !fits(script))
    return;
  Bytes packed = case_pack(child->arena, script);
  job_send(child->job, packed.data, packed.size);
}

typedef struct {
  Arena *arena;
  Session *session;
  // Optional: it gains stand-ins for the tables.
  Case *script;
} TableNotes;

static bool note_opaque_table(void *node, void *context) {
  const TableNotes *notes = context;
  Source *source = node;
  note_opaque_columns(notes->arena, notes->session, node);
  if (IS_NODE(node, source) && source->n_columns && notes->script && engine_kind()->dump)
    engine_kind()->add_stand_ins(notes->session, notes->arena, source, notes->script);
  return true;
}

// The statements that succeed, as the fuzzer should have them. A query need not be run to its end.
static Case *run_script(Arena *arena, Session *session, const Case *script) {
  Case *ran = NODE(arena, case);
  for (size_t i = 0; i < script->n_statements; i++) {
    const Outcome *outcome = session_replay(session, script->statements[i], NULL);
    bool is_long_query =
        script->statements[i]->verb == VERB__SELECT && outcome->answer.status == STATUS_OVER_BUDGET;
    if (outcome->answer.status != STATUS_OK && !is_long_query)
      continue;
    Statement *statement = with_parameter_values(arena, script->statements[i], outcome);
    inline_parameters(statement);
    tree_walk(statement, note_opaque_table, &(TableNotes){arena, session, ran});
    PUSH(arena, ran, statements, statement);
  }
  return ran;
}

static bool is_root(const Statement *statement) {
  bool lists_rows = statement->verb == VERB__INSERT &&
                    (!statement->select || statement->select->cores[0]->n_rows);
  return is_query_or_write(statement->verb)
             ? !lists_rows
             : verb_traits(statement->verb)->creates_table || statement->verb == VERB__CREATE_VIEW;
}

// Of many roots it takes some, spread evenly.
static Case choose_roots(Arena *arena, const Case *script, bool takes_schema) {
  Case roots = CASE__INIT;
  FOR_EACH(root, script->statements, script->n_statements) {
    if (is_root(*root) && (takes_schema || is_query_or_write((*root)->verb)))
      PUSH(arena, &roots, statements, *root);
  }
  size_t count = roots.n_statements < MOST_ROOTS ? roots.n_statements : MOST_ROOTS;
  for (size_t i = 0; i < count; i++)
    roots.statements[i] = roots.statements[i * roots.n_statements / count];
  roots.n_statements = count;
  return roots;
}

static void send_excerpts(const TrialChild *child, const Case *sample, Case roots) {
  FOR_EACH(root, roots.statements, roots.n_statements) {
    send_seed(child, excerpt_for(child->arena, sample, *root));
  }
}

// Queries quote the rows, so both get the same stand-ins.
static void mask_together(Arena *arena, const Case *sample, Case queries) {
  Case both = CASE__INIT;
  for (size_t i = 0; i < sample->n_statements; i++)
    PUSH(arena, &both, statements, sample->statements[i]);
  for (size_t i = 0; i < queries.n_statements; i++)
    PUSH(arena, &both, statements, queries.statements[i]);
  mask_values(arena, &both);
}

// A database can hold a table that the engine cannot make without the application's help.
static void tell_of_rejected_schema(Arena *arena, SessionOptions options, const Case *sample) {
  options.database_file = NULL;
  Session *session = session_open(&options);
  FOR_EACH(statement, sample->statements, sample->n_statements) {
    const Answer *answer =
        is_create((*statement)->verb) ? &session_replay(session, *statement, NULL)->answer : NULL;
    if (answer && answer->status != STATUS_OK)
      notice("%s of the database is not fuzzed: %s", (*statement)->name,
             engine_kind()->with_advice(arena, answer->message));
  }
  session_close(session);
}

static TrialResult make_seeds(TrialChild *child) {
  const bool *is_private = child->context;
  Arena *arena = child->arena;
  child->options.budget.query_steps = FUZZING_BUDGET.steps;
  Session *session = session_open(&child->options);
  const Case *ran = run_script(arena, session, child->script);
  if (!*is_private && fits(ran)) {
    send_seed(child, ran);
    return TRIAL_PASSES;
  }
  Case *sample = engine_kind()->dump ? engine_kind()->dump(session, arena, DUMP_SAMPLE) : NULL;
  if (!sample)
    return TRIAL_CANNOT_RUN;
  tree_walk(sample, note_opaque_table, &(TableNotes){arena, session});
  if (child->options.database_file && !child->script->n_statements)
    tell_of_rejected_schema(arena, child->options, sample);
  Case queries = choose_roots(arena, ran, false);
  if (*is_private)
    mask_together(arena, sample, queries);
  send_excerpts(child, sample, queries);
  if (!child->options.database_file || !child->script->n_statements)
    send_excerpts(child, sample, choose_roots(arena, sample, true));
  return TRIAL_PASSES;
}

// ---- In the campaign ----

bool has_private_data(const InputFile *file) {
  return file->database_file || (file->script && !file->sections && !fits(file->tree));
}

typedef struct {
  Arena *arena;
  const Settings *settings;
  const char *folder;
  const char *corpus;
  UserSeeds seeds;
} SeedWriter;

static void save_seed(SeedWriter *writer, Arena *scratch, Bytes packed) {
  file_write(arena_format(scratch, "%s/%zu", writer->folder, writer->seeds.count++), packed.data,
             packed.size);
  corpus_add(scratch, writer->corpus, packed);
  const Case *script = case_unpack(scratch, packed.data, packed.size);
  for (size_t i = 0; script && i < script->n_statements; i++) {
    if (verb_traits(script->statements[i]->verb)->creates_table)
      add_name(writer->arena, &writer->seeds.tables, script->statements[i]->name);
  }
}

// A script that crashes the engine gives no seeds, and is reported when it is checked.
static void write_seeds_of(SeedWriter *writer, const Case *script, bool is_private) {
  Arena scratch = {0};
  Rig alone = rig_of(writer->settings->triage.rig.engine, 0);
  TrialEnd end =
      trial_run(&scratch, (Trial){&alone, script, .body = make_seeds, .context = &is_private,
                                  .database_file = writer->settings->database_file});
  FOR_EACH(packed, end.messages.items, end.messages.n_items) {
    save_seed(writer, &scratch, *packed);
  }
  arena_free(&scratch);
}

UserSeeds user_seeds_write(Arena *arena, const Settings *settings, Seeds scripts,
                           const char *folder) {
  int release = settings->triage.rig.engine.release;
  SeedWriter writer = {arena, settings, folder, path_join(arena, settings->out, "corpus")};
  path_remove(folder);
  folder_make(folder);
  if (settings->database_file)
    write_seeds_of(&writer, NODE(arena, case), true);
  for (size_t i = 0; i < scripts.n_items; i++) {
    const InputFile *file = scripts.items[i];
    bool is_wanted =
        (file->script || !fits(file->tree)) && !version_exclusion(arena, file, release);
    if (!fits(file->tree) && !engine_kind()->dump)
      fail("%s is too large to fuzz from on %s; give a short script", file->path,
           engine_kind()->name);
    if (!has_private_data(file))
      seeds_add(arena, (Seeds){&file, 1}, release, writer.corpus);
    for (size_t j = 0; is_wanted && j < file->directives.configurations; j++)
      write_seeds_of(&writer, configured_case(arena, file, j), has_private_data(file));
  }
  return writer.seeds;
}
