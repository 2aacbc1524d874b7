// The worker for a prebuilt engine. It is linked with no engine and no fuzzer, so this loop takes
// the fuzzer's place, and keeps no corpus.
//
// It takes libFuzzer's arguments, and reads only the seed. PLANFUZZ_KIND and PLANFUZZ_LIBRARY name
// the engine.
#include "engines/engine_kind.h"
#include "fuzz/feedback/feedback.h"
#include "fuzz/libfuzzer.h"
#include "grammar/base/random.h"

#include <err.h>
#include <stdlib.h>

Engine *engine_linked(void) {
  const char *library = getenv("PLANFUZZ_LIBRARY");
  const char *error = "only 'planfuzz' starts workers";
  static Engine *engine;
  if (!engine && !(library && (engine = engine_kind()->load(library, &error))))
    errx(EXIT_FAILURE, "%s", error);
  edge_map_set((Bytes){engine_edges(engine).counters, engine_edges(engine).count});
  return engine;
}

static uint64_t seed_among(char **arguments) {
  static const char flag[] = "-seed=";
  for (; *arguments; arguments++) {
    if (strncmp(*arguments, flag, strlen(flag)) == 0)
      return strtoull(*arguments + strlen(flag), NULL, 10);
  }
  return 0;
}

// The worker exits by itself once it has run its cases.
int main(int argc, char **argv) {
  const char *kind = getenv("PLANFUZZ_KIND");
  if (kind && engine_kind_named(kind))
    engine_kind_choose(engine_kind_named(kind));
  LLVMFuzzerInitialize(&argc, &argv);
  Random random = {seed_among(argv)};
  for (uint8_t nothing = 0;;)
    LLVMFuzzerCustomMutator(&nothing, 0, sizeof nothing, (unsigned)random_next(&random));
}
