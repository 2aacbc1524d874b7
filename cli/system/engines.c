#include "cli/system/engines.h"

#include "cli/system/checkout.h"
#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/trial.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"
#include "harness/driver/driver.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Empty if the script failed, in which case it has said why.
static Strings run_script(Arena *arena, const char *first, Strings rest) {
  const char *start[] = {resource_path(arena, "engine.sh"), "--kind", engine_kind()->recipe,
                         first ? first : ""};
  const char **argv = NEW_ARRAY(arena, const char *, COUNT_OF(start) + rest.n_items + 1);
  memcpy(argv, start, sizeof start);
  memcpy(argv + COUNT_OF(start), rest.items, rest.n_items * sizeof *argv);
  return split_lines(arena, child_output(arena, (Program){.argv = argv}));
}

Strings engine_products(Arena *arena, const char *source, Strings products) {
  Strings built = run_script(arena, source, products);
  if (!built.n_items)
    exit(EXIT_BAD_INPUT);
  return built;
}

const char *engine_product(Arena *arena, const char *source, const char *product) {
  return engine_products(arena, source, (Strings){&product, 1}).items[0];
}

const char *engine_product_if_possible(Arena *arena, const char *source, const char *product) {
  Strings built = run_script(arena, source, (Strings){&product, 1});
  return built.n_items ? built.items[0] : NULL;
}

SourceMap source_map_read(Arena *arena, const char *unit) {
  return source_map_parse(arena, engine_kind()->source,
                          (char *)file_read(arena, unit, SIZE_MAX).data);
}

// ---- What an engine is ----

// In shared memory.
typedef struct {
  char version[32];
  char source_id[128];
  int release;
  Dialect dialect;
  Vocabulary vocabulary;
  OracleSupport oracle_support;
} Facts;

static TrialResult inquire(TrialChild *child) {
  Facts *facts = child->context;
  const Engine *engine = child->options.engine;
  snprintf(facts->version, sizeof facts->version, "%s", engine->facts.version);
  snprintf(facts->source_id, sizeof facts->source_id, "%s", engine->facts.source_id);
  facts->release = engine_release(engine);
  facts->oracle_support = oracle_support(engine);
  facts->dialect = engine_dialect(engine);
  facts->vocabulary = *facts->dialect.vocabulary;
  facts->dialect.vocabulary = &facts->vocabulary;
  return TRIAL_PASSES;
}

static const char *extensions = "";
static uint64_t extensions_hash;

void engines_load_extensions(Arena *arena, Strings paths) {
  extensions_hash = HASH_START;
  for (size_t i = 0; i < paths.n_items; i++) {
    // As the shell does, it takes a name without its suffix.
    const char *suffixed = arena_format(arena, "%s.so", paths.items[i]);
    const char *path =
        path_exists(paths.items[i]) || !path_exists(suffixed) ? paths.items[i] : suffixed;
    Bytes library = file_read(arena, path, SIZE_MAX);
    if (strchr(path = path_absolute(arena, path), '\n'))
      fail("the path of an extension cannot hold a line break");
    extensions_hash = hash_bytes(extensions_hash, library.data, library.size);
    extensions = arena_format(arena, "%s%s%s", extensions, i ? "\n" : "", path);
  }
  setenv(EXTENSIONS_VARIABLE, extensions, true);
}

static EngineBuild describe(Arena *arena, const char *source, const char *library,
                            const char *identity) {
  source = !source ? "" : path_exists(source) ? path_absolute(arena, source) : source;
  Rig rig = {{source, library}};
  Facts *facts = shared_memory(sizeof *facts);
  TrialEnd end =
      trial_run(arena, (Trial){&rig, NODE(arena, case), .body = inquire, .context = facts});
  if (trial_was_cut_short(end))
    fail("this %s does not start: %s", engine_kind()->name, end.cause);
  if (*extensions)
    identity = arena_format(arena, "%s+%016" PRIx64, identity, extensions_hash);
  const char *checkout = checkout_of(arena, source);
  const char *commit = checkout ? checkout_commit(arena, checkout, "HEAD") : NULL;
  rig.engine.provenance = (Provenance){facts->version,
                                       facts->source_id,
                                       commit ? commit : "",
                                       commit && checkout_has_edits(arena, checkout),
                                       identity,
                                       extensions};
  rig.engine.release = facts->release;
  rig.engine.dialect = facts->dialect;
  rig.engine.oracle_support = &facts->oracle_support;
  return rig.engine;
}

