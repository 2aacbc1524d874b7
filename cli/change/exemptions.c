#include "cli/change/exemptions.h"

#include "cli/change/pattern.h"
#include "harness/source/change_rules.h"

// ---- What no statement leads to ----

static bool is_compiled(const Outline *outline, const Definition *definition) {
  bool can_run = definition->kind != DEFINES_FUNCTION;
  for (size_t i = definition->first; !can_run && i < definition->end; i++)
    can_run = outline->lines[i].can_run;
  return can_run;
}

static bool is_listed_out_of_reach(const Outline *outline, const Definition *definition) {
  const char *const *list = outline->map.rules->changes->out_of_reach;
  return is_listed(list, definition->name) ||
         is_listed(list, outline->map.lines[definition->first].file);
}

static bool is_public(const Outline *outline, const Definition *definition) {
  const char *mark = outline->map.rules->changes->public_mark;
  return definition->kind == DEFINES_FUNCTION &&
         strncmp(outline->lines[definition->first].code, mark, strlen(mark)) == 0;
}

// Adds to the set all that its members lead to, other than by way of what is listed.
static void spread(Arena *arena, const Outline *outline, bool *is_member) {
  size_t *pending = NEW_ARRAY(arena, size_t, outline->n_definitions), n_pending = 0;
  for (size_t i = 0; i < outline->n_definitions; i++) {
    if (is_member[i])
      pending[n_pending++] = i;
  }
  while (n_pending) {
    const Definition *user = &outline->definitions[pending[--n_pending]];
    for (size_t i = user->first, end = is_compiled(outline, user) ? user->end : 0; i < end; i++) {
      FOR_EACH_TOKEN(token, outline->lines[i].code) {
        Definitions named = definitions_named(outline, token);
        FOR_EACH(used, named.items, named.n_items) {
          size_t index = (size_t)(used - outline->definitions);
          if (!is_member[index] && !is_listed_out_of_reach(outline, used))
            is_member[pending[n_pending++] = index] = true;
        }
      }
    }
  }
}

// What neither set leads to may be named by a macro that pastes, and is given the benefit of the
// doubt.
static bool *find_out_of_reach(Arena *arena, const Outline *outline, bool has_extensions) {
  bool *by_statements = NEW_ARRAY(arena, bool, outline->n_definitions);
  bool *by_others = NEW_ARRAY(arena, bool, outline->n_definitions);
  for (size_t i = 0; i < outline->n_definitions; i++) {
    const Definition *definition = &outline->definitions[i];
    bool is_listed_out = is_listed_out_of_reach(outline, definition);
    by_others[i] = is_listed_out || is_public(outline, definition);
    by_statements[i] =
        by_others[i] && !is_listed_out &&
        (has_extensions || is_listed(outline->map.rules->changes->entry_points, definition->name));
  }
  spread(arena, outline, by_others);
  for (size_t i = 0; i < outline->n_definitions; i++)
    by_statements[i] |= !by_others[i] && outline->definitions[i].kind == DEFINES_FUNCTION;
  spread(arena, outline, by_statements);
  for (size_t i = 0; i < outline->n_definitions; i++)
    by_others[i] = !by_statements[i];
  return by_others;
}

// ---- What handles a failure ----

// A longer block does more than that.
enum { LONGEST_HANDLER = 12 };

typedef struct {
  size_t opener;
  size_t closer;
} Block;

// The braces around a line that starts at that depth. Both are 0 if they are far apart.
static Block short_block_around(const Outline *outline, size_t line, int depth) {
  Block block = {line - 1, line};
  while (block.opener && line - block.opener <= LONGEST_HANDLER &&
         outline->lines[block.opener].least_depth >= depth)
    block.opener--;
  while (block.closer + 1 < outline->map.n_lines && block.closer - line <= LONGEST_HANDLER &&
         outline->lines[block.closer].least_depth >= depth)
    block.closer++;
  return block.closer - block.opener <= LONGEST_HANDLER ? block : (Block){0};
}

// Whether the block is a side of an `if`, and reports a failure whenever it runs.
static bool reports_failure(const Exemptions *exemptions, Block block, int depth) {
  const Outline *outline = exemptions->outline;
  const char *opener = outline->lines[statement_start(outline, block.opener)].code;
  bool reports = false;
  for (size_t i = block.opener + 1; i < block.closer; i++)
    reports |= outline->lines[i].depth == depth &&
               pattern_matches(&exemptions->failure_statement, outline->lines[i].code);
  return reports && (strncmp(opener, "if", 2) == 0 || strstr(opener, "else"));
}

static bool handles_failure(Arena *arena, const Exemptions *exemptions, size_t line) {
  const OutlineLine *lines = exemptions->outline->lines;
  bool handles = pattern_matches(&exemptions->failure_statement,
                                 lines[statement_start(exemptions->outline, line)].code);
  for (int depth = lines[line].least_depth; !handles && depth > 1; depth--) {
    Block block = short_block_around(exemptions->outline, line, depth);
    if (!block.opener)
      break;
    handles = reports_failure(exemptions, block, depth) ||
              pattern_matches(&exemptions->failure_test,
                              arena_format(arena, "%s\n%s", lines[block.opener - 1].code,
                                           lines[block.opener].code));
  }
  return handles;
}

// ---- Both ----

Exemptions exemptions_open(Arena *arena, const Outline *outline, bool has_extensions) {
  const ChangeRules *rules = outline->map.rules->changes;
  Exemptions exemptions = {outline, find_out_of_reach(arena, outline, has_extensions)};
  pattern_compile(&exemptions.failure_statement, rules->failure_statement);
  pattern_compile(&exemptions.failure_test, rules->failure_test);
  return exemptions;
}

void exemptions_close(Exemptions *exemptions) {
  regfree(&exemptions->failure_statement);
  regfree(&exemptions->failure_test);
}

Exemption exemption_of_line(Arena *arena, const Exemptions *exemptions, size_t line) {
  const Outline *outline = exemptions->outline;
  const Definition *function = outline->lines[line].function;
  if (!function)
    return NOT_EXEMPT;
  if (exemptions->is_out_of_reach[function - outline->definitions])
    return EXEMPT_OUT_OF_REACH;
  return handles_failure(arena, exemptions, line) ? EXEMPT_FAILURE : NOT_EXEMPT;
}
