#include "cli/change/exemptions.h"

#include "cli/system/messages.h"
#include "harness/source/change_rules.h"

#include <regex.h>

// The rules' patterns meet thousands of lines, so each is compiled once.
typedef struct {
  const char *text;
  regex_t compiled;
} Pattern;

static bool matches(Pattern *pattern, const char *pattern_text, const char *text) {
  if (pattern->text != pattern_text &&
      regcomp(&pattern->compiled, pattern->text = pattern_text, REG_EXTENDED | REG_NOSUB) != 0)
    fail("cannot compile the pattern %s", pattern_text);
  return regexec(&pattern->compiled, text, 0, NULL, 0) == 0;
}

bool is_ignored(const Outline *outline, size_t line) {
  static Pattern pattern;
  const char *ignored = outline->map.rules->changes->ignored;
  const Definition *definition = outline->lines[line].definition;
  return definition && definition->kind != DEFINES_FUNCTION &&
         (matches(&pattern, ignored, definition->name) ||
          matches(&pattern, ignored, outline->map.lines[line].file));
}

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

// What neither set leads to may be named by a macro that pastes, and so is taken to be in
// reach.
const bool *find_out_of_reach(Arena *arena, const Outline *outline, bool has_extensions) {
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

static bool is_failure_statement(const Outline *outline, size_t line) {
  static Pattern pattern;
  return matches(&pattern, outline->map.rules->changes->failure_statement,
                 outline->lines[line].code);
}

static bool follows_failure(Arena *arena, const Outline *outline, Block block) {
  static Pattern pattern;
  const OutlineLine *opener = &outline->lines[block.opener];
  return matches(&pattern, outline->map.rules->changes->failure_test,
                 arena_format(arena, "%s\n%s", opener[-1].code, opener->code));
}

// Whether the block is a side of an `if`, and reports a failure whenever it runs.
static bool reports_failure(const Outline *outline, Block block, int depth) {
  const char *opener = outline->lines[statement_start(outline, block.opener)].code;
  bool reports = false;
  for (size_t i = block.opener + 1; i < block.closer; i++)
    reports |= outline->lines[i].depth == depth && is_failure_statement(outline, i);
  return reports && (strncmp(opener, "if", 2) == 0 || strstr(opener, "else"));
}

static bool handles_failure(Arena *arena, const Outline *outline, size_t line) {
  bool handles = is_failure_statement(outline, statement_start(outline, line));
  for (int depth = outline->lines[line].least_depth; !handles && depth > 1; depth--) {
    Block block = short_block_around(outline, line, depth);
    if (!block.opener)
      break;
    handles = reports_failure(outline, block, depth) || follows_failure(arena, outline, block);
  }
  return handles;
}

// ---- Both ----

Exemption exemption_of_line(Arena *arena, const Outline *outline, const bool *is_out_of_reach,
                            size_t line) {
  const Definition *function = outline->lines[line].function;
  if (!function)
    return NOT_EXEMPT;
  if (is_out_of_reach[function - outline->definitions])
    return EXEMPT_OUT_OF_REACH;
  return handles_failure(arena, outline, line) ? EXEMPT_FAILURE : NOT_EXEMPT;
}
