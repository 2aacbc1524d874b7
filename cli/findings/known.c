#include "cli/findings/known.h"

#include "cli/check/load_case.h"
#include "cli/findings/title.h"
#include "cli/system/crash_probe.h"
#include "cli/system/engines.h"
#include "cli/system/files.h"
#include "cli/system/kept_trial.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"
#include "grammar/syntax/print.h"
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
  KnownForms forms;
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
  Acceptances accepted;
  bool has_tried[RELEASE_ROLES];
  EngineBuild releases[RELEASE_ROLES];
};

// ---- Loading ----

static KnownCase *add_case(KnownCases *known, const char *name, const InputFile *file) {
  PUSH(known->arena, known, items,
       ((KnownCase){name, file, configured_case(known->arena, file, 0), .found_on = ""}));
  return &known->items[known->n_items - 1];
}

static void add_file(KnownCases *known, const char *path) {
  Arena *arena = known->arena;
  const InputFile *file = load_input_or_fail(arena, path);
  // A pipe cannot be read again.
  const char *comments =
      file->script && path_is_file(path)
          ? acceptance_comments_in(
                arena, (char *)as_plain_text(arena, file_read(arena, path, SIZE_MAX)).data)
          : "";
  if (!comments)
    fail("%s must accept one change, with the three comments of its repro.sql", path);
  if (*comments)
    PUSH(arena, &known->accepted, items,
         ((Acceptance){printable(arena, path), comments, configured_case(arena, file, 0)}));
  else
    add_case(known, printable(arena, path), file);
}

static void add_finding(KnownCases *known, const char *folder) {
  Arena *arena = known->arena;
  const Entry *entry = entry_read(arena, folder);
  if (entry && entry_is_change(entry))
    add_file(known, path_sibling(arena, folder, "repro.sql"));
  if (!entry || entry_is_change(entry))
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
  files_find(arena, path, &files);
  for (size_t i = 0; i < files.n_items; i++) {
    const char *file = files.items[i];
    if (strcmp(basename(file), "finding.json") == 0)
      add_finding(known, path_sibling(arena, file, "."));
    else if (file == path ||
             (has_suffix(file, ".sql") && !path_exists(path_sibling(arena, file, "finding.json"))))
      add_file(known, file);
  }
}

KnownCases *known_cases_load(Arena *arena, Strings paths, bool with_shipped) {
  KnownCases *known = NEW(arena, KnownCases);
  known->arena = arena;
  for (size_t i = 0; i < paths.n_items; i++)
    add_path(known, paths.items[i]);
  for (const KnownScript *shipped = SHIPPED_KNOWN; with_shipped && shipped->name; shipped++) {
    if (strcmp(shipped->kind, engine_kind()->id) == 0)
      add_case(known, shipped->name, known_script_read(arena, engine_kind()->scripts, shipped))
          ->is_shipped = true;
  }
  return known;
}

Acceptances known_acceptances(const KnownCases *known) {
  return known->accepted;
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
  FOR_EACH(acceptance, known->accepted.items, known->accepted.n_items) {
    Bytes packed = case_pack(arena, acceptance->script);
    AcceptedChange *one = NODE(arena, accepted_change);
    one->comments = (char *)acceptance->comments;
    one->script = (ProtobufCBinaryData){packed.size, packed.data};
    PUSH(arena, &request, accepted, one);
  }
  return request;
}

// ---- Likeness ----

// Each form is one message: its identity, its effect and its packed case, with a NUL between them.
static void send_forms(TrialChild *child, SignedFindings found) {
  Arena *arena = child->arena;
  FOR_EACH(one, found.items, found.n_items) {
    Text message = {.arena = arena};
    text_format(&message, "%s%c%s%c", identity_text(arena, one->identity), '\0',
                finding_effect(arena, one->finding, *one->identity.signature), '\0');
    Bytes packed = case_pack(arena, one->finding->script);
    text_add_bytes(&message, packed.data, packed.size);
    job_send(child->job, message.bytes, message.length);
  }
}

static TrialResult sign(TrialChild *child) {
  send_forms(child, known_sign(child->arena, &child->options, child->script));
  return TRIAL_PASSES;
}

static void add_form(Arena *arena, KnownCase *item, Bytes message) {
  const char *text = (const char *)message.data;
  const char *effect = text + strlen(text) + 1;
  size_t start = (size_t)(effect - text) + strlen(effect) + 1;
  KnownForm form = {item->name, identity_parse(arena, text),
                    .script = case_unpack(arena, message.data + start, message.size - start)};
  if (form.script)
    form.looks = looks_of(arena, effect, *form.identity.signature, print_case(arena, form.script));
  PUSH(arena, &item->forms, items, form);
}

