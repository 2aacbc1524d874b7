// The pragmas that a tree can hold, and how they are read and written.
#include "grammar/dialects/sqlite/dialect_parts.h"

// SQLite takes plain UTF-16 to mean the machine's byte order, so that spelling is left RAW.
static const char *const ENCODINGS[] = {"UTF-8", "UTF-16le", "UTF-16be"};
// So is OFF, under which a rollback is undefined.
static const char *const JOURNAL_MODES[] = {"delete", "truncate", "persist", "memory", "wal"};

const PragmaTraits SQLITE_PRAGMAS[FEATURE_MODULE - FEATURE_PRAGMA] = {
    [PRAGMA_ID__automatic_index] = {TAKES_BOOLEAN},
    [PRAGMA_ID__reverse_unordered_selects] = {TAKES_BOOLEAN},
    [PRAGMA_ID__case_sensitive_like] = {TAKES_BOOLEAN},
    [PRAGMA_ID__foreign_keys] = {TAKES_BOOLEAN},
    [PRAGMA_ID__defer_foreign_keys] = {TAKES_BOOLEAN},
    [PRAGMA_ID__recursive_triggers] = {TAKES_BOOLEAN},
    [PRAGMA_ID__ignore_check_constraints] = {TAKES_BOOLEAN, .is_unsafe_to_fuzz = true},
    [PRAGMA_ID__encoding] = {TAKES_WORD, .words = ENCODINGS, COUNT_OF(ENCODINGS)},
    [PRAGMA_ID__page_size] = {TAKES_INTEGER},
    [PRAGMA_ID__cache_size] = {TAKES_INTEGER},
    [PRAGMA_ID__analysis_limit] = {TAKES_INTEGER},
    [PRAGMA_ID__optimize] = {TAKES_NOTHING},
    [PRAGMA_ID__integrity_check] = {TAKES_NOTHING, .checks_integrity = true},
    [PRAGMA_ID__quick_check] = {TAKES_NOTHING, .checks_integrity = true},
    [PRAGMA_ID__journal_mode] = {TAKES_WORD, .words = JOURNAL_MODES, COUNT_OF(JOURNAL_MODES)},
    [PRAGMA_ID__auto_vacuum] = {TAKES_INTEGER},
    [PRAGMA_ID__incremental_vacuum] = {TAKES_NOTHING},
    [PRAGMA_ID__wal_checkpoint] = {TAKES_NOTHING},
    [PRAGMA_ID__mmap_size] = {TAKES_INTEGER},
};

static bool read_boolean(const char *word, int32_t *setting) {
  *setting = same_name(word, "on") || same_name(word, "yes") || same_name(word, "true");
  return *setting || same_name(word, "off") || same_name(word, "no") || same_name(word, "false");
}

// SQLite takes the name of an encoding without its hyphen too.
static bool read_word(const PragmaTraits *pragma, const char *word, int32_t *setting) {
  for (*setting = 0; (size_t)*setting < pragma->n_words; ++*setting) {
    const char *listed = pragma->words[*setting];
    size_t stem = strcspn(listed, "-");
    if (same_name(listed, word) || (listed[stem] && !strncasecmp(listed, word, stem) &&
                                    same_name(listed + stem + 1, word + stem)))
      return true;
  }
  return false;
}

// [-] digits, within 32 bits
static bool read_integer(const char *text, int32_t *setting) {
  bool negative = *text == '-';
  const char *digit = text + negative;
  int64_t magnitude = 0;
  for (; *digit >= '0' && *digit <= '9' && magnitude <= INT32_MAX; digit++)
    magnitude = 10 * magnitude + (*digit - '0');
  *setting = (int32_t)(negative ? -magnitude : magnitude);
  return !*digit && digit > text + negative && magnitude <= INT32_MAX;
}

static bool read_setting(PragmaId pragma, const char *value, int32_t *setting) {
  switch (pragma_traits(pragma)->value) {
  case TAKES_NOTHING: return false;
  case TAKES_WORD: return read_word(pragma_traits(pragma), value, setting);
  case TAKES_INTEGER: return read_integer(value, setting);
  case TAKES_BOOLEAN: break;
  }
  if (!read_integer(value, setting))
    return read_boolean(value, setting);
  // Releases differ on the truth of a number that does not fit in a byte.
  bool is_byte = *setting >= 0 && *setting <= UINT8_MAX;
  *setting = *setting != 0;
  return is_byte;
}

// [+ | -] number | word | string
static const char *parse_pragma_value(Parser *parser) {
  const char *sign = !accept_phrase(parser, "+") && accept_phrase(parser, "-") ? "-" : "";
  if (parser->token->kind == TOKEN_END || parser->token->kind >= TOKEN_PARAMETER)
    give_up(parser);
  return arena_format(parser->arena, "%s%s", sign, token_unquoted(parser->arena, parser->token++));
}

// PRAGMA [schema .] name [= value | ( value )]
void finish_pragma(Parser *parser, Statement *statement) {
  const Token *start = parser->token;
  char *schema = NULL;
  char *name;
  parse_qualified_name(parser, &schema, &name);
  const char *value = NULL;
  if (accept_phrase(parser, "=") || accept_phrase(parser, "==")) {
    value = parse_pragma_value(parser);
  } else if (accept_phrase(parser, "(")) {
    value = parse_pragma_value(parser);
    expect_phrase(parser, ")");
  }
  int pragma = enum_value_named(&pragma_id__descriptor, name);
  if (pragma < 0) {
    cannot_hold(parser, start, arena_format(parser->arena, "PRAGMA %s", name));
    return;
  }
  statement->verb = VERB__PRAGMA;
  statement->pragma = (PragmaId)pragma;
  if (schema || (value ? !read_setting(statement->pragma, value, &statement->setting)
                       : pragma_traits(statement->pragma)->value != TAKES_NOTHING))
    cannot_hold(parser, start, arena_format(parser->arena, "this form of PRAGMA %s", name));
}

void write_pragma(Text *out, const Statement *statement) {
  text_format(out, "PRAGMA %s", ENUM_NAME(pragma_id, statement->pragma));
  PragmaValue value = pragma_traits(statement->pragma)->value;
  if (value == TAKES_WORD)
    text_format(out, " = '%s'", pragma_traits(statement->pragma)->words[statement->setting]);
  else if (value != TAKES_NOTHING)
    text_format(out, " = %d", statement->setting);
}
