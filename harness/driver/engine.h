// One build of a database engine, which the harness reaches through its driver (driver.h). There is
// no global engine: a process may hold several.
#ifndef PLANFUZZ_HARNESS_DRIVER_ENGINE_H
#define PLANFUZZ_HARNESS_DRIVER_ENGINE_H

#include "grammar/tree/dialect.h"
#include "harness/driver/capabilities.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Driver Driver;
typedef struct Engine Engine;

// The environment variable that lists, one to a line, the extensions that every database loads.
// That way each worker and trial of a command has the same ones.
#define EXTENSIONS_VARIABLE "PLANFUZZ_EXTENSIONS"
// The same for the extensions of a checkout that have changed, which are compiled into its engine.
#define BUILT_IN_VARIABLE "PLANFUZZ_BUILT_IN"

// ---- What it is ----

// Its version as a number, for comparing releases: 3.41.1 is 3041001.
int engine_release(const Engine *engine);
Dialect engine_dialect(const Engine *engine);
// Whether it has all of them.
bool engine_can(const Engine *engine, Capabilities capabilities);

// ---- Switches ----

// A bit for each switch. A saved check names a switch by the number of its bit.
typedef uint64_t SwitchSet;
enum { MOST_SWITCHES = 64 };
#define EVERY_SWITCH UINT64_MAX

typedef enum {
  // Without it, a window function reads its sorted input from a table, which SETTING_REVERSE_SCANS
  // then scans backwards. Only tests can reach that state, so no check asks for it.
  SWITCH_ORDERS_WINDOW_INPUT = 1 << 0,
  // It decides whether rows are stored on their way out.
  SWITCH_AVOIDS_STORING_ROWS = 1 << 1,
  // It reads the value of an expression, or of a generated column, from an index.
  SWITCH_READS_INDEXED_EXPRESSIONS = 1 << 2,
} SwitchTrait;

// One optimisation that can be turned off.
typedef struct {
  const char *name;
  // One bit. It may differ between builds.
  SwitchSet mask;
  // Of SwitchTrait.
  unsigned traits;
} EngineSwitch;

// Ends with a NULL name.
const EngineSwitch *engine_switches(const Engine *engine);
SwitchSet engine_all_switches(const Engine *engine);
SwitchSet engine_switches_with(const Engine *engine, SwitchTrait trait);
// 0 if it has no switch of that name.
SwitchSet engine_switch_mask(const Engine *engine, const char *name);
// The switches of `to` that are the same optimisations as those of `from`.
SwitchSet engine_translate_switches(const Engine *from, const Engine *to, SwitchSet switches);

// ---- Coverage ----

// As clang's pc-table has it.
typedef struct {
  uintptr_t address;
  uintptr_t flags;
} EdgePlace;

typedef struct {
  uint8_t *counters;
  const EdgePlace *places;
  size_t count;
  // Where the library was loaded.
  uintptr_t origin;
} EngineEdges;

// The count is 0 unless it is a loaded library that planfuzz has built with counters.
EngineEdges engine_edges(const Engine *engine);

// ---- Watching it run ----

// Whose code is running, so that a crash or a hang is put down to the right party.
typedef enum { RUNNER_PLANFUZZ, RUNNER_ENGINE, RUNNER_SECOND_ENGINE } Runner;

typedef struct {
  // Goes up with each piece of SQL that an engine is sent.
  volatile uint64_t heartbeat;
  // Goes up as a statement spends its budget of steps.
  volatile uint64_t ticks;
  volatile Runner runner;
} Activity;

// Has all engines of this process keep `activity` current. It may be in shared memory.
void engines_report_to(Activity *activity);
// From now on it shows as RUNNER_SECOND_ENGINE.
void engine_make_second(Engine *engine);
// How many databases of this process have been closed with memory still in use.
size_t engines_count_leftovers(void);

#endif