// An empty message ends the forms of each.
static TrialResult sign_shipped(TrialChild *child) {
  const KnownCases *known = child->context;
  FOR_EACH(item, known->items, known->n_items) {
    if (item->is_shipped)
      send_forms(child, known_sign_reduced(child->arena, &child->options, item->script));
    job_send(child->job, "", 1);
  }
  return TRIAL_PASSES;
}

// A driver takes longer to start than such a script takes to sign, so one serves them all.
static void sign_shipped_together(KnownCases *known, const Rig *rig) {
  Messages forms = trial_run(known->arena, (Trial){rig, known->items->script, .body = sign_shipped,
                                                   .context = known})
                       .messages;
  KnownCase *item = known->items;
  FOR_EACH(form, forms.items, forms.n_items) {
    if (form->size > 1)
      add_form(known->arena, item, *form);
    item += form->size == 1;
  }
  for (item = known->items; item < known->items + known->n_items; item++)
    item->is_signed |= item->is_shipped;
}

static KnownForms mismatches_of(KnownCases *known, KnownCase *item, const Rig *rig) {
  if (!item->is_signed && item->is_shipped && rig->engine.judge_library)
    sign_shipped_together(known, rig);
  if (item->is_signed || version_exclusion(known->arena, item->file, rig->engine.release))
    return item->forms;
  Messages forms = kept_trial(known->arena, "signatures", (Trial){rig, item->script, .body = sign});
  FOR_EACH(form, forms.items, forms.n_items) {
    add_form(known->arena, item, *form);
  }
  item->is_signed = true;
  return item->forms;
}

KnownForms known_forms(Arena *scratch, KnownCases *known, const Rig *rig) {
  KnownForms all = {0};
  for (KnownCase *item = known->items; item < known->items + known->n_items; item++) {
    KnownForms forms = mismatches_of(known, item, rig);
    FOR_EACH(form, forms.items, forms.n_items) {
      if (form->script)
        PUSH(scratch, &all, items, *form);
    }
  }
  return all;
}

static const char *title_of(KnownCases *known, KnownCase *item, const Rig *rig) {
  bool may_crash =
      item->script->needs_sanitizers ||
      ((!item->is_shipped || rig->engine.is_prebuilt) && !mismatches_of(known, item, rig).n_items);
  for (size_t i = 0; may_crash && !item->is_titled && i < rig->engine.workers.n_items; i++) {
    const CrashProof *proof = probe_crash(known->arena, rig->engine.workers.items[i],
                                          (CrashProbe){item->script, rig->oracles});
    item->title = proof ? proof->title : NULL;
    item->is_titled = proof != NULL;
  }
  item->is_titled = true;
  return item->title;
}

