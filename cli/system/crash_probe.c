#include "cli/system/crash_probe.h"

#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/interruption.h"
#include "cli/system/private_folder.h"
#include "harness/protocol/messages.pb-c.h"

#include <stdlib.h>

static void write_request(Arena *arena, const char *path, CrashProbe probe) {
  Bytes script = case_pack(arena, probe.script);
  CrashRequest request = CRASH_REQUEST__INIT;
  request.script = (ProtobufCBinaryData){script.size, script.data};
  request.oracles = probe.oracles;
  request.bucket = probe.bucket;
  request.reduces = probe.reduces;
  Bytes packed = message_pack(arena, &request.base);
  file_write(path, packed.data, packed.size);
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
  const CrashReply *reply =
      end.status == EXIT_SUCCESS ? message_unpack(arena, &crash_reply__descriptor, packed) : NULL;
  if (!reply && is_interrupted())
    return NULL;
  if (!reply)
    fail("the worker %s cannot try a case:\n%s", worker, report);
  if (!*reply->title)
    return NULL;
  CrashProof proof = {(FindingKind)reply->kind, reply->title, report,
                      case_unpack(arena, reply->script.data, reply->script.len), reply->sql};
  return arena_copy(arena, &proof, sizeof proof);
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
