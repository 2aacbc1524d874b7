#include "engines/sqlite/findings/test_files.h"

#include "engines/sqlite/driver/files.h"
#include "engines/sqlite/script/file_names.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/nodes.h"

static const char *numbered_file(Arena *arena, size_t index) {
  return arena_format(arena, "planfuzz-%zu.db", index + 1);
}

const char *own_file_name(TestFiles *files, const char *name) {
  Arena *arena = files->arena;
  const char *path = canonical_path(arena, path_of_name(arena, name));
  files->has_uri |= is_uri(name);
  if (!path)
    return name;
  size_t index = 0;
  while (index < files->paths.n_items && strcmp(files->paths.items[index], path) != 0)
    index++;
  if (index == files->paths.n_items)
    PUSH(arena, &files->paths, items, path);
  return is_uri(name) ? arena_format(arena, "file:%s%s", numbered_file(arena, index),
                                     name + strcspn(name, "?#"))
                      : numbered_file(arena, index);
}

static Token token_after(Token token) {
  return lex_significant_token(token.text + token.length);
}

// ATTACH [DATABASE] file | VACUUM [schema] INTO file. TOKEN_END for any other statement.
static Token file_token(const char *sql) {
  Token verb = lex_significant_token(sql);
  Token next = token_after(verb);
  if (token_is(&verb, "ATTACH"))
    return token_is(&next, "DATABASE") ? token_after(next) : next;
  if (!token_is(&verb, "VACUUM"))
    return (Token){TOKEN_END};
  return token_after(token_is(&next, "INTO") ? next : token_after(next));
}

const char *with_own_file(TestFiles *files, const char *sql) {
  Arena *arena = files->arena;
  Token file = file_token(sql);
  if (file.kind != TOKEN_STRING)
    return sql;
  const char *name = own_file_name(files, token_unquoted(arena, &file));
  return arena_format(arena, "%.*s%s%s", (int)(file.text - sql), sql,
                      print_expr(arena, expr_text(arena, name)), file.text + file.length);
}

const char *deletion_of_files(const TestFiles *files) {
  Text lines = {.arena = files->arena};
  for (size_t i = 0; i < files->paths.n_items; i++) {
    const char *file = numbered_file(files->arena, i);
    text_format(&lines, "forcedelete %s %s-journal %s-wal %s-shm\n", file, file, file, file);
  }
  return text_string(&lines);
}

const char *built_in_name(Arena *arena, const char *extension) {
  const char *name = basename(extension);
  return *extension == '/' ? NULL : arena_text(arena, name, strcspn(name, "."));
}
