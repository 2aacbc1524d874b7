#include "cli/findings/known.h"

#include "cli/check/load_case.h"
#include "cli/findings/entry.h"
#include "cli/system/crash_probe.h"
#include "cli/system/engines.h"
#include "cli/system/files.h"
#include "cli/system/trial.h"
#include "engines/engine_kind.h"
#include "grammar/syntax/print.h"
#include "harness/protocol/titles.h"
#include "harness/triage/known.h"

#include <string.h>

// The releases that may serve as witnesses. The newer one is, the fewer other bugs it shares.
typedef enum { NEWEST_RELEASE, NEAREST_RELEASE, RELEASE_ROLES } ReleaseRole;

typedef struct {
  const char *name;
  const InputFile *file;
  const Case *script;
  bool is_shipped;
  // The identity of the engine that it was found on, or "".
  const char *found_on;
  // The rest is worked out when first needed, on the engine under test.
  bool is_signed;
  Signatures signatures;
  // The title of its crash, or NULL.
  bool is_titled;
  const char *title;
  // Its case as triage leaves it, or NULL.
  const char *reduced_sql;
} KnownCase;

struct KnownCases {
  Arena *arena;
  KnownCase *items;
  size_t n_items;
  bool has_tried[RELEASE_ROLES];
  EngineBuild releases[RELEASE_ROLES];
};

// ---- Loading ----

static KnownCase *add_case(KnownCases *known, const char *name, const InputFile *file) {
  PUSH(known->arena, known, items,
       ((KnownCase){name, file, configured_case(known->arena, file, 0), .found_on = ""}));
  return &known->items[known->n_items - 1];
}

static void add_finding(KnownCases *known, const char *folder) {
  Arena *arena = known->arena;
  const Entry *entry = entry_read(arena, folder);
  if (!entry)
    return;
  KnownCase *added =
      add_case(known, entry->id, load_input_or_fail(arena, path_join(arena, folder, "case.pb")));
  added->found_on = entry->engine.identity;
  added->reduced_sql = entry->sql;
  added->is_signed = added->is_titled = !entry->is_signed;
  added->title = entry->is_signed ? NULL : entry->title;
}

static void add_path(KnownCases *known, const char *path) {
  Arena *arena = known->arena;
  Strings files = {0};
  files_find(arena, path, "", &files);
  for (size_t i = 0; i < files.n_items; i++) {
    const char *file = files.items[i];
    if (strcmp(basename(file), "finding.json") == 0)
      add_finding(known, path_sibling(arena, file, "."));
    else if (file == path ||
             (has_suffix(file, ".sql") && !path_exists(path_sibling(arena, file, "finding.json"))))
      add_case(known, printable(arena, file), load_input_or_fail(arena, file));
  }
}

KnownCases *known_cases_load(Arena *arena, Strings paths, bool with_shipped) {
  KnownCases *known = NEW(arena, KnownCases);
  known->arena = arena;
  for (size_t i = 0; i < paths.n_items; i++)
    add_path(known, paths.items[i]);
  for (const KnownScript *shipped = SHIPPED_KNOWN; with_shipped && shipped->name; shipped++)
    add_case(known, shipped->name, known_script_read(arena, engine_kind()->scripts, shipped))
        ->is_shipped = true;
  return known;
}

SealRequest known_cases_to_seal(const KnownCases *known, const EngineBuild *engine) {
  Arena *arena = known->arena;
  bool is_release = engine->source && is_pinned_release(arena, engine->source);
  SealRequest request = SEAL_REQUEST__INIT;
  FOR_EACH(item, known->items, known->n_items) {
    Bytes packed = case_pack(arena, item->script);
    SealRequest__Known one = SEAL_REQUEST__KNOWN__INIT;
    one.script = (ProtobufCBinaryData){packed.size, packed.data};
    one.is_own = is_release || strcmp(item->found_on, engine->provenance.identity) == 0;
    if (!version_exclusion(known->arena, item->file, engine->release))
      PUSH(arena, &request, known, arena_copy(arena, &one, sizeof one));
  }
  return request;
}

// ---- Likeness ----

typedef struct {
  Arena *arena;
  Signatures *signatures;
} Signing;

