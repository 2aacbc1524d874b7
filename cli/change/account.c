#include "cli/change/account.h"

#include "cli/change/conditions.h"
#include "cli/change/tested.h"
#include "cli/system/json_file.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"

// A larger change, as between two releases, is listed without the lines that have no code.
enum { MOST_LINES_IN_FULL = 2000 };

static const char *const STATE_NAMES[] = {"never-reached", "reached", "checked", "no-code"};

static const struct {
  const char *name;
  // In words, for one range and after a number of lines.
  const char *of_range;
  const char *of_lines;
} EXEMPTIONS[EXEMPTION_COUNT] = {
    [EXEMPT_REMOVED] = {"removed", "removed", "removed"},
    [EXEMPT_OUT_OF_REACH] = {"out-of-reach", "no checkable SQL leads there",
                             "that no checkable SQL leads to"},
    [EXEMPT_FAILURE] = {"failure", "handles a failure", "for errors, lack of memory or corruption"},
    [EXEMPT_FURTHER_USE] = {"further-use", "another use counts",
                            "with a further use of a macro or table"},
};

typedef struct {
  Arena *arena;
  const Change *change;
  Tested tested;
} Account;

static const char *plural(json_int_t count) {
  return count == 1 ? "" : "s";
}

static Exemption exemption_of(const Account *account, const ChangedLine *line) {
  return account->tested.exemptions[line - account->change->lines];
}

static bool is_shown(const Account *account, const ChangedLine *line) {
  return line->tally || account->change->n_lines <= MOST_LINES_IN_FULL;
}

// ---- Lines and ranges ----

// What a line and a range have in common.
static json_t *state_json(const Account *account, const ChangedLine *line) {
  static const LineTally none;
  const LineTally *tally = line->tally ? line->tally : &none;
  return json_pack("{ss sI ss sI sI ss* so* so*}", "in",
                   line->version == IN_BASE ? "base" : "engine", "line",
                   (json_int_t)line->source.number, "state", STATE_NAMES[state_of_line(line)],
                   "reached", (json_int_t)tally->reached, "checked", (json_int_t)tally->checked,
                   "left_out", EXEMPTIONS[exemption_of(account, line)].name, "use_of",
                   line->use_of ? json_text(line->use_of) : NULL, "rule",
                   line->rule ? json_text(line->rule) : NULL);
}

static json_t *line_json(const Account *account, const ChangedPart *part, const ChangedLine *line) {
  json_t *object = state_json(account, line);
  json_object_update_new(
      object,
      json_pack("{so so sI so so?}", "file", json_text(line->source.file), "function",
                json_text(part->name), engine_kind()->source->unit_line_key,
                (json_int_t)line->unit_line, "text", json_text(line->source.text), "sample",
                line->tally && *line->tally->sample ? json_text(line->tally->sample) : NULL));
  return object;
}

static bool is_of_other_rule(const ChangedLine *line, const ChangedLine *other) {
  return line->rule && other->rule && strcmp(line->rule, other->rule) != 0;
}

// Lines without code are part of a range that goes on after them.
static const ChangedLine *last_of_range(const Account *account, const ChangedLine *first,
                                        const ChangedLine *end) {
  const ChangedLine *last = first;
  for (const ChangedLine *next = first + 1;
       next < end && next->version == first->version && next->use_of == first->use_of &&
       !is_of_other_rule(next, first) && next->unit_line == next[-1].unit_line + 1;
       next++) {
    if (state_of_line(next) == state_of_line(first) &&
        exemption_of(account, next) == exemption_of(account, first))
      last = next;
    else if (next->tally)
      break;
  }
  return last;
}

static json_t *range_json(const Account *account, const ChangedLine *first,
                          const ChangedLine *last) {
  const ChangedLine *rarest = first;
  Text text = {.arena = account->arena};
  for (const ChangedLine *line = first; line <= last; line++) {
    text_format(&text, "%s%s", line > first ? "\n" : "", line->source.text);
    if (line->tally && line->tally->reached < rarest->tally->reached)
      rarest = line;
  }
  json_t *object = state_json(account, rarest);
  json_object_update_new(object, json_pack("{sI sI so}", "line", (json_int_t)first->source.number,
                                           "last_line", (json_int_t)last->source.number, "text",
                                           json_text(text_string(&text))));
  return object;
}

