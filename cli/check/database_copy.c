#include "cli/check/database_copy.h"

#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/private_folder.h"
#include "cli/system/trial.h"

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
  if (path && !engine_kind()->dump)
    fail("--db does not work with %s; give a dump as a script", engine_kind()->name);
  if (path && engine_kind()->is_piped)
    fail("--db cannot work through a driver, which gets no files; give the database's SQL instead");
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

static TrialEnd try_on_copy(Arena *arena, const char *copy, EngineBuild engine, TrialBody *body,
                            void *context) {
  Rig alone = rig_of(engine, 0);
  TrialEnd end = trial_run(arena, (Trial){&alone, NODE(arena, case), .body = body,
                                          .context = context, .database_file = copy});
  if (end.result == TRIAL_BREAKS && !is_interrupted())
    fail("cannot read the database that --db names: %s", end.cause);
  return end;
}

static TrialResult check_integrity(TrialChild *child) {
  Answer report = session_ask(session_open(&child->options), child->arena,
                              engine_kind()->first_integrity_error);
  const char *said = report.rows.count ? report.rows.values[0].bytes : report.message;
  if (strcmp(said, "ok") == 0)
    return TRIAL_PASSES;
  job_send(child->job, said, strlen(said));
  // Without one of the application's collations or functions it cannot run, which is no harm.
  return report.status == STATUS_OK || report.status == STATUS_UNEXPECTED ? TRIAL_FAILS
                                                                          : TRIAL_CANNOT_RUN;
}

// Of a check that has not passed: how the engine died, or what it said.
static const char *complaint_of(Arena *arena, TrialEnd end) {
  return end.cause ? end.cause : printable(arena, (const char *)end.messages.items[0].data);
}

const char *database_verify(Arena *arena, const char *copy, const Rig *rig) {
  if (!copy)
    return NULL;
  if (database_bytes(arena, copy) > SLOW_DATABASE_BYTES)
    notice("checking the integrity of the database");
  const EngineBuild *trusted = rig->second.library ? &rig->second : &rig->engine;
  TrialEnd on_trusted = try_on_copy(arena, copy, *trusted, check_integrity, NULL);
  if (on_trusted.result != TRIAL_PASSES && on_trusted.result != TRIAL_CANNOT_RUN)
    fail("%s %s finds fault with the database that --db names: %s", engine_kind()->name,
         trusted->provenance.version, complaint_of(arena, on_trusted));
  if (trusted == &rig->engine)
    return NULL;
  TrialEnd end = try_on_copy(arena, copy, rig->engine, check_integrity, NULL);
  if (end.result == TRIAL_PASSES ||
      (end.result == TRIAL_CANNOT_RUN && on_trusted.result == TRIAL_CANNOT_RUN))
    return NULL;
  return arena_format(arena, "%s finds no fault on %s %s, but on %s it says: %s",
                      engine_kind()->integrity_check, engine_kind()->name,
                      trusted->provenance.version, rig->engine.provenance.version,
                      complaint_of(arena, end));
}

static TrialResult send_dump(TrialChild *child) {
  const DumpExtent *extent = child->context;
  const Case *dump = engine_kind()->dump(session_open(&child->options), child->arena, *extent);
  if (!dump)
    fail("a table of the database is too large to be made part of a finding; only 'planfuzz check' "
         "can use it");
  Bytes packed = case_pack(child->arena, dump);
  job_send(child->job, packed.data, packed.size);
  return TRIAL_PASSES;
}

const Case *database_as_case(Arena *arena, const char *copy, const Rig *rig, DumpExtent extent) {
  if (!copy)
    return NULL;
  TrialEnd end = try_on_copy(arena, copy, rig->engine, send_dump, &extent);
  const Bytes *packed = end.messages.items;
  return end.result == TRIAL_PASSES ? case_unpack(arena, packed->data, packed->size) : NULL;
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
