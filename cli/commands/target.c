// planfuzz target: the bare fuzz target for an engine, with its seeds and dictionary.
#include "cli/options.h"
#include "cli/script/seeds.h"
#include "cli/system/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static void copy_into(Arena *arena, const char *folder, const char *name, const char *original) {
  Bytes bytes = file_read(arena, original, SIZE_MAX);
  const char *copy = path_join(arena, folder, name);
  file_write(copy, bytes.data, bytes.size);
  struct stat status;
  if (stat(original, &status) != 0 || chmod(copy, status.st_mode) != 0)
    fail("cannot set the mode of %s: %s", copy, strerror(errno));
}

int command_target(Arena *arena, int argc, char **argv) {
  const char *sqlite = NULL, *out = NULL, *sanitizer = NULL, *fuzzer = NULL;
  const Option options[] = {
      {"out", "DIR", "the folder for sql_fuzzer", .value = &out, .required = true},
      SQLITE_OPTION(&sqlite),
      {"sanitizer", "S", "address (default; includes UBSan) or none", .value = &sanitizer},
      {"fuzzer", "F", "libfuzzer (default) or afl", .value = &fuzzer},
      {0},
  };
  const Usage usage = {
      "--out DIR [OPTION]...",
      "Builds DIR/sql_fuzzer, a fuzz target that aborts on a wrong result, and puts\n"
      "seeds and a dictionary beside it.",
      options};
  options_parse(arena, &usage, argc, argv);
  bool is_plain = option_is_second("sanitizer", sanitizer, "address", "none");
  bool uses_afl = option_is_second("fuzzer", fuzzer, "libfuzzer", "afl");
  const char *targets[2][2] = {{"address:target", "fast:target"},
                               {"afl-address:target", "afl:target"}};
  const char *products[] = {targets[uses_afl][is_plain], "plain:library"};
  folder_make(out);
  Strings built = engine_products(arena, sqlite, (Strings){products, COUNT_OF(products)});
  EngineFacts engine = engine_facts(built.items[1]);
  copy_into(arena, out, "sql_fuzzer", built.items[0]);
  copy_into(arena, out, "sql_fuzzer.dict", resource_path(arena, "sql_fuzzer.dict"));
  if (uses_afl)
    copy_into(arena, out, "mutator.so", resource_path(arena, "libplanfuzz-afl.so"));
  seeds_add(arena, seeds_shipped(arena), engine.dialect, path_join(arena, out, "seeds"));
  print_text(stdout, "Built %s for SQLite %s. In that folder, start it with:\n  %s\n",
             path_join(arena, out, "sql_fuzzer"), engine.version,
             uses_afl ? "AFL_CUSTOM_MUTATOR_LIBRARY=./mutator.so AFL_CUSTOM_MUTATOR_ONLY=1 "
                        "afl-fuzz -i seeds -o afl -t 10000 -- ./sql_fuzzer"
                      : "mkdir -p corpus && ./sql_fuzzer -max_len=32768 -entropic=0 "
                        "-mutate_depth=1 corpus seeds");
  return EXIT_CLEAN;
}
