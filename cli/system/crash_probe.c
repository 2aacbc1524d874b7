#include "cli/system/crash_probe.h"

#include "cli/system/child.h"
#include "harness/protocol/messages.pb-c.h"

const CrashProof *probe_crash(Arena *arena, const char *worker, CrashProbe probe) {
  Bytes script = case_pack(arena, probe.script);
  CrashRequest request = CRASH_REQUEST__INIT;
  request.script = (ProtobufCBinaryData){script.size, script.data};
  request.oracles = probe.oracles;
  request.bucket = probe.bucket;
  request.reduces = probe.reduces;
  ProgramReply answer = child_ask(arena, worker, "--triage", &request.base);
  const CrashReply *reply =
      answer.has_succeeded ? message_unpack(arena, &crash_reply__descriptor, answer.reply) : NULL;
  if (!reply && is_interrupted())
    return NULL;
  if (!reply)
    fail("the worker %s cannot try a case:\n%s", worker, answer.log);
  if (!*reply->title)
    return NULL;
  CrashProof proof = {(FindingKind)reply->kind, reply->title, answer.log,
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
