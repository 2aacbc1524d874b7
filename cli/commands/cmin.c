// planfuzz cmin: minimises a corpus with afl-cmin, and checks the result with afl-showmap.
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"

#include <errno.h>
#include <sha1.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <unistd.h>

// The target reduces a mismatch before it aborts, which takes a moment.
#define TIMEOUT_MS "20000"

typedef struct {
  Arena *arena;
  const char *target;
  // Temporary. The AFL++ tools see only copies of the inputs, and may rename those.
  const char *work;
  Strings inputs;
  // The index in `inputs` of the first that has each digest.
  json_t *index_of;
} Minimiser;

// The tools take no argument for the target: with one, AFL++ 4.04c's driver fails an assertion.
static void run_tool(const Minimiser *minimiser, const char *const *argv, int worst_status) {
  const char *log = path_join(minimiser->arena, minimiser->work, "log");
  const char *environment[] = {"AFL_ALLOW_TMP=1", NULL};
  ChildEnd end = child_wait(child_spawn((Program){argv, environment, log}));
  if (end.signal || end.status > worst_status)
    fail("%s failed:\n%s", argv[0], (char *)file_read(minimiser->arena, log, SIZE_MAX).data);
}

// Returns the number of edges that the folder's inputs reach, and lists those that crash or hang.
static size_t measure(const Minimiser *minimiser, const char *folder, Strings *crashing) {
  Arena *arena = minimiser->arena;
  const char *maps = path_join(arena, minimiser->work, "maps");
  // -Z leaves the map of such an input empty. The status is 1 or 2 if the last input was one.
  const char *argv[] = {"afl-showmap", "-Z", "-e", "-t", TIMEOUT_MS,        "-i",
                        folder,        "-o", maps, "--", minimiser->target, NULL};
  run_tool(minimiser, argv, 2);
  json_t *edges = json_object();
  Strings names = folder_list(arena, folder);
  for (size_t i = 0; i < names.n_items; i++) {
    Arena scratch = {0};
    Bytes map = file_read(&scratch, path_join(&scratch, maps, names.items[i]), SIZE_MAX);
    if (map.size == 0)
      PUSH(arena, crashing, items, names.items[i]);
    for (char *rest = (char *)map.data, *edge = NULL; (edge = strsep(&rest, "\n"));)
      if (*edge && !json_object_get(edges, edge))
        json_object_set_new(edges, edge, json_true());
    arena_free(&scratch);
  }
  path_remove(maps);
  size_t count = json_object_size(edges);
  json_decref(edges);
  return count;
}

static char *digest_of(Arena *arena, Bytes bytes) {
  return SHA1Data(bytes.data, bytes.size, arena_alloc(arena, SHA1_DIGEST_STRING_LENGTH));
}

static void stage_inputs(const Minimiser *minimiser, const char *staged) {
  folder_make(staged);
  for (size_t i = 0; i < minimiser->inputs.n_items; i++) {
    Arena scratch = {0};
    Bytes input = file_read(&scratch, minimiser->inputs.items[i], SIZE_MAX);
    const char *digest = digest_of(&scratch, input);
    if (input.size && !json_object_get(minimiser->index_of, digest)) {
      json_object_set_new(minimiser->index_of, digest, json_integer((json_int_t)i));
      file_write(path_join(&scratch, staged, digest), input.data, input.size);
    }
    arena_free(&scratch);
  }
}

// Moves copies out of the work folder, and gives them their own names back.
static void deliver(const Minimiser *minimiser, const char *from, Strings copies, const char *to) {
  for (size_t i = 0; i < copies.n_items; i++) {
    Arena scratch = {0};
    const char *copy = path_join(&scratch, from, copies.items[i]);
    const char *digest = digest_of(&scratch, file_read(&scratch, copy, SIZE_MAX));
    size_t index = member_count(minimiser->index_of, digest);
    const char *path = path_join(&scratch, to, basename(minimiser->inputs.items[index]));
    while (path_exists(path))
      path = arena_format(&scratch, "%s-%zu", path, index);
    folder_make(to);
    file_move(copy, path);
    arena_free(&scratch);
  }
}

