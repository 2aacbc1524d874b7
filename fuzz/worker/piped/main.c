// The worker for a prebuilt engine. It is linked with no engine and no fuzzer: there are no
// edges to guide one, so this loop takes its place, and each case is generated afresh.
//
// It takes libFuzzer's arguments, and reads only the seed. PLANFUZZ_KIND and PLANFUZZ_LIBRARY name
// the engine.
#include "engines/engine_kind.h"
#include "fuzz/libfuzzer.h"
#include "grammar/base/random.h"

#include <err.h>
#include <stdlib.h>

Engine *engine_linked(void) {
  const char *library = getenv("PLANFUZZ_LIBRARY");
  const char *error = "only 'planfuzz' starts workers";
  Engine *engine = library ? engine_kind()->load(library, &error) : NULL;
  if (!engine)
    errx(EXIT_FAILURE, "%s", error);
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