static json_t *ranges_json(const Account *account, const ChangedPart *part) {
  json_t *ranges = json_array();
  const ChangedLine *end = part->lines + part->n_lines;
  for (const ChangedLine *first = part->lines, *last = NULL; first < end; first = last + 1) {
    last = last_of_range(account, first, end);
    if (is_shown(account, first))
      json_array_append_new(ranges, range_json(account, first, last));
  }
  return ranges;
}

// ---- Functions ----

static json_t *way_json(const Account *account, const Way *way) {
  const SourceLine *line = &account->tested.lines[way->line]->source;
  const char *condition = way->is_case ? "" : condition_at(account->arena, line->text, way->column);
  return json_pack("{sI sI so so ss sb sI}", "line", (json_int_t)line->number, "column",
                   (json_int_t)way->column, "text", json_text(line->text), "condition",
                   json_text(condition), "outcome",
                   way->is_case      ? "case"
                   : way->branch % 2 ? "true"
                                     : "false",
                   "reached", way->is_reached, "tried", (json_int_t)way->tried);
}

// Those that were tried come first, since they say the most.
static json_t *unnoticed_json(const Account *account, const ChangedPart *part) {
  const Aim *aim = account->change->aim;
  json_t *ways = json_array(), *untried = json_array();
  FOR_EACH(way, aim->ways, aim->ways_state == WAYS_LISTED ? aim->n_ways : 0) {
    const ChangedLine *line = account->tested.lines[way->line];
    if (line >= part->lines && line < part->lines + part->n_lines && !way->is_noticed &&
        way_counts(account->change, &account->tested, way))
      json_array_append_new(way->tried ? ways : untried, way_json(account, way));
  }
  json_array_extend(ways, untried);
  json_decref(untried);
  return ways;
}

static json_t *score_json(Score score) {
  return json_pack("{sI sI sI sI}", "lines_counted", (json_int_t)score.lines, "lines_checked",
                   (json_int_t)score.checked, "ways", (json_int_t)score.ways, "ways_noticed",
                   (json_int_t)score.noticed);
}

static void add_parts(const Account *account, json_t *object) {
  json_t *functions = json_array(), *lines = json_array();
  FOR_EACH(part, account->change->parts, account->change->n_parts) {
    size_t earlier = json_array_size(lines);
    FOR_EACH(line, part->lines, part->n_lines) {
      if (is_shown(account, line))
        json_array_append_new(lines, line_json(account, part, line));
    }
    if (json_array_size(lines) == earlier)
      continue;
    json_t *function = json_pack("{so so}", "function", json_text(part->name), "file",
                                 json_text(part->lines->source.file));
    json_object_update_new(function,
                           score_json(score_of_part(account->change, &account->tested, part)));
    json_object_update_new(function, json_pack("{so so so?}", "ranges", ranges_json(account, part),
                                               "unnoticed", unnoticed_json(account, part), "sample",
                                               part->sample ? json_text(part->sample) : NULL));
    json_array_append_new(functions, function);
  }
  json_object_set_new(object, "functions", functions);
  json_object_set_new(object, "lines", lines);
}

// ---- Totals ----

static const char *closing_line(const Account *account, double cpu_s) {
  Score score = account->tested.score;
  WaysState state = account->change->aim->ways_state;
  Text text = {.arena = account->arena};
  if (!score.lines)
    text_add(&text, "None of the change was checked, since it has no line that SQL can be expected "
                    "to check; ");
  else
    text_format(&text, "%zu of %zu line%s checked; ", score.checked, score.lines,
                plural((json_int_t)score.lines));
  if (score.ways)
    text_format(&text, "of %zu way%s to invert its conditions, %zu %s noticed; ", score.ways,
                plural((json_int_t)score.ways), score.noticed, score.noticed == 1 ? "was" : "were");
  else if (score.lines)
    text_add(&text, state == WAYS_LISTED    ? "no condition to invert; "
                    : state == WAYS_AWAITED ? "the run ended before any condition was inverted; "
                                            : "its conditions could not be inverted here; ");
  text_format(&text, "%.0f CPU-second%s", cpu_s, plural((json_int_t)(cpu_s + 0.5)));
  return text_string(&text);
}

