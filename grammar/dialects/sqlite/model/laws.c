#include "grammar/dialects/sqlite/model/laws.h"

#include "grammar/base/text.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"

// In the SQL, $0 is the call, $1 to $3 are its arguments, and $* is all of them. An aggregate has
// only $0, which is the subquery that gives it its rows.
typedef struct {
  // Their names, each between spaces.
  const char *functions;
  // 0 for any number.
  size_t n_args;
  Claim claim;
} Law;

#define RESULT_TYPE(functions, type)                                                               \
  {                                                                                                \
    functions, 0, {                                                                                \
      "A function gives the type that its documentation names, or NULL.", "typeof($0)",            \
          "'" type "'", "$0 NOTNULL"                                                               \
    }                                                                                              \
  }

#define DATES " date time datetime julianday unixepoch "
// Releases differ on a day or an hour that overflows, and on how fractions round.
#define IS_PLAIN_DATE(x)                                                                           \
  "typeof(" x ") = 'text' AND " x " GLOB '[0-9][0-9][0-9][0-9]-[01][0-9]-[0-2][0-9]*' AND "        \
  "substr(" x ", 9, 2) <= '28' AND " x " NOT GLOB '*[ T]24:*' AND " x " NOT GLOB '*.*' AND "       \
  "substr(" x ", 1, 4) BETWEEN '0001' AND '9998' AND date(" x ") NOTNULL"

// In any encoding, it is the bytes of a string without a NUL.
#define IS_WHOLE_TEXT(x)                                                                           \
  "(typeof(" x ") <> 'blob' OR hex(substr(CAST(" x " AS TEXT), 1)) = hex(" x "))"

#define JSON_MAKERS                                                                                \
  " json json_array json_insert json_object json_patch json_remove json_replace json_set "         \
  "json_group_array json_group_object "

static const Law LAWS[] = {
    // lang_corefunc.html, lang_mathfunc.html, lang_datefunc.html and json1.html
    RESULT_TYPE(" char concat concat_ws format lower ltrim printf quote replace rtrim trim unistr "
                "upper date time datetime strftime timediff json_pretty json_type" JSON_MAKERS,
                "text"),
    RESULT_TYPE(" instr unicode json_array_length json_error_position json_valid ", "integer"),
    RESULT_TYPE(
        " acos acosh asin asinh atan atan2 atanh cos cosh degrees exp ln log log10 log2 mod "
        "pi pow power radians round sin sinh sqrt tan tanh julianday ",
        "real"),
    RESULT_TYPE(" unhex zeroblob jsonb jsonb_array jsonb_object ", "blob"),
    // lang_datefunc.html
    {DATES,
     0,
     {"A moment survives the trip through julianday().", "datetime($1)", "datetime(julianday($1))",
      IS_PLAIN_DATE("$1")}},
    {DATES,
     0,
     {"A date survives the trip through julianday().", "date(julianday(substr($1, 1, 10)))",
      "substr($1, 1, 10)", IS_PLAIN_DATE("$1")}},
    {DATES,
     0,
     {"A moment survives the trip through Unix time.", "datetime(strftime('%s', $1), 'unixepoch')",
      "datetime(julianday($1))", IS_PLAIN_DATE("$1")}},
    {DATES,
     0,
     {"datetime() is date() and time().", "datetime($*)", "date($*) || ' ' || time($*)",
      "date($*) NOTNULL"}},
    {" timediff ",
     2,
     {"Adding timediff(A, B) to B gives A.", "datetime($2, $0)", "datetime(julianday($1))",
      IS_PLAIN_DATE("$1") " AND " IS_PLAIN_DATE("$2") " AND length($1 || $2) = 20"}},
    // json1.html
    {JSON_MAKERS,
     0,
     {"A JSON function gives valid JSON.", "json_valid('' || $0)", "1", "$0 NOTNULL"}},
    {" json_insert json_replace json_set ",
     3,
     {"A JSON path holds what it was set to.", "json_extract('' || $0, $2)",
      "json_extract('' || json_array($3), '$[0]')",
      "$0 <> json($1) AND $2 NOT GLOB '*#*' AND typeof($3) <> 'real'"}},
    {" json jsonb ",
     1,
     {"JSON survives the trip through JSONB.", "json(jsonb($1))", "json($1)", "1"}},
    // lang_corefunc.html and printf.html
    {" round ",
     2,
     {"round() and printf() round alike.", "$0 + 0.0",
      "CAST(printf('%!.*f', $2, $1) AS REAL) + 0.0",
      "typeof($1) = 'real' AND abs($1) < 1e9 AND typeof($2) = 'integer' AND $2 BETWEEN 1 AND 6"}},
    {" printf format ",
     2,
     {"printf() writes an integer as CAST does.", "printf('%d', $2)", "CAST($2 AS TEXT)",
      "typeof($2) = 'integer'"}},
    {" concat ",
     2,
     {"concat() joins the text of its arguments.", "hex($0)",
      "hex(ifnull(CAST($1 AS TEXT), '') || ifnull(CAST($2 AS TEXT), ''))",
      IS_WHOLE_TEXT("$1") " AND " IS_WHOLE_TEXT("$2")}},
    {" char ",
     1,
     {"unicode() undoes char().", "unicode($0)", "$1",
      "typeof($1) = 'integer' AND $1 BETWEEN 1 AND 0xd7ff"}},
    {" unhex ",
     1,
     {"hex() undoes unhex().", "hex($0)", "upper($1)", "typeof($1) = 'text' AND $0 NOTNULL"}},
    // lang_mathfunc.html
    {" ceil ceiling floor trunc ",
     1,
     {"A number lies between its floor and its ceiling.",
      "floor($1) <= $1 AND $1 <= ceil($1) AND ceil($1) - floor($1) <= 1", "1",
      "typeof($1) = 'real' AND abs($1) < 1e300"}},
};

