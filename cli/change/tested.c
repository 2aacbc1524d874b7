#include "cli/change/tested.h"

LineState state_of_line(const ChangedLine *line) {
  const LineTally *tally = line->tally;
  return !tally ? NO_CODE : tally->checked ? CHECKED : tally->reached ? REACHED : NEVER_REACHED;
}

static Exemption own_exemption(const ChangedLine *line) {
  return state_of_line(line) == CHECKED && line->exemption != EXEMPT_REMOVED ? NOT_EXEMPT
                                                                             : line->exemption;
}

// For each cause, the best tested of its uses that are not exempt.
static const ChangedLine **best_uses(Arena *arena, const Change *change) {
  const ChangedLine **best = NEW_ARRAY(arena, const ChangedLine *, change->n_causes);
  FOR_EACH(line, change->lines, change->n_lines) {
    if (line->use_of && !own_exemption(line) &&
        (!best[line->cause] || state_of_line(line) > state_of_line(best[line->cause])))
      best[line->cause] = line;
  }
  return best;
}

static void score_lines(Score *score, const Change *change, const Tested *tested,
                        const ChangedLine *lines, size_t count) {
  FOR_EACH(line, lines, count) {
    if (!line->tally || tested->exemptions[line - change->lines])
      continue;
    score->lines++;
    score->reached += state_of_line(line) != NEVER_REACHED;
    score->checked += state_of_line(line) == CHECKED;
  }
}

static void score_ways(Score *score, const Change *change, const Tested *tested,
                       const ChangedLine *lines, size_t count) {
  const Aim *aim = change->aim;
  FOR_EACH(way, aim->ways, aim->ways_state == WAYS_LISTED ? aim->n_ways : 0) {
    const ChangedLine *line = tested->lines[way->line];
    if (line < lines || line >= lines + count || !way_counts(change, tested, way))
      continue;
    score->ways++;
    score->noticed += way->is_noticed;
  }
}

Tested change_tested(Arena *arena, const Change *change) {
  Tested tested = {.exemptions = NEW_ARRAY(arena, Exemption, change->n_lines),
                   .lines = NEW_ARRAY(arena, const ChangedLine *, change->aim->n_lines)};
  const ChangedLine **best = best_uses(arena, change);
  FOR_EACH(line, change->lines, change->n_lines) {
    if (!line->tally)
      continue;
    bool is_further = line->use_of && !own_exemption(line) && best[line->cause] != line;
    tested.exemptions[line - change->lines] = is_further ? EXEMPT_FURTHER_USE : own_exemption(line);
    tested.lines[line->tally - change->aim->lines] = line;
  }
  score_lines(&tested.score, change, &tested, change->lines, change->n_lines);
  score_ways(&tested.score, change, &tested, change->lines, change->n_lines);
  return tested;
}

bool way_counts(const Change *change, const Tested *tested, const Way *way) {
  Exemption exemption = tested->exemptions[tested->lines[way->line] - change->lines];
  return exemption == NOT_EXEMPT || exemption == EXEMPT_FURTHER_USE;
}

Score score_of_part(const Change *change, const Tested *tested, const ChangedPart *part) {
  Score score = {0};
  score_lines(&score, change, tested, part->lines, part->n_lines);
  score_ways(&score, change, tested, part->lines, part->n_lines);
  return score;
}

const char *change_why_no_verdict(Arena *arena, const Change *change, unsigned min_checked) {
  Score score = change_tested(arena, change).score;
  if (100 * score.checked >= min_checked * score.lines)
    return NULL;
  const char *shortfall =
      score.reached ? arena_format(arena, "%zu of the %zu changed lines that can run %s checked",
                                   score.checked, score.lines, score.checked == 1 ? "was" : "were")
                    : "none of the changed lines that can run was reached";
  return arena_format(arena,
                      "%s, and a pass needs %u%% checked; give --from a script that runs the rest, "
                      "raise --time or lower --min-checked",
                      shortfall, min_checked);
}
