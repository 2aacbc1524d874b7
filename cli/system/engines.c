#include "cli/system/engines.h"

#include "cli/system/checkout.h"
#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/trial.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"
#include "harness/driver/driver.h"

#include <inttypes.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

// Empty if the script failed, in which case it has said why.
static Strings run_script(Arena *arena, Strings first, Strings rest) {
  const char *start[] = {resource_path(arena, engine_kind()->script), "--kind",
                         engine_kind()->recipe};
  const Strings parts[] = {{start, COUNT_OF(start)}, first, rest};
  Strings argv = {0};
  FOR_EACH(part, parts, COUNT_OF(parts)) {
    for (size_t i = 0; i < part->n_items; i++)
      PUSH(arena, &argv, items, part->items[i]);
  }
  PUSH(arena, &argv, items, NULL);
  return split_lines(arena, child_output(arena, (Program){.argv = argv.items}));
}

Strings engine_script(Arena *arena, const char *option, const char *first, const char *second) {
  Strings lines =
      run_script(arena, (Strings){&option, 1}, (Strings){(const char *[]){first, second}, 2});
  if (!lines.n_items)
    exit(EXIT_BAD_INPUT);
  return lines;
}

// A checkout is read only once. That saves time, and keeps edits out of a command that has begun.
static Strings make_products(Arena *arena, const char *source, Strings products) {
  static json_t *folders;
  folders = folders ? folders : json_object();
  source = source ? source : "";
  if (engine_kind()->is_piped)
    return run_script(arena, (Strings){&source, 1}, products);
  const char *folder = json_string_value(json_object_get(folders, source));
  if (folder)
    return run_script(arena, (Strings){(const char *[]){"--at", folder, source}, 3}, products);
  Strings built = run_script(arena, (Strings){(const char *[]){source, "source"}, 2}, products);
  if (!built.n_items)
    return built;
  json_object_set_new_nocheck(folders, source, json_string_nocheck(built.items[0]));
  return (Strings){built.items + 1, built.n_items - 1};
}

Strings engine_products(Arena *arena, const char *source, Strings products) {
  Strings built = make_products(arena, source, products);
  if (!built.n_items)
    exit(EXIT_BAD_INPUT);
  return built;
}

const char *engine_product(Arena *arena, const char *source, const char *product) {
  return engine_products(arena, source, (Strings){&product, 1}).items[0];
}

const char *engine_product_if_possible(Arena *arena, const char *source, const char *product) {
  Strings built = make_products(arena, source, (Strings){&product, 1});
  return built.n_items ? built.items[0] : NULL;
}

SourceMap source_map_read(Arena *arena, const char *unit) {
  return source_map_parse(arena, engine_kind()->source,
                          (char *)file_read(arena, unit, SIZE_MAX).data);
}

// ---- What an engine is ----

// In shared memory.
typedef struct {
  char version[80];
  char source_id[128];
  int release;
  Dialect dialect;
  Vocabulary vocabulary;
  OracleSupport oracle_support;
  char judge_library[PATH_MAX];
  Dialect lacks_of_its_own;
  bool cannot_be_interrupted;
  bool counts_edges;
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
  facts->lacks_of_its_own = engine->facts.lacks_of_its_own;
  if (engine->facts.judge)
    snprintf(facts->judge_library, sizeof facts->judge_library, "%s", engine->facts.judge_library);
  facts->cannot_be_interrupted = engine->facts.cannot_be_interrupted;
  facts->counts_edges = engine_edges(engine).count > 0;
  return TRIAL_PASSES;
}

static Strings lacked_features(Arena *arena, const Facts *facts) {
  Strings names = {0};
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
    if (!dialect_has(&facts->lacks_of_its_own, feature))
      PUSH(arena, &names, items, feature_name(arena, feature));
  }
  return names;
}

static const char *extensions = "";
static uint64_t extensions_hash;

