#include "cli/campaign/foundations.h"

#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/trial.h"
#include "grammar/reduce/excerpt.h"
#include "grammar/tree/nodes.h"
#include "harness/session/dump.h"

// The first two leave room for what the generator adds.
enum { MOST_STATEMENTS = 150, MOST_BYTES = 24 << 10, MOST_ROOTS = 200 };

// In shared memory.
typedef struct {
  const char *folder;
  const char *corpus;
  const char *database_file;
  size_t count;
} Site;

static bool fits(const Case *script) {
  return script->n_statements <= MOST_STATEMENTS && case__get_packed_size(script) <= MOST_BYTES;
}

static void save(Arena *arena, Site *site, const Case *script) {
  if (!script->n_statements || !fits(script))
    return;
  Bytes packed = case_pack(arena, script);
  file_write(arena_format(arena, "%s/%zu", site->folder, site->count), packed.data, packed.size);
  corpus_add(arena, site->corpus, packed);
  site->count++;
}

typedef struct {
  Arena *arena;
  Session *session;
  // Optional: it gains stand-ins for the tables.
  Case *script;
} Noting;

static void note_columns(const Noting *noting, const char *name, char ***columns, size_t *count) {
  const Object *table = catalog_relation(session_catalog(noting->session), name);
  if (!table || table->kind != OBJECT_OPAQUE || table->is_reflective)
    return;
  *columns = NEW_ARRAY(noting->arena, char *, table->columns.n_items);
  *count = 0;
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    if (!column->hidden)
      (*columns)[(*count)++] = column->name;
  }
}

static bool note_opaque_table(void *node, void *context) {
  const Noting *noting = context;
  Source *source = node;
  Statement *statement = node;
  if (IS_NODE(node, source))
    note_columns(noting, source->name, &source->columns, &source->n_columns);
  else if (IS_NODE(node, statement) && statement->module == MODULE__unlisted_module)
    note_columns(noting, statement->name, &statement->columns, &statement->n_columns);
  if (IS_NODE(node, source) && source->n_columns && noting->script)
    session_add_stand_ins(noting->session, noting->arena, source, noting->script);
  return true;
}

// The statements that succeed, as the fuzzer should have them.
static Case *run_script(Arena *arena, Session *session, const Case *script) {
  Case *ran = NODE(arena, case);
  for (size_t i = 0; i < script->n_statements; i++) {
    const Outcome *outcome = session_replay(session, script->statements[i], NULL);
    if (outcome->answer.status != STATUS_OK)
      continue;
    Statement *statement = with_parameter_values(arena, script->statements[i], outcome);
    inline_parameters(statement);
    tree_walk(statement, note_opaque_table, &(Noting){arena, session, ran});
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
static void save_excerpts(Arena *arena, Site *site, const Case *sample, const Case *roots) {
  Case chosen = CASE__INIT;
  FOR_EACH(root, roots->statements, roots->n_statements) {
    if (is_root(*root) && (roots == sample || is_query_or_write((*root)->verb)))
      PUSH(arena, &chosen, statements, *root);
  }
  size_t count = chosen.n_statements < MOST_ROOTS ? chosen.n_statements : MOST_ROOTS;
  for (size_t i = 0; i < count; i++)
    save(arena, site,
         excerpt_for(arena, sample, chosen.statements[i * chosen.n_statements / count]));
}

static TrialResult lay(TrialChild *child) {
  Site *site = child->context;
  Arena *arena = child->arena;
  child->options.database_file = site->database_file;
  Session *session = session_open(&child->options);
  const Case *ran = run_script(arena, session, child->script);
  if (!site->database_file && fits(ran)) {
    save(arena, site, ran);
    return TRIAL_PASSES;
  }
  Case *sample = session_dump(session, arena, DUMP_SAMPLE);
  if (!sample)
    return TRIAL_CANNOT_RUN;
  tree_walk(sample, note_opaque_table, &(Noting){arena, session});
  save_excerpts(arena, site, sample, ran);
  if (!site->database_file || !child->script->n_statements)
    save_excerpts(arena, site, sample, sample);
  return TRIAL_PASSES;
}

// A script that crashes the engine lays none, and is reported when it is checked.
size_t foundations_lay(Arena *arena, const Settings *settings, Seeds scripts, const char *folder) {
  Rig alone = rig_of(settings->triage.rig.engine, 0);
  Site *site = shared_memory(sizeof *site);
  *site = (Site){folder, path_join(arena, settings->out, "corpus"), settings->database_file};
  path_remove(folder);
  folder_make(folder);
  if (site->database_file)
    trial_run(arena, (Trial){&alone, NODE(arena, case), .body = lay, .context = site});
  for (size_t i = 0; i < scripts.n_items; i++) {
    const InputFile *file = scripts.items[i];
    bool is_wanted = (file->script || !fits(file->tree)) &&
                     !version_exclusion(file, alone.engine.dialect.version);
    for (size_t j = 0; is_wanted && j < file->directives.configurations; j++)
      trial_run(arena,
                (Trial){&alone, configured_case(arena, file, j), .body = lay, .context = site});
  }
  return site->count;
}