static TrialResult sign(TrialChild *child) {
  Signatures signatures = {0};
  known_sign(child->arena, &child->options, child->script, &signatures);
  FOR_EACH(signature, signatures.items, signatures.n_items) {
    SignatureText text = signature_text(child->arena, *signature);
    const char *lines = arena_format(child->arena, "%s\n%s", text.cures, text.constructs);
    job_send(child->job, lines, strlen(lines));
  }
  return TRIAL_PASSES;
}

static void take_signature(Bytes message, void *context) {
  const Signing *signing = context;
  char *constructs = arena_text(signing->arena, (const char *)message.data, message.size);
  const char *cures = strsep(&constructs, "\n");
  PUSH(signing->arena, signing->signatures, items,
       signature_parse(signing->arena, (SignatureText){cures, constructs}));
}

static Signatures signatures_of(KnownCases *known, KnownCase *item, const Rig *rig) {
  if (!item->is_signed)
    trial_run(known->arena, (Trial){rig, item->script, .body = sign, .listen = take_signature,
                                    .context = &(Signing){known->arena, &item->signatures}});
  item->is_signed = true;
  return item->signatures;
}

static const char *title_of(KnownCases *known, KnownCase *item, const Rig *rig) {
  bool may_crash = item->script->needs_sanitizers ||
                   (!item->is_shipped && !signatures_of(known, item, rig).n_items);
  for (size_t i = 0; may_crash && !item->is_titled && i < rig->engine.workers.n_items; i++) {
    const CrashProof *proof = probe_crash(known->arena, rig->engine.workers.items[i],
                                          (CrashProbe){item->script, rig->oracles});
    item->title = proof ? proof->title : NULL;
    item->is_titled = proof != NULL;
  }
  item->is_titled = true;
  return item->title;
}

static bool resembles(KnownCases *known, KnownCase *item, const Rig *rig, const Entry *entry) {
  if (version_exclusion(known->arena, item->file, rig->engine.release))
    return false;
  if (!entry->is_signed) {
    const char *title = title_of(known, item, rig);
    return title && same_title(title, entry->title);
  }
  Signatures signatures = signatures_of(known, item, rig);
  FOR_EACH(signature, signatures.items, signatures.n_items) {
    if (signature_covers(*signature, entry->signature))
      return true;
  }
  return false;
}

// ---- Witnesses ----

static const char *release_for(Arena *arena, ReleaseRole role, int tested_version) {
  Strings releases = pinned_releases(arena);
  size_t at = releases.n_items - 1;
  for (int version = 0; role == NEAREST_RELEASE && at > 0; at--) {
    if (version_parse(releases.items[at], 0, &version) && version <= tested_version)
      break;
  }
  return releases.items[at];
}

// NULL if it cannot be had.
static EngineBuild *release_build(KnownCases *known, ReleaseRole role, const Rig *rig) {
  EngineBuild *release = &known->releases[role];
  if (!known->has_tried[role]) {
    *release = engine_build_if_possible(known->arena,
                                        release_for(known->arena, role, rig->engine.release));
    if (release->library && !strcmp(release->provenance.identity, rig->engine.provenance.identity))
      *release = rig->engine;
  }
  known->has_tried[role] = true;
  return release->library ? release : NULL;
}

typedef struct {
  Arena *scratch;
  KnownCases *known;
  const Triage *triage;
  const Entry *entry;
  // As it was reported, and as triage left it.
  const Case *report;
  const Case *reduced;
  uint64_t bucket;
} Hearing;

typedef enum { NO_WITNESS, SAME_ON_WITNESS, DIFFERS_ON_WITNESS } Testimony;

static bool is_inherited_from(const Hearing *hearing, const Rig *with_witness, const Case *script,
                              bool every_variant) {
  TrialEnd end = trial_run(hearing->scratch, (Trial){with_witness, script, every_variant});
  return end.result == TRIAL_PASSES && end.stats.inherited;
}

