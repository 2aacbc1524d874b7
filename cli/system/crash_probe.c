#include "cli/system/crash_probe.h"

#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/interruption.h"
#include "cli/system/private_folder.h"
#include "harness/protocol/messages.pb-c.h"

#include <stdlib.h>
#include <string.h>

static void write_request(Arena *arena, const char *path, CrashProbe probe) {
  Bytes script = case_pack(arena, probe.script);
  CrashRequest request = CRASH_REQUEST__INIT;
  request.script = (ProtobufCBinaryData){script.size, script.data};
  request.oracles = probe.oracles;
  request.bucket = probe.bucket;
  request.reduces = probe.reduces;
  uint8_t *packed = arena_alloc(arena, crash_request__get_packed_size(&request));
  file_write(path, packed, crash_request__pack(&request, packed));
}

static const CrashProof *proof_of(Arena *arena, const CrashReply *reply, const char *report) {
  CrashProof *proof = NEW(arena, CrashProof);
  *proof = (CrashProof){(FindingKind)reply->kind,
                        arena_format(arena, "%s", reply->title),
                        report,
                        case_unpack(arena, reply->script.data, reply->script.len),
                        arena_format(arena, "%s", reply->sql),
                        reply->is_sanitized};
  return proof;
}

const CrashProof *probe_crash(Arena *arena, const char *worker, CrashProbe probe) {
  const char *folder = folder_make_private(arena);
  const char *message = path_join(arena, folder, "message");
  const char *log = path_join(arena, folder, "log");
  write_request(arena, message, probe);
  const char *argv[] = {worker, "--triage", message, NULL};
  ChildEnd end = child_wait(child_spawn((Program){.argv = argv, .log = log}));
  const char *report = (const char *)file_read(arena, log, SIZE_MAX).data;
  Bytes packed = file_read(arena, message, SIZE_MAX);
  path_remove(folder);
  CrashReply *reply =
      end.status == EXIT_SUCCESS ? crash_reply__unpack(NULL, packed.size, packed.data) : NULL;
  if (!reply && is_interrupted())
    return NULL;
  if (!reply)
    fail("the worker %s cannot try a case:\n%s", worker, report);
  const CrashProof *proof = *reply->title ? proof_of(arena, reply, report) : NULL;
  crash_reply__free_unpacked(reply, NULL);
  return proof;
}

typedef struct {
  Arena *arena;
  const char *worker;
  CrashProbe probe;
} WorkerWitness;

static Rerun rerun_on_worker(void *context, const Case *script, Pairing pairing,
                             bool every_variant) {
  const WorkerWitness *witness = context;
  const CrashProof *proof =
      probe_crash(witness->arena, witness->worker,
                  (CrashProbe){script, witness->probe.oracles, witness->probe.bucket});
  return proof ? (Rerun){RERUN_CRASHES, {proof->title}} : (Rerun){RERUN_PASSES};
}

Witness worker_witness(Arena *arena, const char *worker, CrashProbe probe) {
  return (Witness){rerun_on_worker, arena_copy(arena, &(WorkerWitness){arena, worker, probe},
                                               sizeof(WorkerWitness))};
}