static void minimise(const Minimiser *minimiser, const char *out) {
  Arena *arena = minimiser->arena;
  const char *staged = path_join(arena, minimiser->work, "staged");
  const char *kept = path_join(arena, minimiser->work, "kept");
  stage_inputs(minimiser, staged);
  // An engine that misuses memory may crash at some addresses only, and the passes have to agree.
  personality(ADDR_NO_RANDOMIZE);
  Strings crashing = {0};
  size_t edges_before = measure(minimiser, staged, &crashing);
  printf("Before: %zu files, %zu edges\n", minimiser->inputs.n_items, edges_before);
  const char *aside = arena_format(arena, "%s-crashes", out);
  deliver(minimiser, staged, crashing, aside);
  if (crashing.n_items)
    print_text(stdout, "Set aside: %zu files that crash, hang or mismatch, in %s\n",
               crashing.n_items, aside);
  if (edges_before == 0)
    return;
  // afl-cmin puts its arguments into shell commands, so it gets only names chosen here.
  const char *argv[] = {"env",    "-C", minimiser->work, "afl-cmin", "-t",       TIMEOUT_MS, "-i",
                        "staged", "-o", "kept",          "--",       "./target", NULL};
  run_tool(minimiser, argv, 0);
  size_t edges_after = measure(minimiser, kept, &(Strings){0});
  Strings copies = folder_list(arena, kept);
  deliver(minimiser, kept, copies, out);
  printf("After:  %zu files, %zu edges\n", copies.n_items, edges_after);
}

// The path that `out` will have, whether or not it exists yet.
static const char *resolved(Arena *arena, const char *out) {
  char *path = child_output(arena, (Program){(const char *[]){"realpath", "-zm", "--", out, NULL}});
  if (!path)
    exit(EXIT_BAD_INPUT);
  return path;
}

static const char *work_folder;
static pid_t work_owner;

static void remove_work_folder(void) {
  if (getpid() == work_owner)
    path_remove(work_folder);
}

int command_cmin(Arena *arena, int argc, char **argv) {
  const char *source = NULL, *out = NULL;
  const Option options[] = {
      {"out", "DIR", "a new or empty folder for the result", .value = &out, .required = true},
      ENGINE_OPTION(&source),
      {0},
  };
  const Usage usage = {"DIR --out DIR [OPTION]...",
                       "Copies as few of a corpus's inputs as reach all of its edges. Inputs that\n"
                       "crash, hang or mismatch are copied to the folder OUT-crashes instead.",
                       options, 1, 1};
  const char *corpus = options_parse(arena, &usage, argc, argv).items[0];
  if (!path_is_folder(corpus))
    fail("%s is not a folder", corpus);
  if (path_exists(path_join(arena, corpus, "summary.json")))
    corpus = path_join(arena, corpus, "corpus");
  Minimiser minimiser = {arena, .index_of = json_object()};
  files_find(arena, corpus, &minimiser.inputs);
  if (minimiser.inputs.n_items == 0)
    fail("%s holds no inputs", corpus);
  out = resolved(arena, out);
  const char *inside = path_join(arena, path_absolute(arena, corpus), "");
  if (strncmp(path_join(arena, out, ""), inside, strlen(inside)) == 0)
    fail("--out must be outside %s, which is never changed", corpus);
  folder_make(out);
  if (folder_list(arena, out).n_items)
    fail("%s is not empty", out);

  minimiser.target = engine_product(arena, source, "afl:target");
  minimiser.work = work_folder = path_join(arena, out, ".work");
  work_owner = getpid();
  path_remove(work_folder);
  folder_make(work_folder);
  atexit(remove_work_folder);
  if (symlink(minimiser.target, path_join(arena, work_folder, "target")) != 0)
    fail("cannot write to %s: %s", work_folder, strerror(errno));
  minimise(&minimiser, out);
  json_decref(minimiser.index_of);
  return EXIT_CLEAN;
}
