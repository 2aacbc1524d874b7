// The statements that only SQLite has: PRAGMA, CREATE VIRTUAL TABLE, ATTACH, DETACH and the
// shell's.
#include "grammar/dialects/sqlite/dialect_parts.h"
#include "grammar/dialects/sqlite/disk_options.h"
#include "grammar/syntax/print_parts.h"

// ---- Spelling ----

// ATTACH [DATABASE] 'file' AS name | DETACH [DATABASE] name
static void parse_attachment(Parser *parser, Statement *statement) {
  const Token *start = parser->token;
  statement->verb = accept_phrase(parser, "ATTACH") ? VERB__ATTACH : VERB__DETACH;
  accept_phrase(parser, "DETACH");
  accept_phrase(parser, "DATABASE");
  const Token *next = parser->token;
  if (statement->verb == VERB__ATTACH && next->kind == TOKEN_STRING && token_is(next + 1, "AS")) {
    statement->new_name = token_unquoted(parser->arena, next);
    parser->token += 2;
  }
  if ((statement->verb == VERB__DETACH || parser->token > next) && is_name_token(parser->token) &&
      parser->token[1].kind == TOKEN_END)
    statement->name = parse_name(parser);
  else
    cannot_hold_the_rest(parser, start, "this form of attaching or detaching");
}

// ATTACH 'file' AS name | DETACH name
static void write_attachment(Text *out, const Statement *statement) {
  text_format(out, "%s ", verb_traits(statement->verb)->words);
  if (statement->verb == VERB__ATTACH)
    text_format(out, "%s AS ", print_expr(out->arena, expr_text(out->arena, statement->new_name)));
  write_name(out, statement->name);
}

static bool accept_own_statement(Parser *parser, Statement *statement) {
  if (accept_phrase(parser, "PRAGMA"))
    finish_pragma(parser, statement);
  else if (accept_phrase(parser, "CREATE VIRTUAL TABLE"))
    finish_create_virtual_table(parser, statement);
  else if (at_phrase(parser, "ATTACH") || at_phrase(parser, "DETACH"))
    parse_attachment(parser, statement);
  else
    return false;
  return true;
}

static void write_own_statement(Text *out, const Statement *statement) {
  switch (verb_traits(statement->verb)->category) {
  case CATEGORY_PRAGMA: write_pragma(out, statement); break;
  case CATEGORY_ATTACHMENT: write_attachment(out, statement); break;
  case CATEGORY_SHELL: write_shell_command(out, statement); break;
  default: write_module(out, statement); break;
  }
}

const Spelling SQLITE_SPELLING = {
    .command_marks = ".#",
    .keyword_kind = sqlite_keyword_kind,
    .accept_own_statement = accept_own_statement,
    .write_own_statement = write_own_statement,
    .parse_shell_command = parse_shell_statement,
    .read_command = read_dot_command,
    .write_parameter_command = write_parameter_command,
    .write_binding = write_binding,
};

// ---- Shape and repair ----

static int32_t setting_in_shape(PragmaId pragma, int32_t setting) {
  switch (pragma_traits(pragma)->value) {
  case TAKES_NOTHING: return 0;
  case TAKES_WORD: return (int32_t)((uint32_t)setting % pragma_traits(pragma)->n_words);
  default: return setting;
  }
}

static void keep_disk(Arena *arena, Statement *open, const Statement *old) {
  open->disk_edition = DISK_EDITION;
  FOR_EACH(option, old->options, old->n_options) {
    if (is_disk_option(*option))
      APPEND(arena, open, options, *option);
  }
}

void keep_sqlite_fields(Arena *arena, Statement *statement, const Statement *old) {
  switch (old->verb) {
  case VERB__CREATE_VIRTUAL_TABLE: keep_module(arena, statement, old); break;
  case VERB__PRAGMA:
    statement->pragma = old->pragma;
    statement->setting = setting_in_shape(old->pragma, old->setting);
    break;
  case VERB__OPEN: keep_disk(arena, statement, old); break;
  case VERB__USE_CONNECTION:
  case VERB__CLOSE_CONNECTION:
    statement->setting = (int32_t)((uint32_t)old->setting % MOST_CONNECTIONS);
    break;
  default: break;
  }
}

bool adapt_sqlite_statement(Statement *statement, const Dialect *dialect) {
  switch (statement->verb) {
  // With one file, none attached and two connections, the catalog can tell what each one holds.
  case VERB__OPEN: return strcmp(statement->new_name, FUZZED_FILE) == 0;
  case VERB__USE_CONNECTION: return statement->setting <= 1;
  case VERB__CLOSE_CONNECTION: return false;
  case VERB__ATTACH: return !*statement->new_name;
  case VERB__DETACH:
    return !same_name(statement->name, "main") && !same_name(statement->name, "temp");
  case VERB__CREATE_VIRTUAL_TABLE:
    adapt_module_options(statement, dialect);
    return dialect_has(dialect, FEATURE_MODULE + statement->module) &&
           (statement->module != MODULE__unlisted_module || statement->n_columns > 0);
  case VERB__PRAGMA:
    return dialect_has(dialect, FEATURE_PRAGMA + statement->pragma) &&
           !pragma_traits(statement->pragma)->is_unsafe_to_fuzz;
  default:
    return !is_reserved_name(statement->name) || is_write(statement->verb) ||
           statement->verb == VERB__ANALYZE;
  }
}
