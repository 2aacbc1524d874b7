#include "fuzz/target/setup.h"

#include "engines/engine_kind.h"
#include "fuzz/feedback/feedback.h"
#include "harness/protocol/mapped_file.h"
#include "harness/protocol/target_files.h"

#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Valid until the next call.
static const char *own_file(const char *suffix) {
  static char path[2 * PATH_MAX];
  ssize_t length = readlink("/proc/self/exe", path, PATH_MAX);
  if (length < 0)
    err(EXIT_FAILURE, "cannot find its own folder");
  snprintf(path + length, PATH_MAX, "%s", suffix);
  return path;
}

Setup setup_open(void) {
  static const Excuses none = EXCUSES__INIT;
  Setup setup = {{.engine = engine_linked(),
                  .oracles = single_engine_oracles(),
                  .budget = FUZZING_BUDGET,
                  .on_probing = feedback_pause},
                 .excuses = &none};
  const char *path = own_file(WITNESS_SUFFIX);
  const char *error = NULL;
  if (access(path, F_OK) != 0)
    return setup;
  if (!(setup.witness = engine_kind()->load(path, &error)))
    errx(EXIT_FAILURE, "%s", error);
  engine_make_second(setup.witness);
  return setup;
}

SessionOptions options_with_witness(const Setup *setup) {
  SessionOptions options = setup->options;
  options.base = options.reference = setup->witness;
  return options;
}

SessionOptions options_of_witness(const Setup *setup) {
  SessionOptions options = setup->options.base ? options_with_witness(setup) : setup->options;
  options.engine = setup->witness;
  options.passes_mismatches = true;
  return options;
}

void setup_use_excuses(Setup *setup, const Excuses *excuses) {
  setup->excuses = excuses;
  if (!excuses->has_base)
    return;
  if (!setup->witness)
    errx(EXIT_FAILURE, "its base is missing: %s", own_file(WITNESS_SUFFIX));
  setup->options = options_with_witness(setup);
  setup->options.oracles = every_oracle();
}

const Excuses *excuses_load(void) {
  const char *path = own_file(EXCUSES_SUFFIX);
  if (access(path, F_OK) != 0)
    warnx("%s is missing, so known bugs are reported too", path);
  Bytes file = map_file(path, O_RDONLY);
  const Excuses *excuses = excuses__unpack(NULL, file.size, file.data);
  unmap_file(file);
  if (!excuses)
    errx(EXIT_FAILURE, "%s is damaged; build the target again", path);
  return excuses;
}

void excuses_save(Arena *arena, const Excuses *excuses) {
  if (!save_file(own_file(EXCUSES_SUFFIX), message_pack(arena, &excuses->base)))
    err(EXIT_FAILURE, "cannot write %s", own_file(EXCUSES_SUFFIX));
}
