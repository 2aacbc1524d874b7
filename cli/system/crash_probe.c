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
  request.is_impatient = probe.is_impatient;
  ProgramReply answer = child_ask(arena, worker, "--triage", &request.base);
  const CrashReply *reply =
      answer.has_succeeded ? message_unpack(arena, &crash_reply__descriptor, answer.reply) : NULL;
  if (!reply && is_interrupted())
    return NULL;
  if (!reply)
    fail("the worker %s cannot try a case:\n%s", worker, answer.log);
  if (!*reply->title)
    return NULL;
  CrashProof proof = {(FindingKind)reply->kind,
                      reply->title,
                      answer.log,
                      case_unpack(arena, reply->script.data, reply->script.len),
                      reply->sql,
                      reply->statement};
  return arena_copy(arena, &proof, sizeof proof);
}

bool hangs_on_base_too(Arena *arena, const char *worker, const char *base_worker,
                       CrashProbe probe) {
  probe.reduces = false;
  probe.is_impatient = true;
  const CrashProof *on_base = probe_crash(arena, base_worker, probe);
  if (!on_base || on_base->kind != KIND_TIMEOUT)
    return false;
  probe.is_impatient = false;
  const CrashProof *here = probe_crash(arena, worker, probe);
  return here && here->kind == KIND_TIMEOUT && here->statement == on_base->statement;
}

typedef struct {
  const char *worker;
  CrashProbe probe;
} WorkerProbe;

static Rerun rerun_on_worker(Witness witness, const Case *script, Pairing pairing,
                             bool every_variant) {
  const WorkerProbe *on = witness.context;
  const CrashProof *proof = probe_crash(witness.arena, on->worker,
                                        (CrashProbe){script, on->probe.oracles, on->probe.bucket});
  return proof ? (Rerun){RERUN_CRASHES, {proof->title}} : (Rerun){RERUN_PASSES};
}

Witness worker_witness(Arena *arena, const char *worker, CrashProbe probe) {
  WorkerProbe on = {worker, probe};
  return (Witness){rerun_on_worker, arena, arena_copy(arena, &on, sizeof on)};
}
