// Scripts: where each statement starts and ends, and whether its tree can be kept.
#include "grammar/syntax/parse.h"

#include "grammar/syntax/spelling.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/shape.h"
#include "grammar/tree/verbs.h"
#include "grammar/tree/wire.h"

#include <string.h>

typedef struct {
  Arena *arena;
  // For what lasts only as long as one statement.
  Arena scratch;
  Script *script;
  // The text that has not been read.
  const char *rest;
  // Lines and columns have been counted up to here. It only moves on, which keeps time linear.
  const char *counted;
  Position position;
  // Where the latest statement ended, or 0.
  size_t last_sql_line;
  // The tokens of the statement that is being read.
  Token *tokens;
  size_t n_tokens;
} Reader;

Position position_after(Position position, const char *from, const char *to) {
  for (; from < to; from++) {
    bool continues_character = (*from & 0xc0) == 0x80;
    if (*from == '\n')
      position = (Position){position.line + 1, 1};
    else if (!continues_character)
      position.column++;
  }
  return position;
}

Position position_in_statement(const ScriptStatement *statement, const char *place) {
  return position_after(statement->start, statement->text, place);
}

static Position shifted(Position within, Position origin) {
  return (Position){origin.line + within.line - 1,
                    within.line == 1 ? origin.column + within.column - 1 : within.column};
}

ScriptStatement placed_at(ScriptStatement statement, Position origin) {
  statement.start = shifted(statement.start, origin);
  statement.stop = statement.why_raw ? shifted(statement.stop, origin) : statement.stop;
  statement.n_comments = 0;
  return statement;
}

bool is_plain_sql(const Script *script) {
  FOR_EACH(statement, script->statements, script->n_statements) {
    if (is_shell_command(statement->tree->verb))
      return false;
  }
  return !script->n_dot_commands && !script->cut_at.line;
}

static Position position_of(Reader *reader, const char *place) {
  reader->position = position_after(reader->position, reader->counted, place);
  reader->counted = place;
  return reader->position;
}

static Token take_token(Reader *reader) {
  Token token = lex_token(reader->rest);
  reader->rest += token.length;
  return token;
}

// Comments gather in the script's last ones until a statement claims them.
static void add_comment(Reader *reader, Token token, bool inside_statement) {
  size_t length = token.length - strlen("--");
  const char *text = token.text + strlen("--");
  bool is_block = *token.text == '/';
  bool is_closed = is_block && length >= 2 && memcmp(text + length - 2, "*/", 2) == 0;
  length -= is_closed ? strlen("*/") : 0;
  Comment comment = {.text = arena_text(reader->arena, text, length),
                     .at = position_of(reader, token.text),
                     .is_block = is_block,
                     .is_left_open = is_block && !is_closed};
  comment.follows_sql = inside_statement || comment.at.line == reader->last_sql_line;
  PUSH(reader->arena, reader->script, last_comments, comment);
}

Statement *parse_shell_command(Arena *arena, const char *line) {
  return DIALECT_KIND->spelling->parse_shell_command(arena, line);
}

static void read_command(Reader *reader) {
  DotCommand command = {arena_text(reader->arena, reader->rest, strcspn(reader->rest, "\n")),
                        position_of(reader, reader->rest)};
  if (DIALECT_KIND->spelling->read_command(reader->arena, &reader->rest, &command)) {
    PUSH(reader->arena, reader->script, dot_commands, command);
    return;
  }
  if (reader->rest[strspn(reader->rest, " \t\r\n")])
    reader->script->cut_at = command.at;
  reader->rest += strlen(reader->rest);
}

// The shell takes a line that starts with # as a comment, and one with its other mark as a command.
static void read_shell_line(Reader *reader) {
  if (*reader->rest != '#')
    read_command(reader);
  else
    reader->rest += strcspn(reader->rest, "\n");
}