static bool covers(KnownCases *known, KnownCase *item, const Rig *rig, const Entry *entry) {
  if (entry_is_change(entry) || version_exclusion(known->arena, item->file, rig->engine.release))
    return false;
  if (!entry->is_signed) {
    const char *title = title_of(known, item, rig);
    return title && identity_covers((Identity){entry->kind, NULL, title}, entry_identity(entry));
  }
  KnownForms forms = mismatches_of(known, item, rig);
  FOR_EACH(form, forms.items, forms.n_items) {
    if (identity_covers(form->identity, entry_identity(entry)))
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

// A finding that triage has staged.
typedef struct {
  Arena *scratch;
  KnownCases *known;
  const Triage *triage;
  const Entry *entry;
  uint64_t bucket;
  // The same triage with the witness of a mismatch as the base, once there is one.
  Triage against_witness;
} Staged;

// These two return whether the release has the known bug, and set `witness` to it.
static bool witnesses_mismatch(Staged *staged, const KnownCase *item, const EngineBuild *release,
                               Witness *witness) {
  Rig *rig = &staged->against_witness.rig;
  *rig = rig_of(staged->triage->rig.engine, staged->triage->rig.oracles);
  rig->second = *release;
  rig->second_is_base = true;
  // Some bugs show only against the judge, and the witness must then be held against that too.
  const Rig *tested = &staged->triage->rig;
  if (tested->engine.judge_library && !tested->second_is_base) {
    rig->reference = tested->second.library;
    rig->oracles = tested->oracles;
  }
  *witness = trial_witness(staged->scratch, rig);
  return witness_fails(*witness, item->script);
}

static bool witnesses_crash(const Staged *staged, const KnownCase *item, EngineBuild *release,
                            Witness *witness) {
  const Rig *rig = &staged->triage->rig;
  for (size_t i = 0; i < rig->engine.worker_products.n_items; i++) {
    if (i == release->workers.n_items)
      engine_add_worker(staged->known->arena, release, rig->engine.worker_products.items[i]);
    *witness = worker_witness(staged->scratch, release->workers.items[i],
                              (CrashProbe){.oracles = rig->oracles, .bucket = staged->bucket});
    if (witness_shares_crash(*witness, item->script, (CrashPlace){staged->entry->title}))
      return true;
  }
  return false;
}

// Every shipped bug is in the newest release. A user's may be older. Workers take minutes to build,
// so a user's crash is tried only on the nearest release.
static bool find_witness(Staged *staged, const KnownCase *item, Witness *witness) {
  bool is_crash = !staged->entry->is_signed;
  ReleaseRole last = item->is_shipped ? NEWEST_RELEASE : NEAREST_RELEASE;
  for (ReleaseRole role = is_crash ? last : NEWEST_RELEASE; role <= last; role++) {
    EngineBuild *release = release_build(staged->known, role, &staged->triage->rig);
    if (release && (is_crash ? witnesses_crash(staged, item, release, witness)
                             : witnesses_mismatch(staged, item, release, witness)))
      return true;
  }
  return false;
}

// ---- Excusing ----

static const char *reduced_sql_of(const Staged *staged, KnownCase *item) {
  if (!item->reduced_sql) {
    Triage aside = *staged->triage;
    aside.folder = arena_format(staged->scratch, "%s-known", aside.folder);
    aside.every_variant = true;
    aside.keeps_case = false;
    bool fails =
        triage_case(staged->scratch, &aside, item->script, REPORT_MISMATCH, 0) == TRIAGED_FINDING;
    item->reduced_sql = fails ? entry_read(staged->known->arena, aside.folder)->sql : "";
  }
  return item->reduced_sql;
}

static KnownOrigin origin_of(const KnownCase *item, const EngineBuild *engine) {
  if (item->is_shipped)
    return KNOWN_SHIPPED;
  return strcmp(item->found_on, engine->provenance.identity) == 0 ? KNOWN_ON_THIS_ENGINE
                                                                  : KNOWN_FROM_USER;
}

// Then the proof is sure to come, and would only cost three processes.
static bool is_own_witness(const Staged *staged) {
  const Rig *rig = &staged->triage->rig;
  const EngineBuild *newest = release_build(staged->known, NEWEST_RELEASE, rig);
  return newest && newest->library == rig->engine.library;
}

static bool is_excused_by(Staged *staged, KnownCase *item, KnownCandidate failure) {
  KnownOrigin origin = origin_of(item, &staged->triage->rig.engine);
  if (item->is_shipped && is_own_witness(staged))
    origin = KNOWN_ON_THIS_ENGINE;
  Witness witness = {0};
  Proof proof =
      known_proof(origin, origin != KNOWN_ON_THIS_ENGINE && find_witness(staged, item, &witness));
  Excusal excusal = known_excuses(
      proof, witness, proof == PROOF_BY_SAME_SQL ? reduced_sql_of(staged, item) : NULL, failure);
  if (excusal == EXCUSED_ONLY_AS_REDUCED)
    triage_mismatch(staged->scratch, &staged->against_witness, failure.as_found);
  return excusal == EXCUSED;
}

const char *known_excuse(Arena *scratch, KnownCases *known, const Triage *triage,
                         const Case *report, uint64_t bucket) {
  Case *alone = tree_shallow(scratch, report);
  alone->n_earlier = 0;
  const Entry *found = entry_read(scratch, triage->folder);
  Staged staged = {scratch, known, triage, found, bucket, *triage};
  KnownCandidate failure = {alone,
                            triage->every_variant,
                            found->is_signed ? entry_case(scratch, triage->folder) : NULL,
                            {found->title},
                            found->sql};
  const char *resembled = NULL;
  for (KnownCase *item = known->items; item < known->items + known->n_items; item++) {
    if (!covers(known, item, &triage->rig, found))
      continue;
    if (is_excused_by(&staged, item, failure))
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

bool known_is_ruled_out(Arena *scratch, KnownCases *known, const Triage *triage, const char *name) {
  Staged staged = {scratch, known, triage, entry_read(scratch, triage->folder), 0, *triage};
  FOR_EACH(item, known->items, known->n_items) {
    Witness witness;
    if (strcmp(item->name, name) == 0 &&
        origin_of(item, &triage->rig.engine) != KNOWN_ON_THIS_ENGINE &&
        find_witness(&staged, item, &witness))
      return !witness_fails(witness, entry_case(scratch, triage->folder));
  }
  return false;
}
