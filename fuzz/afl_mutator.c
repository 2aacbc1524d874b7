// The tree mutator as a library for AFL_CUSTOM_MUTATOR_LIBRARY, with splicing and trimming.
//
// It runs inside afl-fuzz, where there is no engine to ask. The kind's `release_variable` keeps it
// from spending inputs on features that the target would repair away. PLANFUZZ_FOCUS names an area,
// as --focus does. PLANFUZZ_SHARED_CORPUS names a folder in which other fuzzers leave their finds.
#include "engines/engine_kind.h"
#include "grammar/mutate/mutate.h"
#include "grammar/reduce/shrink.h"
#include "grammar/tree/dialect_kind.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

typedef struct {
  Arena arena;
  Dialect dialect;
  Area focus;
  uint64_t seed;
  // May be NULL. A pass over it takes the files that are no older than the pass before.
  DIR *shared;
  time_t last_pass;
  time_t this_pass;
  // Trimming drops each statement in turn, from the last to the first.
  Arena trim_arena;
  Case *trimmed;
  Case *candidate;
  size_t untried;
  int32_t steps;
} Mutator;

// One mutation in this many is a crossover with AFL++'s splice partner.
enum { SPLICE_PERIOD = 4 };
// AFL++'s own sharing waits for 20 minutes or more. This many mutations take a few seconds.
enum { SHARING_PERIOD = 256 };

void *afl_custom_init(void *afl, unsigned seed) {
  Mutator *mutator = calloc(1, sizeof *mutator);
  if (!mutator)
    abort();
  const char *version = getenv(engine_kind()->release_variable);
  mutator->dialect =
      version ? DIALECT_KIND->of_release((int)strtol(version, NULL, 10)) : FULL_DIALECT;
  const char *focus = getenv("PLANFUZZ_FOCUS");
  for (Area area = 0; focus && area < AREA_COUNT; area++)
    mutator->focus = strcmp(focus, area_name(area)) == 0 ? area : mutator->focus;
  mutator->seed = (uint64_t)seed << 32;
  const char *shared = getenv("PLANFUZZ_SHARED_CORPUS");
  mutator->shared = shared ? opendir(shared) : NULL;
  mutator->last_pass = mutator->this_pass = time(NULL);
  return mutator;
}

void afl_custom_deinit(Mutator *mutator) {
  if (mutator->shared)
    closedir(mutator->shared);
  arena_free(&mutator->arena);
  arena_free(&mutator->trim_arena);
  free(mutator);
}

// The next new file of the pass, or nothing once that is over.
static Bytes next_shared_input(Mutator *mutator, size_t max_size) {
  for (const struct dirent *entry; (entry = readdir(mutator->shared));) {
    struct stat status;
    if (*entry->d_name == '.' || fstatat(dirfd(mutator->shared), entry->d_name, &status, 0) != 0 ||
        status.st_mtime < mutator->last_pass || (size_t)status.st_size > max_size)
      continue;
    int file = openat(dirfd(mutator->shared), entry->d_name, O_RDONLY | O_CLOEXEC);
    uint8_t *data = arena_alloc(&mutator->arena, max_size);
    ssize_t size = read(file, data, max_size);
    close(file);
    if (size > 0)
      return (Bytes){data, (size_t)size};
  }
  return (Bytes){0};
}

static void begin_pass(Mutator *mutator) {
  rewinddir(mutator->shared);
  mutator->last_pass = mutator->this_pass;
  mutator->this_pass = time(NULL);
}

static Bytes mutant_of(Mutator *mutator, Bytes input, Bytes partner, size_t max_size) {
  MutationOptions options = {&mutator->arena, mutator->dialect, mutator->seed++, max_size,
                             .focus = mutator->focus};
  if (mutator->shared && mutator->seed % SHARING_PERIOD == 0)
    begin_pass(mutator);
  return partner.data && options.seed % SPLICE_PERIOD == 0
             ? cross_inputs(options, input.data, input.size, partner.data, partner.size)
             : mutate_input(options, input.data, input.size);
}

size_t afl_custom_fuzz(Mutator *mutator, uint8_t *data, size_t size, uint8_t **out,
                       const uint8_t *partner, size_t partner_size, size_t max_size) {
  arena_reset(&mutator->arena);
  max_size = max_size < MAX_FUZZ_INPUT_BYTES ? max_size : MAX_FUZZ_INPUT_BYTES;
  Bytes bytes = mutator->shared ? next_shared_input(mutator, max_size) : (Bytes){0};
  if (!bytes.size)
    bytes = mutant_of(mutator, (Bytes){data, size}, (Bytes){(uint8_t *)partner, partner_size},
                      max_size);
  // AFL++ skips an empty input, but a null pointer is fatal.
  *out = bytes.size ? bytes.data : data;
  return bytes.size;
}

// Finds the next statement that can go. Returns the number of steps done, as AFL++ counts them.
static int32_t advance(Mutator *mutator) {
  mutator->candidate = NULL;
  while (!mutator->candidate && mutator->untried > 0 && mutator->trimmed->n_statements > 1)
    mutator->candidate =
        case_without_statement(&mutator->trim_arena, mutator->trimmed, --mutator->untried);
  return mutator->candidate ? mutator->steps - 1 - (int32_t)mutator->untried : mutator->steps;
}

int32_t afl_custom_init_trim(Mutator *mutator, const uint8_t *data, size_t size) {
  arena_reset(&mutator->trim_arena);
  mutator->trimmed = case_unpack(&mutator->trim_arena, data, size);
  if (!mutator->trimmed || mutator->trimmed->n_statements > MAX_FUZZ_STATEMENTS)
    return 0;
  mutator->untried = mutator->trimmed->n_statements;
  mutator->steps = (int32_t)mutator->untried;
  advance(mutator);
  return mutator->candidate ? mutator->steps : 0;
}

size_t afl_custom_trim(Mutator *mutator, uint8_t **out) {
  Bytes bytes = case_pack(&mutator->trim_arena, mutator->candidate);
  *out = bytes.data;
  return bytes.size;
}

int32_t afl_custom_post_trim(Mutator *mutator, uint8_t coverage_is_same) {
  if (coverage_is_same)
    mutator->trimmed = mutator->candidate;
  return advance(mutator);
}