// Moves to the first token of a statement. Returns false if there is none.
static bool find_statement(Reader *reader) {
  while (*reader->rest) {
    if (parse_shell_command(&reader->scratch, reader->rest))
      return true;
    if (strchr(DIALECT_KIND->spelling->command_marks, *reader->rest)) {
      read_shell_line(reader);
      continue;
    }
    Token token = lex_token(reader->rest);
    if (token.kind == TOKEN_COMMENT)
      add_comment(reader, token, false);
    else if (token.kind != TOKEN_SPACE && !token_is(&token, ";"))
      return true;
    reader->rest += token.length;
  }
  return false;
}

// [EXPLAIN [QUERY PLAN]] CREATE [TEMP] TRIGGER
static bool starts_trigger(const char *text) {
  Token token = lex_significant_token(text);
  while (token_is(&token, "EXPLAIN") || token_is(&token, "QUERY") || token_is(&token, "PLAN"))
    token = lex_significant_token(token.text + token.length);
  if (!token_is(&token, "CREATE"))
    return false;
  token = lex_significant_token(token.text + token.length);
  if (token_is(&token, "TEMP") || token_is(&token, "TEMPORARY"))
    token = lex_significant_token(token.text + token.length);
  return token_is(&token, "TRIGGER");
}

static bool ends_trigger_body(const Token *tokens, size_t count) {
  return count >= 2 && token_is(&tokens[count - 2], ";") && token_is(&tokens[count - 1], "END");
}

// Reads up to and including the statement's semicolon, which is left out of its tokens.
static void read_tokens(Reader *reader) {
  bool in_trigger = !own_syntax() && starts_trigger(reader->rest);
  Token end = {TOKEN_END, reader->rest, 0};
  reader->n_tokens = 0;
  for (Token token = take_token(reader); token.kind != TOKEN_END; token = take_token(reader)) {
    if ((token_is(&token, ";") && !in_trigger) || token.kind == TOKEN_TERMINATOR)
      break;
    if (token.kind == TOKEN_COMMENT) {
      add_comment(reader, token, true);
    } else if (token.kind != TOKEN_SPACE) {
      PUSH(&reader->scratch, reader, tokens, token);
      end.text = reader->rest;
    }
    in_trigger = in_trigger && !ends_trigger_body(reader->tokens, reader->n_tokens);
  }
  PUSH(&reader->scratch, reader, tokens, end);
  reader->last_sql_line = position_of(reader, reader->rest).line;
}

// A chain such as 1 + 1 + ... makes a deep tree without any recursion in the parser.
static bool is_deeper_than(const ProtobufCMessage *node, size_t levels) {
  if (levels == 0)
    return true;
  for (unsigned i = 0; i < node->descriptor->n_fields; i++) {
    const ProtobufCFieldDescriptor *field = &node->descriptor->fields[i];
    if (field->type != PROTOBUF_C_TYPE_MESSAGE)
      continue;
    Slots children = tree_slots(node, field);
    for (size_t j = 0; j < children.count; j++) {
      if (is_deeper_than(children.items[j], levels - 1))
        return true;
    }
  }
  return false;
}

// SQLite refuses some of what its grammar allows, such as NATURAL with ON. Such a tree would be
// mended when a saved case is loaded, and then mean something else.
static bool is_in_shape(Arena *scratch, const Statement *tree) {
  Statement *mended = tree_clone(scratch, tree);
  shape_fix(scratch, mended);
  return tree_equal(tree, mended);
}

static Statement *try_to_parse(Parser *parser) {
  if (setjmp(parser->escape))
    return NULL;
  return parse_statement(parser);
}

static void refuse(Script *script, Position at, const char *why) {
  script->refusal = why;
  script->refused_at = at;
}

