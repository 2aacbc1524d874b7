// The counters of a server that the recipe has instrumented (fuzz/library_edges.c).
#include "backend.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <utils/builtins.h>

// The first members of EngineEdges, with each place as its address and its flags.
typedef struct {
  uint8 *counters;
  const uintptr_t (*places)[2];
  size_t count;
} Edges;

// NULL in any other server.
static const Edges *own_edges(void) {
  return dlsym(RTLD_DEFAULT, "planfuzz_edges");
}

static const Edges *edges;
static uint8 *published;

static void *map_new_file(const char *path, size_t size) {
  int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  void *memory = file >= 0 && ftruncate(file, (off_t)size) == 0
                     ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                     : MAP_FAILED;
  if (memory == MAP_FAILED)
    elog(FATAL, "cannot write %s: %m", path);
  close(file);
  return memory;
}

const char *edges_open(void) {
  if (!(edges = own_edges()))
    return "";
  const char *path = make_absolute_path("planfuzz_edges");
  published = map_new_file(path, edges->count);
  memset(edges->counters, 0, edges->count);
  return path;
}

void edges_publish(void) {
  if (!edges)
    return;
  memcpy(published, edges->counters, edges->count);
  memset(edges->counters, 0, edges->count);
}

// For the recipe. It saves the places, as addresses within the file that has the code, and returns
// the path of that file. Without edges it saves nothing, and returns "".
PG_FUNCTION_INFO_V1(planfuzz_save_places);
Datum planfuzz_save_places(PG_FUNCTION_ARGS) {
  const Edges *own = own_edges();
  Dl_info code;
  if (!own || !dladdr(own, &code))
    PG_RETURN_TEXT_P(cstring_to_text(""));
  uintptr_t(*saved)[2] =
      map_new_file(text_to_cstring(PG_GETARG_TEXT_PP(0)), own->count * sizeof *saved);
  for (size_t i = 0; i < own->count; i++)
    saved[i][0] = own->places[i][0] - (uintptr_t)code.dli_fbase;
  PG_RETURN_TEXT_P(cstring_to_text(code.dli_fname));
}
