#include "cli/change/conditions.h"

#include "cli/system/engines.h"
#include "cli/system/files.h"
#include "cli/system/flip_build.h"
#include "harness/isolate/process.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// ---- Listing ----

typedef struct {
  const Change *change;
  const EngineBuild *engine;
  bool is_detached;
} Listing;

// For each line of the unit, its tally if its conditions are to be inverted. Those of all the uses
// of a common macro would leave no time for the change's own.
static const LineTally **tallies_by_line(Arena *arena, const Change *change) {
  enum { MOST_USES = 16 };
  const LineTally **tallies = NEW_ARRAY(arena, const LineTally *, change->map.n_lines);
  size_t *uses = NEW_ARRAY(arena, size_t, change->n_causes);
  FOR_EACH(line, change->lines, change->n_lines) {
    if (line->version == IN_ENGINE && (!line->use_of || uses[line->cause]++ < MOST_USES))
      tallies[line->unit_line - 1] = line->tally;
  }
  return tallies;
}

static void add_ways(Aim *aim, const FlipSite *site, uint32_t number, uint32_t line) {
  // A case that does not match has no site.
  for (uint32_t outcome = site->is_case; outcome < 2 && aim->n_ways < MOST_WAYS; outcome++) {
    aim->ways[aim->n_ways++] =
        (Way){2 * number + outcome, line, (uint32_t)site->column, site->is_case};
    aim->lines[line].open_ways++;
  }
}

static int list_ways(void *context) {
  enum { SAMPLES_OF_OPERANDS = 3 };
  const Listing *listing = context;
  const Change *change = listing->change;
  Aim *aim = change->aim;
  Arena arena = {0};
  if (listing->is_detached)
    setpgid(0, 0);
  const char *products[] = {"flip:library", "flip:sites"};
  const char **built =
      engine_products(&arena, listing->engine->source, (Strings){products, COUNT_OF(products)})
          .items;
  FlipSites sites =
      flip_sites_parse(&arena, &change->map, (char *)file_read(&arena, built[1], SIZE_MAX).data);
  const LineTally **tallies = tallies_by_line(&arena, change);
  for (uint32_t i = 0; i < sites.n_items; i++) {
    const FlipSite *site = &sites.items[i];
    if (site->line < change->map.n_lines && tallies[site->line])
      add_ways(aim, site, i, (uint32_t)(tallies[site->line] - aim->lines));
    if (site->line < change->map.n_lines && change->gives_constants[site->line] &&
        i < MOST_WATCHED_SITES)
      aim->operands_wanted[i] = SAMPLES_OF_OPERANDS;
  }
  snprintf(aim->flip_library, sizeof aim->flip_library, "%s", built[0]);
  aim->n_branches = 2 * sites.n_items;
  aim->ways_state = WAYS_LISTED;
  return EXIT_CLEAN;
}

pid_t conditions_begin_listing(const Change *change, const EngineBuild *engine, bool waits) {
  bool is_needed = false;
  FOR_EACH(line, change->lines, change->n_lines) {
    is_needed |= line->version == IN_ENGINE && line->tally;
  }
  if (!is_needed || !engine_has_source(engine)) {
    change->aim->ways_state = is_needed ? WAYS_UNAVAILABLE : WAYS_LISTED;
    return 0;
  }
  pid_t child = child_fork(list_ways, &(Listing){change, engine, !waits});
  if (!waits)
    return child;
  if (child_wait(child).status != EXIT_CLEAN)
    change->aim->ways_state = WAYS_UNAVAILABLE;
  return 0;
}

void conditions_end_listing(const Change *change, pid_t child) {
  if (!child)
    return;
  // Its group holds the compiler.
  if (waitpid(child, NULL, WNOHANG) == 0) {
    kill(-child, SIGKILL);
    child_kill(child);
  } else if (change->aim->ways_state == WAYS_AWAITED) {
    change->aim->ways_state = WAYS_UNAVAILABLE;
  }
}

// ---- Naming one ----

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

// How many characters of a separator of conditions stand here, or 0.
static size_t separator_at(const char *line, const char *at) {
  if (starts_with(at, "&&") || starts_with(at, "||") || starts_with(at, "/*"))
    return 2;
  if (starts_with(at, "return ") || starts_with(at, "else "))
    return strcspn(at, " ");
  bool is_assignment = *at == '=' && at[1] != '=' && at > line && !strchr("=!<>", at[-1]);
  return is_assignment || strchr("?:,;{}", *at);
}

const char *condition_at(Arena *arena, const char *line, size_t column) {
  enum { DEEPEST = 32 };
  if (!column || column > strlen(line))
    return "";
  // The column of an operator such as && stands for its right side.
  const char *place = line + column - 1, *starts[DEEPEST] = {line}, *at = line;
  place += separator_at(line, place);
  if (starts_with(place, "while") || starts_with(place, "for(") || starts_with(place, "for ("))
    return "";
  size_t depth = 0, own_depth = SIZE_MAX;
  for (size_t step = 0; *at && depth + 1 < DEEPEST; at += step) {
    own_depth = at >= place && own_depth == SIZE_MAX ? depth : own_depth;
    size_t separator = separator_at(line, at);
    if (depth == own_depth && (separator || *at == ')' || *at == ']'))
      break;
    step = separator ? separator : *at == '"' || *at == '\'' ? token_at(at).length : 1;
    if (*at == '(' || *at == '[')
      starts[++depth] = at + 1;
    else if (separator)
      starts[depth] = at + separator;
    else if (depth && (*at == ')' || *at == ']'))
      depth--;
  }
  const char *start = own_depth == SIZE_MAX ? at : starts[own_depth];
  start += strspn(start, " \t!");
  while (at > start && at[-1] == ' ')
    at--;
  return at > start ? arena_text(arena, start, (size_t)(at - start)) : "";
}