static void parse_tokens(Reader *reader, ScriptStatement *statement) {
  Parser parser = {.arena = reader->arena, .token = reader->tokens};
  statement->tree = try_to_parse(&parser);
  if (parser.too_deep ||
      (statement->tree && is_deeper_than(&statement->tree->base, MAX_TREE_DEPTH))) {
    refuse(reader->script, statement->start,
           arena_format(reader->arena, "this statement nests more than %d levels deep",
                        MAX_TREE_DEPTH));
    return;
  }
  if (!parser.why_raw && !is_in_shape(&reader->scratch, statement->tree))
    cannot_hold(&parser, reader->tokens, "this form of the statement");
  if (!parser.why_raw)
    return;
  statement->tree = statement_of(reader->arena, VERB__RAW, "");
  statement->tree->raw = (char *)statement->text;
  statement->stop = position_after(statement->start, reader->tokens->text, parser.stop->text);
  statement->why_raw = parser.why_raw;
  statement->unreadable = parser.unreadable;
}

static void read_shell_command(Reader *reader, ScriptStatement *statement) {
  size_t length = strcspn(reader->rest, "\n");
  statement->text = arena_text(reader->arena, reader->rest, length);
  statement->tree = parse_shell_command(reader->arena, reader->rest);
  reader->rest += length;
}

// A statement whose data follows it is read as if one statement held both.
static void take_data(Reader *reader, ScriptStatement *statement) {
  const char *sql = own_syntax()->take_data(reader->arena, statement->text, &reader->rest);
  if (!sql)
    return;
  statement->text = sql;
  reader->n_tokens = 0;
  for (Token token = {TOKEN_SPACE, sql}; token.kind != TOKEN_END;) {
    token = lex_significant_token(token.text + token.length);
    PUSH(&reader->scratch, reader, tokens, token);
  }
}

static void read_statement(Reader *reader) {
  Script *script = reader->script;
  const char *start = reader->rest;
  ScriptStatement statement = {.start = position_of(reader, start),
                               .comments = script->last_comments,
                               .n_comments = script->n_last_comments};
  script->n_last_comments = 0;
  if (parse_shell_command(&reader->scratch, start)) {
    read_shell_command(reader, &statement);
  } else {
    read_tokens(reader);
    const char *end = reader->tokens[reader->n_tokens - 1].text;
    statement.text = arena_text(reader->arena, start, (size_t)(end - start));
    if (own_syntax())
      take_data(reader, &statement);
    parse_tokens(reader, &statement);
  }
  if (!script->refusal)
    PUSH(reader->arena, script, statements, statement);
  arena_reset(&reader->scratch);
}

Script *parse_script(Arena *arena, const char *text, size_t length) {
  const Position first = {1, 1};
  Script *script = NEW(arena, Script);
  if (length > MAX_SCRIPT_BYTES) {
    refuse(script, first,
           arena_format(arena, "the script is larger than %d MiB", MAX_SCRIPT_BYTES >> 20));
    return script;
  }
  const char *copy = arena_text(arena, text, length);
  if (strlen(copy) < length) {
    refuse(script, position_after(first, copy, copy + strlen(copy)),
           "SQL cannot hold a NUL byte; if the file is UTF-16, save it as UTF-8");
    return script;
  }
  Reader reader = {.arena = arena, .script = script, .rest = copy, .position = first};
  // A byte-order mark takes no column.
  reader.counted = strncmp(copy, "\xef\xbb\xbf", 3) == 0 ? copy + 3 : copy;
  while (!script->refusal && find_statement(&reader))
    read_statement(&reader);
  arena_free(&reader.scratch);
  return script;
}

Case *case_from_script(Arena *arena, const Script *script) {
  Case *tree = NODE(arena, case);
  for (size_t i = 0; i < script->n_statements; i++)
    PUSH(arena, tree, statements, script->statements[i].tree);
  return tree;
}

Case *parse_case(Arena *arena, const char *text, size_t length) {
  const Script *script = parse_script(arena, text, length);
  return script->refusal ? NULL : case_from_script(arena, script);
}
