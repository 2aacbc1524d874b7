#include "cli/campaign/reporting/figures.h"

#include "cli/system/messages.h"

uint64_t figures_inherited(const Figures *figures) {
  return figures->stats.inherited + figures->other_stats.inherited + figures->results->inherited;
}

// The `error` oracle watches every statement, but counts a check only when one fails.
static bool has_tested(const Settings *settings, const Stats *stats) {
  return settings->triage.rig.oracles == 1U << ORACLE_ID__ERROR ? stats->statements
                                                                : stats_conclusive(stats);
}

static const char *why_too_little_was_tested(Arena *arena, const Figures *figures) {
  const Settings *settings = figures->settings;
  if (settings->untested.why_no_change || settings->untested.why_nothing_to_test)
    return settings->untested.why_no_change;
  if (only_catches_up(settings))
    return figures->results->triaged || findings_gone(&figures->results->findings) ||
                   has_tested(settings, &figures->other_stats)
               ? NULL
               : "there was nothing to catch up on, so nothing was tested";
  if (!has_tested(settings, &figures->stats))
    return "the fuzzer made no conclusive check";
  if (settings->untested.only_assertions_differ && settings->sanitized && !figures->cases_run_again)
    return "only assertions have changed, and the run ended before any case was run with them";
  if (!settings->counts_runs && !figures->has_made_inputs)
    return "the run ended before the fuzzer had got past its corpus";
  return figures->change ? change_why_no_verdict(arena, figures->change, settings->min_checked)
                         : NULL;
}

static const char *counted(Arena *arena, size_t count, const char *noun) {
  return arena_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *figures_why_no_verdict(Arena *arena, const Figures *figures) {
  const Results *results = figures->results;
  if (figures->untriaged)
    return arena_format(arena, "%s still to be triaged; --time 0 does only that",
                        counted(arena, figures->untriaged, "report"));
  if (results->unexplained_deaths)
    return arena_format(
        arena,
        "%s failed outside the engine, and no input before that shows why%s; see "
        "%s/unconfirmed",
        counted(arena, results->unexplained_deaths, "worker"),
        figures->settings->has_sanitizers ? "" : " without the sanitizers (--sanitizer both)",
        results->out);
  if (results->own_failures)
    return arena_format(arena, "planfuzz itself failed on %s; see %s/unconfirmed",
                        counted(arena, results->own_failures, "report"), results->out);
  if (results->unconfirmed)
    return arena_format(arena, "%s did not come back in a fresh process; see %s/unconfirmed",
                        counted(arena, results->unconfirmed, "report"), results->out);
  if (figures->dropped)
    return arena_format(arena, "%s came faster than triage could examine them",
                        counted(arena, figures->dropped, "report"));
  if (results->file_without_verdict)
    return results->file_without_verdict;
  if (results->unverified)
    return arena_format(arena, "%s of an earlier run could not be checked again",
                        counted(arena, results->unverified, "finding"));
  return why_too_little_was_tested(arena, figures);
}

int figures_exit_status(Arena *arena, const Figures *figures) {
  if (findings_hit(&figures->results->findings))
    return EXIT_FINDING;
  return figures_why_no_verdict(arena, figures) ? EXIT_NO_VERDICT : EXIT_CLEAN;
}
