#include "cli/campaign/reporting/summary.h"

#include "cli/campaign/scheduling/builds.h"
#include "cli/change/account.h"
#include "cli/findings/out_folder.h"
#include "cli/system/json_file.h"
#include "cli/system/messages.h"

#include <string.h>

Summary summary_open(Arena *arena, const char *out) {
  Summary summary = {claim_out_file(arena, out, OUT_SUMMARY)};
  summary.earlier = json_file_read(summary.path);
  const json_t *timeline = json_object_get(summary.earlier, "timeline");
  summary.timeline = json_is_array(timeline) ? json_deep_copy(timeline) : json_array();
  return summary;
}

double summary_earlier_seconds(const Summary *summary) {
  return member_number(summary->earlier, "elapsed_s");
}

bool summary_is_of_other_engines(const Summary *summary, const Rig *rig) {
  const char *base = member_text(json_object_get(summary->earlier, "base"), "engine");
  return summary->earlier &&
         (strcmp(member_text(summary->earlier, "engine"), rig->engine.provenance.identity) != 0 ||
          strcmp(base, rig->second_is_base ? rig->second.provenance.identity : "") != 0);
}

static void set_count(json_t *object, const char *key, uint64_t count) {
  json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void add_oracle_counts(json_t *totals, const Stats *stats, OracleSet oracles) {
  json_t *verdicts = json_object();
  json_t *reasons = json_object();
  FOR_EACH_ORACLE_IN(oracle, oracles) {
    json_t *by_verdict = json_object();
    json_t *by_reason = json_object();
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++)
      set_count(by_verdict, verdict_name(verdict), stats->verdicts[oracle][verdict]);
    for (int reason = 0; reason < REASON_COUNT; reason++)
      if (stats->inconclusive[oracle][reason])
        set_count(by_reason, reason_name(reason), stats->inconclusive[oracle][reason]);
    json_object_set_new(verdicts, oracle_name(oracle), by_verdict);
    json_object_set_new(reasons, oracle_name(oracle), by_reason);
  }
  json_object_set_new(totals, "checks_by_oracle", verdicts);
  json_object_set_new(totals, "inconclusive", reasons);
}

// The figures that add up from run to run.
static json_t *totals_of_run(const Figures *figures) {
  const Stats *stats = &figures->stats;
  json_t *totals =
      json_pack("{so so so so}", "elapsed_s", json_seconds(figures->elapsed_s), "cpu_s",
                json_seconds(figures->cpu_s), "triage_cpu_s", json_seconds(figures->triage_cpu_s),
                "sanitizer_cpu_s", json_seconds(figures->sanitizer_cpu_s));
  set_count(totals, "cases", stats->cases);
  set_count(totals, "statements", stats->statements);
  set_count(totals, "statements_ok", stats->statements_ok);
  set_count(totals, "syntax_errors", stats->syntax_errors);
  set_count(totals, "checks", stats_checks(stats));
  set_count(totals, "checks_conclusive", stats_conclusive(stats));
  set_count(totals, "checks_nonempty", stats->checks_nonempty);
  set_count(totals, "plan_pairs", stats->plan_pairs);
  set_count(totals, "plan_pairs_differing", stats->plan_pairs_differing);
  set_count(totals, "model_statements", stats->model_statements);
  set_count(totals, "model_verdicts", stats->model_verdicts);
  set_count(totals, "model_loans", stats->model_borrowed_calls);
  set_count(totals, "model_tables_read", stats->model_tables_read);
  set_count(totals, "cases_with_page_split", stats->cases_with_page_split);
  set_count(totals, "cases_with_overflow", stats->cases_with_overflow);
  set_count(totals, "cases_with_sorter_spill", stats->cases_with_sorter_spill);
  set_count(totals, "triaged", figures->results->triaged);
  set_count(totals, "inherited", figures_inherited(figures));
  set_count(totals, "unconfirmed", figures->results->unconfirmed);
  set_count(totals, "dropped", figures->dropped);
  json_object_set_new(totals, "known_hits", json_deep_copy(figures->results->known_hits));
  add_oracle_counts(totals, stats, figures->settings->triage.rig.oracles);
  return totals;
}

// Adds numbers, and objects member by member.
static void add_earlier(json_t *total, json_t *earlier) {
  if (json_is_integer(total))
    json_integer_set(total, json_integer_value(total) + json_integer_value(earlier));
  if (json_is_real(total))
    json_real_set(total, json_real_value(total) + json_number_value(earlier));
  const char *key = NULL;
  json_t *member = NULL;
  json_object_foreach(earlier, key, member) {
    if (json_object_get(total, key))
      add_earlier(json_object_get(total, key), member);
    else
      json_object_set(total, key, member);
  }
}

