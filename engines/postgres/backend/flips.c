// The hook of a server's flip build (scripts/add_flips.c).
#include "backend.h"

#include <dlfcn.h>
#include <unistd.h>

typedef uint32 Hook(uint32 branch);

static uint32 flipped;
static uint64 budget;
// Those of the latest comparison: their kind, which is 0 if there are none, and the two values.
static uint64 *operands;
static bool is_listing;
static bool is_listed[MOST_BRANCHES];
static StringInfoData listed;

static void list_branch(uint32 branch) {
  if (branch < MOST_BRANCHES && !is_listed[branch]) {
    is_listed[branch] = true;
    appendStringInfo(&listed, "\t%u\t" UINT64_FORMAT, branch, operands[0]);
    if (operands[0])
      appendStringInfo(&listed, "\t" UINT64_FORMAT "\t" UINT64_FORMAT, operands[1], operands[2]);
  }
  operands[0] = 0;
}

static uint32 take_branch(uint32 branch) {
  if (is_listing)
    list_branch(branch);
  if (!budget--)
    _exit(EXIT_FAILURE);
  return branch ^ (branch == flipped);
}

static void flip_nothing(void) {
  flipped = PG_UINT32_MAX;
  budget = PG_UINT64_MAX;
  is_listing = false;
}

void flips_install(void) {
  Hook **hook = dlsym(RTLD_DEFAULT, "planfuzz_flip_hook");
  if (!hook)
    return;
  operands = *(uint64 **)dlsym(RTLD_DEFAULT, "planfuzz_flip_compared");
  initStringInfo(&listed);
  flip_nothing();
  *hook = take_branch;
}

void flips_begin(uint32 branch, uint64 most_conditions, bool lists) {
  flipped = is_fork ? branch : PG_UINT32_MAX;
  budget = most_conditions;
  is_listing = lists;
  operands[0] = 0;
  resetStringInfo(&listed);
  if (lists)
    memset(is_listed, false, sizeof is_listed);
}

void flips_end(StringInfo reply) {
  appendStringInfo(reply, "\t" UINT64_FORMAT "%s", budget, listed.data);
  flip_nothing();
}
