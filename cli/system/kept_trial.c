#include "cli/system/kept_trial.h"

#include "cli/system/files.h"
#include "grammar/base/text.h"
#include "harness/protocol/mapped_file.h"
#include "harness/protocol/messages.pb-c.h"

#include <sha2.h>
#include <string.h>

static const char *own_hash(void) {
  static char hash[SHA256_DIGEST_STRING_LENGTH];
  return *hash ? hash : SHA256File("/proc/self/exe", hash);
}

static const char *engine_key(Arena *arena, const EngineBuild *engine) {
  return engine->library
             ? arena_format(arena, "%s %s", engine->library, engine->provenance.identity)
             : "";
}

// NULL if the trial is not one to keep.
static const char *path_for(Arena *arena, const char *purpose, Trial trial) {
  const Rig *rig = trial.rig;
  if (*rig->engine.provenance.extensions || rig->engine.judge_library || rig->reference ||
      !own_hash())
    return NULL;
  Text key = {.arena = arena};
  text_format(&key, "%s\n%s\n%s\n%d %u %g\n", own_hash(), engine_key(arena, &rig->engine),
              engine_key(arena, &rig->second), rig->second_is_base, rig->oracles,
              rig->slowdown_ratio);
  Bytes script = case_pack(arena, trial.script);
  text_add_bytes(&key, script.data, script.size);
  char hash[SHA256_DIGEST_STRING_LENGTH];
  return cache_path(arena, purpose, SHA256Data((const uint8_t *)key.bytes, key.length, hash));
}

// Returns whether the file is there and whole.
static bool load(Arena *arena, const char *path, Messages *messages) {
  const KeptMessages *kept = path_is_file(path) ? message_unpack(arena, &kept_messages__descriptor,
                                                                 file_read(arena, path, SIZE_MAX))
                                                : NULL;
  if (!kept || !kept->is_whole)
    return false;
  FOR_EACH(message, kept->messages, kept->n_messages) {
    PUSH(
        arena, messages, items,
        ((Bytes){(uint8_t *)arena_text(arena, (char *)message->data, message->len), message->len}));
  }
  return true;
}

static void save(Arena *arena, const char *path, Messages messages) {
  KeptMessages kept = KEPT_MESSAGES__INIT;
  FOR_EACH(message, messages.items, messages.n_items) {
    PUSH(arena, &kept, messages, ((ProtobufCBinaryData){message->size, message->data}));
  }
  kept.is_whole = true;
  save_file(path, message_pack(arena, &kept.base));
}

Messages kept_trial(Arena *arena, const char *purpose, Trial trial) {
  const char *path = path_for(arena, purpose, trial);
  Messages messages = {0};
  if (path && load(arena, path, &messages))
    return messages;
  TrialEnd end = trial_run(arena, trial);
  if (path && end.result == TRIAL_PASSES)
    save(arena, path, end.messages);
  return end.messages;
}