EngineBuild engine_build(Arena *arena, const char *source, const char *library, Strings workers) {
  Strings products = {0};
  PUSH(arena, &products, items, library);
  PUSH(arena, &products, items, "identity");
  for (size_t i = 0; i < workers.n_items; i++)
    PUSH(arena, &products, items, workers.items[i]);
  Strings built = engine_products(arena, source, products);
  EngineBuild engine = describe(arena, source, built.items[0], built.items[1]);
  for (size_t i = 0; i < workers.n_items; i++) {
    PUSH(arena, &engine.workers, items, built.items[2 + i]);
    PUSH(arena, &engine.worker_products, items, workers.items[i]);
  }
  return engine;
}

EngineBuild engine_build_if_possible(Arena *arena, const char *source) {
  const char *products[] = {PLAIN_LIBRARY, "identity"};
  Strings built = run_script(arena, source, (Strings){products, COUNT_OF(products)});
  return built.n_items ? describe(arena, source, built.items[0], built.items[1]) : (EngineBuild){0};
}

bool is_pinned_release(Arena *arena, const char *source) {
  return has_string(pinned_releases(arena), source);
}

static bool is_compiled(Arena *arena, const char *path) {
  return strcmp(engine_product(arena, path, "source"), path_absolute(arena, path)) == 0 &&
         !path_is_folder(path);
}

EngineBuild revision_build(Arena *arena, const char *checkout, const char *commit,
                           const char *library, Strings workers) {
  const char *arguments[] = {checkout, commit};
  const char *exported = engine_products(arena, "--export", (Strings){arguments, 2}).items[0];
  EngineBuild engine = engine_build(arena, exported, library, workers);
  engine.provenance.commit = commit;
  engine.provenance.has_edits = false;
  return engine;
}

EngineBuild base_build(Arena *arena, const char *base, const char *changed, const char *library,
                       Strings workers) {
  if (is_pinned_release(arena, base))
    return engine_build(arena, base, library, workers);
  const char *checkout = changed ? checkout_of(arena, changed) : NULL;
  const char *commit = checkout ? checkout_commit(arena, checkout, base) : NULL;
  if (commit && path_exists(base))
    fail("--base %s is both a path and a revision: write ./%s or %.12s", base, base, commit);
  if (!commit && !path_exists(base))
    fail("--base %s is neither a file, a folder nor a pinned release, and %s", base,
         checkout ? why_no_revision(arena, checkout, base)
                  : "a revision needs --sqlite to name a git checkout, or a Fossil checkout (and "
                    "the package fossil)");
  if (!commit)
    return engine_build(arena, base, library, is_compiled(arena, base) ? (Strings){0} : workers);
  return revision_build(arena, checkout, commit, library, workers);
}

bool engine_has_source(const EngineBuild *engine) {
  return strcmp(engine->source, engine->library) != 0;
}

void engine_add_worker(Arena *arena, EngineBuild *engine, const char *product) {
  PUSH(arena, &engine->workers, items, engine_product(arena, engine->source, product));
  PUSH(arena, &engine->worker_products, items, product);
}

Strings pinned_releases(Arena *arena) {
  const char *name = arena_format(arena, "recipes/%s/releases.tsv", engine_kind()->recipe);
  Bytes table = file_read(arena, resource_path(arena, name), SIZE_MAX);
  Strings rows = split_lines(arena, (char *)table.data);
  Strings versions = {0};
  for (size_t i = 0; i < rows.n_items; i++)
    if (rows.items[i][0] != '#')
      PUSH(arena, &versions, items, arena_text(arena, rows.items[i], strcspn(rows.items[i], "\t")));
  return versions;
}