json_t *account_json(Arena *arena, const Change *change, double cpu_s, bool is_over) {
  Account account = {arena, change, change_tested(arena, change)};
  json_t *object = score_json(account.tested.score), *counts = json_object();
  json_t *left_out = json_object();
  for (LineState state = 0; state < LINE_STATE_COUNT; state++)
    member_add(counts, STATE_NAMES[state], 0);
  FOR_EACH(line, change->lines, change->n_lines) {
    member_add(counts, STATE_NAMES[state_of_line(line)], 1);
    if (exemption_of(&account, line))
      member_add(left_out, EXEMPTIONS[exemption_of(&account, line)].name, 1);
  }
  json_object_update_new(object,
                         json_pack("{ss so so sI so}", "account", closing_line(&account, cpu_s),
                                   "counts", counts, "left_out", left_out, "programs_differing",
                                   (json_int_t)change->aim->programs_differing, "inverting_cpu_s",
                                   json_seconds((double)change->aim->inverting_us / 1e6)));
  if (is_over)
    add_parts(&account, object);
  return object;
}

// ---- In words ----

const char *account_score_text(Arena *arena, const json_t *function) {
  json_int_t lines = member_count(function, "lines_counted"), ways = member_count(function, "ways");
  Text text = {.arena = arena};
  if (lines)
    text_format(&text, "%lld of %lld line%s checked", member_count(function, "lines_checked"),
                lines, plural(lines));
  else
    text_add(&text, "no line that counts");
  if (ways)
    text_format(&text, "; %lld of %lld inversion%s noticed", member_count(function, "ways_noticed"),
                ways, plural(ways));
  return text_string(&text);
}

const char *account_place_text(Arena *arena, const json_t *function, const json_t *range) {
  json_int_t first = member_count(range, "line"), last = member_count(range, "last_line");
  return arena_format(arena, "%s:%lld%s", member_text(function, "file"), first,
                      last > first ? arena_format(arena, "-%lld", last) : "");
}

const char *account_state_text(Arena *arena, const json_t *range) {
  json_int_t reached = member_count(range, "reached"), checked = member_count(range, "checked");
  Text text = {.arena = arena};
  if (checked)
    text_format(&text, "checked by %lld statement%s", checked, plural(checked));
  else if (reached)
    text_format(&text, "reached %lld time%s, but never by a check", reached, plural(reached));
  else
    text_add(&text, strcmp(member_text(range, "state"), STATE_NAMES[NO_CODE]) == 0
                        ? "no code"
                        : "never reached");
  if (*member_text(range, "use_of"))
    text_format(&text, ", for `%s`", member_text(range, "use_of"));
  else if (*member_text(range, "rule"))
    text_format(&text, ", in `%s`", member_text(range, "rule"));
  for (Exemption exemption = EXEMPT_REMOVED; exemption < EXEMPTION_COUNT; exemption++) {
    if (strcmp(member_text(range, "left_out"), EXEMPTIONS[exemption].name) == 0)
      text_format(&text, " (left out: %s)", EXEMPTIONS[exemption].of_range);
  }
  return text_string(&text);
}

const char *account_way_text(Arena *arena, const json_t *way) {
  const char *outcome = member_text(way, "outcome"), *condition = member_text(way, "condition");
  bool is_case = strcmp(outcome, "case") == 0;
  const char *line = member_text(way, "text");
  const char *subject =
      *condition
          ? arena_format(arena, "`%s`", condition)
          : arena_format(arena, "%s `%s`", is_case ? "the case that starts with" : "a condition in",
                         line + strspn(line, " \t"));
  json_int_t tried = member_count(way, "tried");
  if (!json_is_true(json_object_get(way, "reached")))
    return arena_format(arena, "%s was not seen to be %s", subject, is_case ? "taken" : outcome);
  const char *forced = is_case ? "skipped" : strcmp(outcome, "true") == 0 ? "false" : "true";
  return tried ? arena_format(arena, "with %s always %s, %lld statement%s still passed", subject,
                              forced, tried, plural(tried))
               : arena_format(arena, "there was no time to try %s always %s", subject, forced);
}

const char *account_left_out_text(Arena *arena, const json_t *account) {
  const json_t *left_out = json_object_get(account, "left_out");
  Text text = {.arena = arena};
  for (Exemption exemption = EXEMPT_REMOVED; exemption <= EXEMPTION_COUNT; exemption++) {
    bool is_rest = exemption == EXEMPTION_COUNT;
    json_int_t count = is_rest ? member_count(json_object_get(account, "counts"), "no-code")
                               : member_count(left_out, EXEMPTIONS[exemption].name);
    if (count)
      text_format(&text, "%s%lld %s", text.length ? "; " : "Lines left out: ", count,
                  is_rest ? "with no code in this build, such as declarations and assertions"
                          : EXEMPTIONS[exemption].of_lines);
  }
  return text.length ? arena_format(arena, "%s.", text_string(&text)) : "";
}
