// SQL text as trees.
//
// Names and meaning are kept as written, and nothing is checked against a schema. A statement
// that the tree cannot hold exactly becomes a RAW statement. So does one that the parser cannot
// read: whether it is a syntax error is for the engine to say. Time is linear in the text's size.
#ifndef PLANFUZZ_GRAMMAR_SYNTAX_PARSE_H
#define PLANFUZZ_GRAMMAR_SYNTAX_PARSE_H

#include "grammar/base/string_list.h"
#include "grammar/tree/tree.h"

enum { MAX_SCRIPT_BYTES = 64 << 20 };

// Both count from 1. A column counts characters, not bytes.
typedef struct {
  size_t line;
  size_t column;
} Position;

typedef struct {
  // Without the comment's markers.
  const char *text;
  Position at;
  // Whether it stands inside a statement, or on the line where one ends.
  bool follows_sql;
  // Whether it starts with /*, and whether it then runs to the end of the text for want of a close.
  bool is_block;
  bool is_left_open;
} Comment;

typedef struct {
  Statement *tree;
  // As written, from its first token to its last, without the semicolon.
  const char *text;
  Position start;
  // For a RAW statement: where the parser stopped, and why, as a phrase such as "the function
  // soundex is not in the grammar". `unreadable` means that it looks like a syntax error.
  Position stop;
  const char *why_raw;
  bool unreadable;
  // Those since the start of the statement before.
  Comment *comments;
  size_t n_comments;
} ScriptStatement;

// A line for the engine's shell, such as ".mode box".
typedef struct {
  const char *text;
  Position at;
  // Its name, without the dot, and its arguments.
  Strings words;
  // The lines that ".check <<END" takes, up to that mark. Otherwise NULL.
  const char *lines;
} DotCommand;

typedef struct {
  ScriptStatement *statements;
  size_t n_statements;
  DotCommand *dot_commands;
  size_t n_dot_commands;
  // Where .quit or .exit has ended the script with more than blanks to come. Otherwise line 0.
  Position cut_at;
  // Those after the start of the last statement.
  Comment *last_comments;
  size_t n_last_comments;
  // Why the whole script is refused, or NULL: it is larger than MAX_SCRIPT_BYTES, nests deeper
  // than MAX_TREE_DEPTH (wire.h) or holds a NUL byte. The rest is then incomplete.
  const char *refusal;
  Position refused_at;
} Script;

// `text` need not end in a NUL, and the result does not point into it.
Script *parse_script(Arena *arena, const char *text, size_t length);

// The script's statements as a case. The two share their trees.
Case *case_from_script(Arena *arena, const Script *script);

// The two above in one. NULL if the script is refused.
Case *parse_case(Arena *arena, const char *text, size_t length);

// The first line of the text, if that is the shell's .open with no more than a name, or its
// .connection with a number. Otherwise NULL.
Statement *parse_shell_command(Arena *arena, const char *line);

// Whether it is SQL alone, with no line for the shell.
bool is_plain_sql(const Script *script);
// The statement of a script whose text starts at `origin` in a larger file, with that file's
// positions and without its comments.
ScriptStatement placed_at(ScriptStatement statement, Position origin);
// Where `to` is, if `from` is at `position`.
Position position_after(Position position, const char *from, const char *to);
// Where `place`, which points into `statement->text`, is in the script.
Position position_in_statement(const ScriptStatement *statement, const char *place);

#endif