static Testimony testify_to_mismatch(const Hearing *hearing, const KnownCase *item,
                                     const EngineBuild *witness) {
  Rig alone = rig_of(*witness, every_oracle());
  if (trial_run(hearing->scratch, (Trial){&alone, item->script, true}).result != TRIAL_FAILS)
    return NO_WITNESS;
  Triage against = *hearing->triage;
  against.rig = rig_of(against.rig.engine, against.rig.oracles);
  against.rig.second = *witness;
  against.rig.second_is_base = true;
  if (!is_inherited_from(hearing, &against.rig, hearing->reduced, false))
    return DIFFERS_ON_WITNESS;
  if (is_inherited_from(hearing, &against.rig, hearing->report, against.every_variant))
    return SAME_ON_WITNESS;
  // Reduction has slipped from something else to the known bug, so it is done again with a guard.
  triage_mismatch(hearing->scratch, &against, hearing->report);
  return DIFFERS_ON_WITNESS;
}

static Testimony testify_to_crash(const Hearing *hearing, const KnownCase *item,
                                  EngineBuild *witness) {
  const Rig *rig = &hearing->triage->rig;
  const char *title = hearing->entry->title;
  for (size_t i = 0; i < rig->engine.worker_products.n_items; i++) {
    if (i == witness->workers.n_items)
      engine_add_worker(hearing->known->arena, witness, rig->engine.worker_products.items[i]);
    const char *worker = witness->workers.items[i];
    if (crashes_alike(hearing->scratch, worker, (CrashProbe){item->script, rig->oracles}, title))
      return crashes_alike(hearing->scratch, worker,
                           (CrashProbe){hearing->report, rig->oracles, hearing->bucket}, title)
                 ? SAME_ON_WITNESS
                 : DIFFERS_ON_WITNESS;
  }
  return NO_WITNESS;
}

static bool is_the_same_case(const Hearing *hearing, KnownCase *item) {
  if (!item->reduced_sql) {
    Triage aside = *hearing->triage;
    aside.folder = arena_format(hearing->scratch, "%s-known", aside.folder);
    aside.every_variant = true;
    aside.keeps_case = false;
    bool fails =
        triage_case(hearing->scratch, &aside, item->script, REPORT_MISMATCH, 0) == TRIAGED_FINDING;
    item->reduced_sql = fails ? entry_read(hearing->known->arena, aside.folder)->sql : "";
  }
  return strcmp(item->reduced_sql, hearing->entry->sql) == 0;
}

// Every shipped bug is in the newest release. A user's may be older, or in no release at all.
static bool is_excused_by(const Hearing *hearing, KnownCase *item) {
  const Rig *rig = &hearing->triage->rig;
  bool is_where_found = strcmp(item->found_on, rig->engine.provenance.identity) == 0;
  ReleaseRole end = item->is_shipped ? NEAREST_RELEASE : RELEASE_ROLES;
  for (ReleaseRole role = 0; !is_where_found && role < end; role++) {
    EngineBuild *release = release_build(hearing->known, role, rig);
    // Workers take minutes to build, so a user's crash is tried only on the nearest release.
    if (!release || (!hearing->entry->is_signed && role + 1 < end))
      continue;
    Testimony testimony = hearing->entry->is_signed ? testify_to_mismatch(hearing, item, release)
                                                    : testify_to_crash(hearing, item, release);
    if (testimony != NO_WITNESS)
      return testimony == SAME_ON_WITNESS;
  }
  return is_where_found || (!item->is_shipped && is_the_same_case(hearing, item));
}

const char *known_excuse(Arena *scratch, KnownCases *known, const Triage *triage,
                         const Case *report, uint64_t bucket) {
  Case *alone = tree_shallow(scratch, report);
  alone->n_earlier = 0;
  Hearing hearing = {scratch, known,
                     triage,  entry_read(scratch, triage->folder),
                     alone,   entry_case(scratch, triage->folder),
                     bucket};
  const char *resembled = NULL;
  for (KnownCase *item = known->items; item < known->items + known->n_items; item++) {
    if (!resembles(known, item, &triage->rig, hearing.entry))
      continue;
    if (is_excused_by(&hearing, item))
      return item->name;
    resembled = resembled ? resembled : item->name;
  }
  if (resembled) {
    Entry *entry = entry_read(scratch, triage->folder);
    entry->resembles = resembled;
    entry_write(scratch, triage->folder, entry);
  }
  return NULL;
}