static size_t count_open(const Findings *findings) {
  size_t count = 0;
  FOR_EACH(entry, findings->entries, findings->n_entries) {
    count += !entry_is_gone(*entry) && !entry_is_accepted(*entry);
  }
  return count;
}

void summary_add_to_timeline(Summary *summary, const Figures *figures) {
  if (figures->edges_total == 0)
    return;
  json_t *point = json_pack("{so}", "time_s",
                            json_seconds(summary_earlier_seconds(summary) + figures->elapsed_s));
  set_count(point, "edges", figures->edges);
  member_add(point, "checks",
             member_count(summary->earlier, "checks") + (json_int_t)stats_checks(&figures->stats));
  set_count(point, "findings", count_open(&figures->results->findings));
  json_array_append_new(summary->timeline, point);
}

static json_t *json_strings(Strings strings) {
  json_t *array = json_array();
  FOR_EACH(text, strings.items, strings.n_items) {
    json_array_append_new(array, json_text(*text));
  }
  return array;
}

static const char *sanitizer_name(const Settings *settings) {
  if (settings->sanitized)
    return settings->has_sanitizers ? "both" : "assertions";
  return settings->has_sanitizers ? "address" : "none";
}

static const char *fuzzer_name(const Settings *settings) {
  if (settings->triage.rig.engine.judge_library)
    return "generator";
  return settings->uses_afl ? "afl" : "libfuzzer";
}

static json_t *settings_json(Arena *scratch, const Settings *settings) {
  const Rig *rig = &settings->triage.rig;
  json_t *object = provenance_json(&rig->engine.provenance);
  json_object_update_new(
      object, json_pack("{so so? ss ss sI sI}", "source", json_text(rig->engine.source), "base",
                        rig->second_is_base ? provenance_json(&rig->second.provenance) : NULL,
                        "fuzzer", fuzzer_name(settings), "sanitizer", sanitizer_name(settings),
                        "seed", (json_int_t)settings->seed, "jobs", (json_int_t)settings->jobs));
  json_object_update_new(
      object, json_pack("{so so so?}", "builds", json_strings(builds_in_use(scratch, settings)),
                        "not_built", json_strings(settings->not_built), "nothing_to_test_because",
                        settings->untested.why_nothing_to_test
                            ? json_text(settings->untested.why_nothing_to_test)
                            : NULL));
  json_object_set_new(object, "lacked_features", json_strings(rig->engine.lacked_features));
  return object;
}

static void add_verdict(Arena *scratch, json_t *object, const Figures *figures, bool is_over) {
  int status = is_over ? figures_exit_status(scratch, figures) : EXIT_NO_VERDICT;
  const char *why = is_over ? figures_why_no_verdict(scratch, figures) : "the run has not ended";
  json_object_set_new(object, "verdict",
                      json_string(status == EXIT_CLEAN     ? "passed"
                                  : status == EXIT_FINDING ? "failed"
                                                           : "none"));
  json_object_set_new(object, "no_verdict_because",
                      status == EXIT_NO_VERDICT ? json_text(why) : json_null());
}

void summary_write(Arena *scratch, const Summary *summary, const Figures *figures, bool is_over) {
  const Results *results = figures->results;
  json_t *object = settings_json(scratch, figures->settings);
  add_verdict(scratch, object, figures, is_over);
  json_object_set_new(object, "change",
                      figures->change
                          ? account_json(scratch, figures->change, figures->cpu_s, is_over)
                          : json_null());
  json_t *totals = totals_of_run(figures);
  // This also carries over the edges, for a run that does no fuzzing.
  add_earlier(totals, summary->earlier);
  json_object_update_missing_new(object, totals);
  if (figures->edges_total || !summary->earlier) {
    set_count(object, "edges", figures->edges);
    set_count(object, "edges_total", figures->edges_total);
  }
  set_count(object, "findings", count_open(&results->findings));
  set_count(object, "gone", findings_gone(&results->findings));
  set_count(object, "fixed", findings_hit(&results->fixed));
  set_count(object, "slowdowns", findings_hit(&results->slowdowns));
  set_count(object, "corpus", figures->corpus);
  set_count(object, "untriaged", figures->untriaged);
  set_count(object, "unsanitized", figures->unsanitized);
  json_object_set(object, "timeline", summary->timeline);
  json_file_write(summary->path, object);
  json_decref(object);
}
