// planfuzz target: the bare fuzz target for an engine, with its seeds and dictionary.
#include "cli/campaign/seeds/seeds.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/findings/known.h"
#include "cli/findings/out_folder.h"
#include "cli/system/child.h"
#include "cli/system/files.h"
#include "grammar/base/text.h"
#include "harness/protocol/libfuzzer_flags.h"
#include "harness/protocol/target_files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

// `mark` is something that every release's copy of the file holds.
static void copy_into(Arena *arena, const char *folder, const char *name, const char *original,
                      const char *mark) {
  const char *copy = path_join(arena, folder, name);
  claim_file(arena, copy, mark);
  file_copy(arena, original, copy);
  struct stat status;
  if (stat(original, &status) != 0 || chmod(copy, status.st_mode) != 0)
    fail("cannot set the mode of %s: %s", copy, strerror(errno));
}

static const char *libfuzzer_command(Arena *arena) {
  Text command = {.arena = arena};
  text_add(&command, "mkdir -p corpus && ./sql_fuzzer");
  for (size_t i = 0; i < COUNT_OF(LIBFUZZER_FLAGS); i++)
    text_format(&command, " %s", LIBFUZZER_FLAGS[i]);
  text_add(&command, " corpus seeds");
  return text_string(&command);
}

// The witness is built like the target, since it has to crash where that does. AFL++'s
// instrumentation would write to the target's map, so it never has that.
static void place_witness(Arena *arena, const char *out, const char *source, const char *base,
                          bool is_plain) {
  const char *product = is_plain ? "fast:library" : "address:library";
  Strings releases = pinned_releases(arena);
  const char *newest = releases.items[releases.n_items - 1];
  const char *witness =
      base ? base_build(arena, base, source, PLAIN_LIBRARY, (Strings){0}).source : newest;
  const char *library = base ? engine_product(arena, witness, product)
                             : engine_product_if_possible(arena, witness, product);
  path_remove(path_join(arena, out, "sql_fuzzer" WITNESS_SUFFIX));
  if (library)
    file_copy(arena, library, path_join(arena, out, "sql_fuzzer" WITNESS_SUFFIX));
  else
    notice("without %s %s as a witness, the target stops on known bugs too", engine_kind()->name,
           newest);
}

static void seal(Arena *arena, const char *out, const SealRequest *request) {
  const char *target = path_join(arena, path_absolute(arena, out), "sql_fuzzer");
  ProgramReply reply = child_ask(arena, target, "--seal", &request->base);
  if (!reply.has_succeeded)
    fail("the target cannot sign the known findings:\n%s", reply.log);
}

int command_target(Arena *arena, int argc, char **argv) {
  const char *source = NULL, *out = NULL, *sanitizer = NULL, *fuzzer = NULL, *base = NULL;
  Strings known_paths = {0};
  const Option options[] = {
      {"out", "DIR", "the folder for sql_fuzzer", .value = &out, .required = true},
      ENGINE_OPTION(&source),
      BASE_OPTION(&base),
      {"known", "FILE|DIR", "do not stop on these bugs (repeatable)", .values = &known_paths},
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
  const KnownCases *known = known_cases_load(arena, known_paths, false);
  folder_make(out);
  EngineBuild engine =
      engine_build(arena, source, PLAIN_LIBRARY, (Strings){&targets[uses_afl][is_plain], 1});
  copy_into(arena, out, "sql_fuzzer", engine.workers.items[0], "planfuzz_fingerprint");
  place_witness(arena, out, source, base, is_plain);
  SealRequest request = known_cases_to_seal(known, &engine);
  request.has_base = base != NULL;
  seal(arena, out, &request);
  copy_into(arena, out, "sql_fuzzer.dict", resource_path(arena, "sql_fuzzer.dict"),
            "\"start of month\"");
  if (uses_afl)
    copy_into(arena, out, "mutator.so", resource_path(arena, "libplanfuzz-afl.so"),
              "planfuzz_fingerprint");
  seeds_add(arena, seeds_shipped(arena), engine.release, path_join(arena, out, "seeds"));
  print_text(stdout, "Built %s for %s %s. In that folder, start it with:\n  %s\n",
             path_join(arena, out, "sql_fuzzer"), engine_kind()->name, engine.provenance.version,
             uses_afl ? "AFL_CUSTOM_MUTATOR_LIBRARY=./mutator.so AFL_CUSTOM_MUTATOR_ONLY=1 "
                        "afl-fuzz -i seeds -o afl -t 10000 -- ./sql_fuzzer"
                      : libfuzzer_command(arena));
  return EXIT_CLEAN;
}
