#include "cli/check/database_copy.h"

#include "cli/system/files.h"
#include "cli/system/interruption.h"
#include "cli/system/private_folder.h"
#include "cli/system/trial.h"
#include "engines/engine_kind.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Each engine holds it in memory, beside the oracles' copies of its tables.
enum { MAX_DATABASE_BYTES = 512 << 20, SLOW_DATABASE_BYTES = 16 << 20 };

// Changes whenever one of the files does.
static const char *stamp_of(Arena *arena, const char *path, off_t *bytes) {
  const char *stamp = "";
  *bytes = 0;
  for (const char *const *suffix = engine_kind()->database_suffixes; *suffix; suffix++) {
    struct stat status = {0};
    stat(arena_format(arena, "%s%s", path, *suffix), &status);
    stamp = arena_format(arena, "%s %lld %lld.%ld", stamp, (long long)status.st_size,
                         (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    *bytes += status.st_size;
  }
  return stamp;
}

size_t database_bytes(Arena *arena, const char *path) {
  off_t bytes = 0;
  stamp_of(arena, path, &bytes);
  return (size_t)bytes;
}

static void copy_part(const char *path, const char *copy, const char *suffix) {
  Arena scratch = {0};
  const char *original = arena_format(&scratch, "%s%s", path, suffix);
  if (!*suffix || path_exists(original))
    file_copy(&scratch, original, arena_format(&scratch, "%s%s", copy, suffix));
  arena_free(&scratch);
}

const char *database_copy(Arena *arena, const char *path) {
  if (!path)
    return NULL;
  // An engine keeps its journals beside the file that a link points to.
  const char *real = realpath(path, arena_alloc(arena, PATH_MAX));
  if (!real)
    fail("cannot read %s: %s", path, strerror(errno));
  off_t bytes = 0;
  const char *stamp = stamp_of(arena, real, &bytes);
  if (bytes > MAX_DATABASE_BYTES)
    fail("%s: the database is larger than the limit of %d MiB", path, MAX_DATABASE_BYTES >> 20);
  const char *copy = path_join(arena, folder_make_private(arena), "database");
  for (const char *const *suffix = engine_kind()->database_suffixes; *suffix; suffix++)
    copy_part(real, copy, *suffix);
  if (strcmp(stamp, stamp_of(arena, real, &bytes)) != 0)
    fail("%s changed while it was being copied; name a copy made with %s", path,
         engine_kind()->backup_command);
  return copy;
}

typedef struct {
  const char *copy;
  Arena *arena;
  DumpExtent extent;
  // What the engine has said, or how it died.
  const char *complaint;
} CopyTrial;

static Session *open_copy(TrialChild *child) {
  child->options.database_file = ((const CopyTrial *)child->context)->copy;
  return session_open(&child->options);
}

static TrialResult check_integrity(TrialChild *child) {
  Answer report = session_ask(open_copy(child), child->arena, engine_kind()->first_integrity_error);
  const char *said = report.rows.count ? report.rows.values[0].bytes : report.message;
  if (strcmp(said, "ok") == 0)
    return TRIAL_PASSES;
  job_send(child->job, said, strlen(said));
  // Without one of the application's collations or functions it cannot run, which is no harm.
  return report.status == STATUS_OK || report.status == STATUS_UNEXPECTED ? TRIAL_FAILS
                                                                          : TRIAL_CANNOT_RUN;
}

static void take_complaint(Bytes message, void *context) {
  CopyTrial *trial = context;
  trial->complaint = printable(trial->arena, (const char *)message.data);
}

static TrialResult try_on_copy(CopyTrial *trial, EngineBuild engine, TrialBody *body) {
  Rig alone = rig_of(engine, 0);
  TrialEnd end = trial_run(
      trial->arena, (Trial){&alone, NODE(trial->arena, case), false, body, take_complaint, trial});
  if (end.result == TRIAL_BREAKS && !is_interrupted())
    fail("cannot read the database that --db names: %s", end.cause);
  trial->complaint = end.cause ? end.cause : trial->complaint;
  return end.result;
}

const char *database_verify(Arena *arena, const char *copy, const Rig *rig) {
  if (!copy)
    return NULL;
  CopyTrial trial = {copy, arena};
  if (database_bytes(arena, copy) > SLOW_DATABASE_BYTES)
    notice("checking the integrity of the database");
  const EngineBuild *trusted = rig->second.library ? &rig->second : &rig->engine;
  TrialResult on_trusted = try_on_copy(&trial, *trusted, check_integrity);
  if (on_trusted != TRIAL_PASSES && on_trusted != TRIAL_CANNOT_RUN)
    fail("%s %s finds fault with the database that --db names: %s", engine_kind()->name,
         trusted->provenance.version, trial.complaint);
  if (trusted == &rig->engine)
    return NULL;
  TrialResult result = try_on_copy(&trial, rig->engine, check_integrity);
  if (result == TRIAL_PASSES || (result == TRIAL_CANNOT_RUN && on_trusted == TRIAL_CANNOT_RUN))
    return NULL;
  return arena_format(arena, "%s finds no fault on %s %s, but on %s it says: %s",
                      engine_kind()->integrity_check, engine_kind()->name,
                      trusted->provenance.version, rig->engine.provenance.version, trial.complaint);
}

static TrialResult write_dump(TrialChild *child) {
  const Case *dump = engine_kind()->dump(open_copy(child), child->arena,
                                         ((const CopyTrial *)child->context)->extent);
  if (!dump)
    fail("a table of the database is too large to be made part of a finding; only 'planfuzz check' "
         "can use it");
  Bytes packed = case_pack(child->arena, dump);
  file_write(path_sibling(child->arena, child->options.database_file, "dump"), packed.data,
             packed.size);
  return TRIAL_PASSES;
}

const Case *database_as_case(Arena *arena, const char *copy, const Rig *rig, DumpExtent extent) {
  if (!copy)
    return NULL;
  CopyTrial trial = {copy, arena, extent};
  if (try_on_copy(&trial, rig->engine, write_dump) != TRIAL_PASSES)
    return NULL;
  Bytes packed = file_read(arena, path_sibling(arena, copy, "dump"), SIZE_MAX);
  return case_unpack(arena, packed.data, packed.size);
}

const Case *case_on_database(Arena *arena, const Case *database, const Case *script) {
  if (!database)
    return script;
  Case *whole = tree_shallow(arena, script);
  whole->n_statements = 0;
  for (size_t i = 0; i < database->n_statements; i++)
    PUSH(arena, whole, statements, database->statements[i]);
  for (size_t i = 0; i < script->n_statements; i++)
    PUSH(arena, whole, statements, script->statements[i]);
  return whole;
}
