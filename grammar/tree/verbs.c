#include "grammar/tree/verbs.h"

#include "grammar/tree/dialect_kind.h"

enum {
  USES_OBJECT = USES_SCHEMA | USES_NAME,
  USES_CONDITIONAL_OBJECT = USES_OBJECT | USES_CONDITIONAL,
  USES_CREATION = USES_CONDITIONAL_OBJECT | USES_TEMPORARY,
};

static const VerbTraits VERBS[] = {
    [VERB__SELECT] = {"SELECT", CATEGORY_QUERY, USES_SELECT},
    [VERB__INSERT] = {"INSERT", CATEGORY_WRITE, USES_OBJECT | USES_SELECT | USES_COLUMNS},
    [VERB__UPDATE] = {"UPDATE", CATEGORY_WRITE, USES_OBJECT},
    [VERB__DELETE] = {"DELETE", CATEGORY_WRITE, USES_OBJECT},
    [VERB__CREATE_TABLE] = {"TABLE", CATEGORY_CREATE, USES_CREATION | USES_TABLE,
                            .creates_table = true},
    [VERB__CREATE_TABLE_AS] = {"TABLE", CATEGORY_CREATE, USES_CREATION | USES_SELECT,
                               .creates_table = true},
    [VERB__CREATE_VIRTUAL_TABLE] = {"VIRTUAL TABLE", CATEGORY_CREATE,
                                    USES_CONDITIONAL_OBJECT | USES_COLUMNS, .creates_table = true},
    [VERB__CREATE_INDEX] = {"INDEX", CATEGORY_CREATE, USES_CONDITIONAL_OBJECT},
    [VERB__CREATE_VIEW] = {"VIEW", CATEGORY_CREATE, USES_CREATION | USES_SELECT | USES_COLUMNS},
    [VERB__CREATE_TRIGGER] = {"TRIGGER", CATEGORY_CREATE, USES_CREATION | USES_COLUMNS},
    [VERB__DROP_TABLE] = {"TABLE", CATEGORY_DROP, USES_CONDITIONAL_OBJECT},
    [VERB__DROP_INDEX] = {"INDEX", CATEGORY_DROP, USES_CONDITIONAL_OBJECT},
    [VERB__DROP_VIEW] = {"VIEW", CATEGORY_DROP, USES_CONDITIONAL_OBJECT},
    [VERB__DROP_TRIGGER] = {"TRIGGER", CATEGORY_DROP, USES_CONDITIONAL_OBJECT},
    [VERB__RENAME_TABLE] = {"RENAME", CATEGORY_ALTER, USES_OBJECT | USES_NEW_NAME},
    [VERB__RENAME_COLUMN] = {"RENAME COLUMN", CATEGORY_ALTER,
                             USES_OBJECT | USES_NEW_NAME | USES_COLUMNS},
    [VERB__ADD_COLUMN] = {"ADD COLUMN", CATEGORY_ALTER, USES_OBJECT | USES_TABLE},
    [VERB__DROP_COLUMN] = {"DROP COLUMN", CATEGORY_ALTER, USES_OBJECT | USES_COLUMNS},
    [VERB__ANALYZE] = {"ANALYZE", CATEGORY_UPKEEP, USES_OBJECT, .name_is_optional = true},
    [VERB__REINDEX] = {"REINDEX", CATEGORY_UPKEEP, USES_OBJECT, .name_is_optional = true},
    [VERB__VACUUM] = {"VACUUM", CATEGORY_UPKEEP},
    [VERB__PRAGMA] = {"PRAGMA", CATEGORY_PRAGMA},
    [VERB__BEGIN] = {"BEGIN", CATEGORY_TRANSACTION},
    [VERB__COMMIT] = {"COMMIT", CATEGORY_TRANSACTION},
    [VERB__ROLLBACK] = {"ROLLBACK", CATEGORY_TRANSACTION},
    [VERB__SAVEPOINT] = {"SAVEPOINT", CATEGORY_TRANSACTION, USES_NAME},
    [VERB__RELEASE] = {"RELEASE", CATEGORY_TRANSACTION, USES_NAME},
    [VERB__ROLLBACK_TO] = {"ROLLBACK TO", CATEGORY_TRANSACTION, USES_NAME},
    [VERB__RAW] = {"", CATEGORY_RAW},
    [VERB__ATTACH] = {"ATTACH", CATEGORY_ATTACHMENT, USES_NAME | USES_NEW_NAME},
    [VERB__DETACH] = {"DETACH", CATEGORY_ATTACHMENT, USES_NAME},
    [VERB__OPEN] = {".open", CATEGORY_SHELL, USES_NEW_NAME},
    [VERB__USE_CONNECTION] = {".connection", CATEGORY_SHELL},
    [VERB__CLOSE_CONNECTION] = {".connection close", CATEGORY_SHELL},
    [VERB__CREATE_COLLATION] = {"CREATE COLLATION", CATEGORY_OPTION, USES_NAME | USES_NEW_NAME},
    [VERB__SET_OPTION] = {"SET", CATEGORY_OPTION, USES_NAME | USES_NEW_NAME},
    [VERB__ADD_CHECK] = {"ADD", CATEGORY_ALTER, USES_OBJECT},
    [VERB__DROP_CONSTRAINT] = {"DROP CONSTRAINT", CATEGORY_ALTER, USES_OBJECT | USES_NEW_NAME},
    [VERB__SET_NOT_NULL] = {"ALTER COLUMN", CATEGORY_ALTER, USES_OBJECT | USES_COLUMNS},
    [VERB__DROP_NOT_NULL] = {"ALTER COLUMN", CATEGORY_ALTER, USES_OBJECT | USES_COLUMNS},
};

const VerbTraits *verb_traits(Verb verb) {
  return ROW_OF(VERBS, verb);
}

bool is_write(Verb verb) {
  return VERBS[verb].category == CATEGORY_WRITE;
}

bool is_query_or_write(Verb verb) {
  return verb == VERB__SELECT || is_write(verb);
}

bool is_create(Verb verb) {
  return VERBS[verb].category == CATEGORY_CREATE;
}

bool is_alter(Verb verb) {
  return VERBS[verb].category == CATEGORY_ALTER;
}

bool is_shell_command(Verb verb) {
  return VERBS[verb].category == CATEGORY_SHELL;
}

bool is_setting(Verb verb) {
  return VERBS[verb].category == CATEGORY_PRAGMA;
}

const char *setting_name(const Statement *statement) {
  return is_setting(statement->verb) ? ENUM_NAME(pragma_id, statement->pragma) : NULL;
}

bool checks_integrity(const Statement *statement) {
  return is_setting(statement->verb) && pragma_traits(statement->pragma)->checks_integrity;
}

const PragmaTraits *pragma_traits(PragmaId pragma) {
  return &DIALECT_KIND->pragmas[pragma];
}
