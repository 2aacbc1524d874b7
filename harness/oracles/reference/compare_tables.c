#include "harness/oracles/reference/compare_tables.h"

#include "harness/oracles/reference/differing_rows.h"
#include "harness/oracles/reference/divergence.h"
#include "harness/subject/table_use.h"

const char SAME_ON_BOTH[] =
    "The statement does the same on the reference build, which gave the second answer.";

static const char SAME_AT_END[] =
    "The script leaves the same rows on the reference build, which gave the second answer.";

// The first that differs, with the steps that show it, or NULL.
static const Object *differing_table(const Subject *subject, Side *first, Side *second) {
  FOR_EACH_OBJECT(table, subject->catalog) {
    if (!is_comparable_table(subject, table))
      continue;
    truncate_repro(subject, 0);
    add_to_repro(subject, (ReproLine){REPRO_WRITE, subject->sql, 0});
    const char *sql = differing_rows_sql(subject, table);
    add_to_repro(subject, (ReproLine){REPRO_FIRST_QUERY, sql, 0});
    *first = (Side){sql, .answer = run_aside_in_full(subject, sql)};
    *second = ask_reference(subject, sql);
    if (answers_differ(subject, first, second)) {
      note_comparison(subject, first, second);
      return table;
    }
  }
  return NULL;
}

// A table that the statement cannot write may show what an earlier one did.
void compare_tables_after_write(const Subject *subject, Reason excuse) {
  Side first, second;
  const Object *table = differing_table(subject, &first, &second);
  bool may_be_earlier = table && divergence_of(subject)->has_uncompared_writes &&
                        is_write(subject->statement->verb) &&
                        !has_name(tables_written(subject), table->name);
  note_tables_compared(subject, !table);
  if (!table)
    record_agreement(subject);
  else if (may_be_earlier)
    record_mismatch(subject, &first, &second, SAME_AT_END);
  else if (excuse || uses_diverged_table(subject))
    record_inconclusive(subject, excuse ? excuse : REASON_ONE_SIDED_FEATURE);
  else
    judge_tables_after_write(subject, &first, &second, table, SAME_ON_BOTH);
}

bool ends_with_uncompared_writes(const Subject *subject, Site site) {
  return has_reference(subject) && (subject->is_last || subject->replayed) &&
         (divergence_of(subject)->has_uncompared_writes ||
          ((subject->is_throttled || subject->replayed) && is_plain_write(subject)));
}

void compare_tables_at_end(const Subject *subject, Site site) {
  follow_on_reference(subject);
  settle_tables(subject);
  if (!has_reference(subject))
    return;
  Side first, second;
  if (differing_table(subject, &first, &second))
    record_mismatch(subject, &first, &second, SAME_AT_END);
  else
    record_agreement(subject);
}