typedef struct {
  Arena *arena;
  const BorrowedCall *borrowed;
  Claims claims;
} Search;

static void *as_literal(const void *node, void *context) {
  const Search *search = context;
  size_t number = IS_NODE(node, expr) ? parameter_number(node) : 0;
  return number ? value_to_expr(search->arena, &search->borrowed->parameters.values[number - 1])
                : NULL;
}

static void add_operand(Text *sql, const Expr *expr) {
  const char *text = print_expr(sql->arena, expr);
  text_format(sql, expr->op == OP__CALL || (!expr->n_args && *text != '-') ? "%s" : "(%s)", text);
}

static const char *filled_in(Arena *arena, const char *pattern, const Expr *call) {
  Text sql = {.arena = arena};
  for (const char *at = pattern; *at; at++) {
    if (*at != '$' || at[1] == '[') {
      text_add_bytes(&sql, at, 1);
    } else if (*++at != '*') {
      add_operand(&sql, *at == '0' ? call : call->args[*at - '1']);
    } else {
      for (size_t i = 0; i < call->n_args; i++) {
        text_add(&sql, i ? ", " : "");
        add_operand(&sql, call->args[i]);
      }
    }
  }
  return text_string(&sql);
}

// The call that the expression is, or whose value it selects. Otherwise NULL.
static const Expr *call_behind(const Expr *expr) {
  const Core *core = expr->op == OP__SUBQUERY ? expr->select->cores[0] : NULL;
  const Expr *value = !core ? expr : core->n_results ? core->results[0]->expr : NULL;
  return value && value->op == OP__CALL ? value : NULL;
}

static bool collect_claims(void *node, void *context) {
  Search *search = context;
  Arena *arena = search->arena;
  const Expr *expr = IS_NODE(node, expr) ? call_behind(node) : NULL;
  if (!expr || !expr->n_args || calls_aggregate_function(expr) == (expr == node))
    return true;
  const char *name = arena_format(arena, " %s ", ENUM_NAME(fn, expr->fn));
  FOR_EACH(law, LAWS, COUNT_OF(LAWS)) {
    if (!strstr(law->functions, name) || (law->n_args && law->n_args != expr->n_args))
      continue;
    const Expr *call = tree_rewrite(arena, node, as_literal, search);
    Claim claim = law->claim;
    PUSH(arena, &search->claims, items,
         ((Claim){claim.rule, filled_in(arena, claim.tested, call),
                  filled_in(arena, claim.right, call), filled_in(arena, claim.condition, call)}));
  }
  return true;
}

// Nothing is promised of malformed text, nor of a blob that only looks like JSONB.
static bool has_odd_argument(const BorrowedCall *borrowed) {
  const Result *result =
      borrowed->select->cores[0]->n_results ? borrowed->select->cores[0]->results[0] : NULL;
  const Expr *call = result && result->expr ? call_behind(result->expr) : NULL;
  bool takes_json = result && result->expr && yields_json(call ? call : result->expr);
  FOR_EACH(value, borrowed->parameters.values, borrowed->parameters.width) {
    if (value->type == VALUE_TEXT
            ? strlen(value->bytes) < value->length || !is_valid_utf8(value->bytes, value->length)
            : value->type == VALUE_BLOB && takes_json)
      return true;
  }
  return false;
}

Claims claims_about(Arena *arena, const BorrowedCall *borrowed) {
  Search search = {arena, borrowed};
  if (!has_odd_argument(borrowed))
    tree_walk(borrowed->select, collect_claims, &search);
  return search.claims;
}
