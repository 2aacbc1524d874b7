// What is known of each Verb and each PragmaId of sql.proto.
#ifndef PLANFUZZ_GRAMMAR_TREE_VERBS_H
#define PLANFUZZ_GRAMMAR_TREE_VERBS_H

#include "grammar/tree/tree.h"

typedef enum {
  CATEGORY_QUERY,
  CATEGORY_WRITE,
  CATEGORY_CREATE,
  CATEGORY_DROP,
  CATEGORY_ALTER,
  // These two are written as their words and perhaps a name.
  CATEGORY_TRANSACTION,
  CATEGORY_UPKEEP,
  CATEGORY_PRAGMA,
  CATEGORY_RAW,
  CATEGORY_ATTACHMENT,
  // A command of the engine's shell, which takes a line and no semicolon.
  CATEGORY_SHELL,
  // It gives a name a value, which the catalog does not follow.
  CATEGORY_OPTION,
} VerbCategory;

// As many as the shell has.
enum { MOST_CONNECTIONS = 5 };

// For Statement.disk_edition.
enum { DISK_EDITION = 1 };

// The fields of Statement that several verbs share.
enum {
  USES_SCHEMA = 1 << 0,
  USES_NAME = 1 << 1,
  USES_SELECT = 1 << 2,
  USES_COLUMNS = 1 << 3,
  USES_TEMPORARY = 1 << 4,
  USES_CONDITIONAL = 1 << 5,
  USES_NEW_NAME = 1 << 6,
  USES_TABLE = 1 << 7,
};

typedef struct {
  // As in SQL, but without the CREATE, DROP or ALTER TABLE name that the category implies.
  const char *words;
  VerbCategory category;
  unsigned fields;
  bool name_is_optional;
  bool creates_table;
} VerbTraits;

const VerbTraits *verb_traits(Verb verb);
bool is_write(Verb verb);
bool is_query_or_write(Verb verb);
bool is_create(Verb verb);
bool is_alter(Verb verb);
bool is_shell_command(Verb verb);
// It reads or changes a setting, or asks for upkeep by a setting's syntax. In SQLite, a PRAGMA.
bool is_setting(Verb verb);
// Of such a statement, and otherwise NULL.
const char *setting_name(const Statement *statement);
// The statement asks the engine to check its tables and indexes.
bool checks_integrity(const Statement *statement);

typedef enum { TAKES_NOTHING = 1, TAKES_BOOLEAN, TAKES_INTEGER, TAKES_WORD } PragmaValue;

typedef struct PragmaTraits {
  PragmaValue value;
  bool checks_integrity;
  // It lets the database break its own constraints, so repair drops it.
  bool is_unsafe_to_fuzz;
  // What each setting of TAKES_WORD stands for.
  const char *const *words;
  size_t n_words;
} PragmaTraits;

// The table is the dialect's.
const PragmaTraits *pragma_traits(PragmaId pragma);

#endif
