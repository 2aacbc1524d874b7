// Whether two texts are the same statement, however they are spaced, cased and parenthesised.
#include "backend.h"

#include <parser/parser.h>
#include <utils/builtins.h>

static const Node *parsed(const text *sql) {
  const List *statements = raw_parser(text_to_cstring(sql), RAW_PARSE_DEFAULT);
  return list_length(statements) == 1 ? linitial_node(RawStmt, statements)->stmt : NULL;
}

PG_FUNCTION_INFO_V1(planfuzz_parse_alike);
Datum planfuzz_parse_alike(PG_FUNCTION_ARGS) {
  const Node *first = parsed(PG_GETARG_TEXT_PP(0));
  PG_RETURN_BOOL(first && equal(first, parsed(PG_GETARG_TEXT_PP(1))));
}