void engines_load_extensions(Arena *arena, Strings paths) {
  if (paths.n_items && engine_kind()->is_piped)
    fail("--load cannot work through a driver; have the driver load the extension");
  if (paths.n_items && engine_kind()->is_prebuilt)
    fail("--load does not work with %s", engine_kind()->name);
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
  const char *checkout = engine_kind()->is_piped ? NULL : checkout_of(arena, source);
  const char *commit = checkout ? checkout_commit(arena, checkout, "HEAD") : NULL;
  rig.engine.provenance = (Provenance){facts->version,
                                       facts->source_id,
                                       commit ? commit : "",
                                       commit && checkout_has_edits(arena, checkout),
                                       identity,
                                       extensions};
  rig.engine.is_prebuilt = engine_kind()->is_prebuilt;
  rig.engine.counts_edges = facts->counts_edges;
  rig.engine.release = facts->release;
  rig.engine.dialect = facts->dialect;
  rig.engine.oracle_support = &facts->oracle_support;
  rig.engine.judge_library = *facts->judge_library ? facts->judge_library : NULL;
  rig.engine.cannot_be_interrupted = facts->cannot_be_interrupted;
  rig.engine.lacked_features = lacked_features(arena, facts);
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

EngineBuild engine_in_library(Arena *arena, const char *library) {
  return describe(arena, library, library, "");
}

EngineBuild engine_build_if_possible(Arena *arena, const char *source) {
  const char *products[] = {PLAIN_LIBRARY, "identity"};
  Strings built = make_products(arena, source, (Strings){products, COUNT_OF(products)});
  return built.n_items ? describe(arena, source, built.items[0], built.items[1]) : (EngineBuild){0};
}

bool is_pinned_release(Arena *arena, const char *source) {
  return has_string(pinned_releases(arena), source);
}

bool is_compiled(Arena *arena, const char *source) {
  return source && path_is_file(source) &&
         strcmp(engine_product(arena, source, "source"), path_absolute(arena, source)) == 0;
}

static const char *exported(Arena *arena, const char *checkout, const char *commit) {
  return engine_script(arena, "--export", checkout, commit).items[0];
}

EngineBuild revision_build(Arena *arena, const char *checkout, const char *commit,
                           const char *library, Strings workers) {
  EngineBuild engine = engine_build(arena, exported(arena, checkout, commit), library, workers);
  engine.provenance.commit = commit;
  engine.provenance.has_edits = false;
  return engine;
}

// NULL unless the base is a revision of the source `changed`.
static const char *base_commit(Arena *arena, const char *base, const char *changed) {
  if (is_pinned_release(arena, base))
    return NULL;
  const char *checkout = changed ? checkout_of(arena, changed) : NULL;
  const char *commit = checkout ? checkout_commit(arena, checkout, base) : NULL;
  if (commit && path_exists(base))
    fail("--base %s is both a path and a revision: write ./%s or %.12s", base, base, commit);
  if (!commit && !path_exists(base))
    fail("--base %s is neither a file, a folder nor a pinned release, and %s", base,
         checkout ? why_no_revision(arena, checkout, base)
                  : "a revision needs --sqlite or --engine to name a git checkout, or a Fossil "
                    "checkout (and the package fossil)");
  return commit;
}

const char *base_source(Arena *arena, const char *base, const char *changed) {
  const char *commit = base_commit(arena, base, changed);
  return commit ? exported(arena, checkout_of(arena, changed), commit) : base;
}

bool is_another_commit(Arena *arena, const char *base, const char *changed) {
  const char *commit = base_commit(arena, base, changed);
  const char *head = commit ? checkout_commit(arena, checkout_of(arena, changed), "HEAD") : NULL;
  return head && strcmp(head, commit) != 0;
}

EngineBuild base_build(Arena *arena, const char *base, const char *changed, const char *library,
                       Strings workers) {
  const char *commit = base_commit(arena, base, changed);
  if (!commit)
    return engine_build(arena, base, library, is_compiled(arena, base) ? (Strings){0} : workers);
  return revision_build(arena, checkout_of(arena, changed), commit, library, workers);
}

bool engine_has_source(const EngineBuild *engine) {
  return engine->is_prebuilt ? engine->counts_edges : strcmp(engine->source, engine->library) != 0;
}

bool engine_has_workers(const EngineBuild *engine) {
  return engine->is_prebuilt || engine_has_source(engine);
}

void engine_add_worker(Arena *arena, EngineBuild *engine, const char *product) {
  bool can_sanitize = engine_has_source(engine) && strcmp(product, ADDRESS_WORKER) == 0;
  product = engine->is_prebuilt && !can_sanitize ? DRIVER_WORKER : product;
  PUSH(arena, &engine->workers, items, engine_product(arena, engine->source, product));
  PUSH(arena, &engine->worker_products, items, product);
}

void rig_add_worker(Arena *arena, Rig *rig, const char *product) {
  engine_add_worker(arena, &rig->engine, product);
  if (rig->second_is_base && engine_has_workers(&rig->second))
    engine_add_worker(arena, &rig->second, product);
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
