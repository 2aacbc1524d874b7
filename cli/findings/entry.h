// One finding's record, which is its folder's finding.json. docs/commands.md lists the keys.
#ifndef PLANFUZZ_CLI_FINDINGS_ENTRY_H
#define PLANFUZZ_CLI_FINDINGS_ENTRY_H

#include "cli/findings/answers.h"
#include "cli/system/rig.h"
#include "harness/source/diagnosis.h"
#include "harness/triage/finding.h"
#include "harness/triage/identity.h"

#include <jansson.h>

// No string is NULL: what is absent is "".
typedef struct {
  const char *id;
  FindingKind kind;
  const char *oracle;
  const char *variant;
  const char *title;
  // How the title of a mismatch starts: what goes wrong, without the constructs.
  const char *effect;
  // One without a signature, such as a crash, is told from others by its title.
  bool is_signed;
  Signature signature;
  // A sentence on what makes it go away.
  const char *cure;
  const char *explanation;
  ShownAnswers answers;
  Diagnosis diagnosis;
  // The known finding that it probably is, but was not shown to be.
  const char *resembles;
  // Of a change: the file that accepts it.
  const char *accepted_by;
  // The user's script or database, for a finding that only that file can show.
  const char *file;
  Provenance engine;
  // Its version is "" if there was none.
  Provenance base;
  const char *sql;
  json_int_t sql_bytes;
  json_int_t setup_statements;
  bool is_reduced;
  double reduce_s;
  double first_seen_s;
  json_int_t hits;
  json_int_t hits_reduced;
  // Its files hold values of the user's database, which nothing outside its folder may quote.
  bool is_private;
  // It is about tables of the user's database or scripts, and not generated ones.
  bool is_on_users_tables;
  // A directive of its file has shown the difference from the base to be wrong.
  bool is_against_directive;
  // A later engine passes its case.
  bool is_gone;
  // Not stored: this run has seen it.
  bool was_hit;
} Entry;

#define PRIVATE_DATA_WARNING "This finding holds values of your data. Read it before you share it."
#define WHAT_A_SUSPECT_IS                                                                          \
  "A suspect is a condition without which the bug does not happen. It need not be the line to "    \
  "mend."
#define HOW_TO_ACCEPT                                                                              \
  "A change need not be a bug. If you intend one, commit a copy of its repro.sql, and pass that "  \
  "to --known from now on."

Entry entry_blank(void);
// NULL if the folder has no readable record.
Entry *entry_read(Arena *arena, const char *folder);
// Atomic. Keys that a user has added stay.
void entry_write(Arena *arena, const char *folder, const Entry *entry);
// The case, the script and the test, and then the record.
void entry_copy_files(Arena *arena, const char *from, const char *to, const Entry *entry);
// The folder's case.pb. NULL if that is missing or damaged.
Case *entry_case(Arena *arena, const char *folder);

// It points into the entry.
Identity entry_identity(const Entry *entry);
// Whether `other` is one more instance of `cause`, going by their identities.
bool entry_covers(const Entry *cause, const Entry *other);
// Such as "Wrong value with a LEFT JOIN. Turning off PushDown cures it."
const char *entry_headline(Arena *arena, const Entry *entry);
// For what leaves its folder. Even a title can quote a value, in an error's message.
const char *entry_public_headline(Arena *arena, const Entry *entry);

// It is neither gone nor accepted, and resembles no known finding.
bool entry_is_new(const Entry *entry);
bool entry_is_probably_known(const Entry *entry);
bool entry_is_gone(const Entry *entry);
bool entry_is_accepted(const Entry *entry);
bool entry_is_change(const Entry *entry);
bool entry_was_hit(const Entry *entry);

// The last statement of its case, on one line and cut short if it is long.
const char *entry_query(Arena *arena, const Entry *entry);

// As members of a JSON object, and back.
json_t *signature_json(Arena *arena, Signature signature);
Signature signature_of_json(Arena *arena, const json_t *object);
json_t *provenance_json(const Provenance *provenance);
Provenance provenance_of_json(Arena *arena, const json_t *object);
// Such as "3.54.1 (commit 1a2b3c4d5e6f with edits)".
const char *provenance_text(Arena *arena, const Provenance *provenance);

#endif
