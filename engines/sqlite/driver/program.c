#include "engines/sqlite/driver/program.h"

#include "grammar/base/text.h"

#include <fnmatch.h>

enum { ADDRESS, OPCODE, P1, P2, P3, P4, P5 };

Answer program_of(Database *database, Arena *arena, const char *sql) {
  return database_run(database, arena, arena_format(arena, "EXPLAIN %s", sql), NULL);
}

// The columns are id, parent, (unused) and detail, parents first.
const char *sqlite_plan(Database *database, Arena *arena, const char *sql, Rows parameters) {
  Answer plan = database_run(database, arena, arena_format(arena, "EXPLAIN QUERY PLAN %s", sql),
                             &(RunOptions){parameters.values, parameters.width});
  if (plan.status != STATUS_OK)
    return NULL;
  Text text = {.arena = arena};
  int *depths = NEW_ARRAY(arena, int, plan.rows.count);
  for (size_t i = 0; i < plan.rows.count && plan.rows.width == 4; i++) {
    const Value *row = rows_at(&plan.rows, i);
    for (size_t parent = 0; parent < i; parent++) {
      if (rows_at(&plan.rows, parent)[0].integer == row[1].integer)
        depths[i] = depths[parent] + 1;
    }
    if (row[3].type == VALUE_TEXT)
      text_format(&text, "%*s%s\n", 2 * depths[i], "", row[3].bytes);
  }
  return text_string(&text);
}

static bool has_instruction(const Rows *program, int address, const char *pattern) {
  for (size_t i = 0; i < program->count; i++) {
    const Value *row = rows_at(program, i);
    if (row[ADDRESS].integer == address && fnmatch(pattern, row[OPCODE].bytes, FNM_EXTMATCH) == 0)
      return true;
  }
  return false;
}

bool program_calls_function(const Rows *program, int address) {
  return has_instruction(program, address, "@(Function|PureFunc|Agg)*");
}

bool program_calls_virtual_table(const Rows *program, int address) {
  return has_instruction(program, address, "V[A-Z]*");
}

bool program_compiles_sql(const Rows *program, int address) {
  return has_instruction(program, address, "@(SqlExec|ParseSchema)");
}

// ---- Comparing two ----

// A debug build has a further column, which comments on the text.
bool sqlite_compile_alike(const Subject *subject, const char *first, const char *second) {
  Answer a = run_aside(subject, arena_format(subject->arena, "EXPLAIN %s", first));
  Answer b = run_aside(subject, arena_format(subject->arena, "EXPLAIN %s", second));
  bool are_alike = a.status == b.status && a.rows.count == b.rows.count;
  for (size_t i = 0; are_alike && i < a.rows.count; i++)
    are_alike = rows_same_sequence(&(Rows){P5 + 1, 1, (Value *)rows_at(&a.rows, i)},
                                   &(Rows){P5 + 1, 1, (Value *)rows_at(&b.rows, i)});
  return are_alike;
}

enum { OPCODE_CLASSES = 251 };

// Of all the instructions whose opcodes have one hash.
typedef struct {
  int count;
  uint64_t numbers;
  // P4, which holds collations, affinities and functions.
  uint64_t texts;
} Usage;

typedef struct {
  Usage usages[OPCODE_CLASSES];
  // Of the opcodes, in their order.
  uint64_t sequence;
} Digest;

// Operands that tell of a database's history, or that nothing reads: page numbers, the schema's
// version, the words of a plan, and what is left of an instruction that was taken out.
static const struct {
  const char *opcode;
  int first;
  int last;
} INCIDENTAL[] = {{"Clear", P1, P1},     {"Explain", P4, P4},    {"Noop", P1, P5},
                  {"OpenRead", P2, P2},  {"OpenWrite", P2, P2},  {"ReopenIdx", P2, P2},
                  {"TableLock", P2, P2}, {"Transaction", P3, P4}};

// A bit for each.
static unsigned incidental_operands(const Value *row) {
  static const char address[] = "vtab:";
  FOR_EACH(entry, INCIDENTAL, COUNT_OF(INCIDENTAL)) {
    if (strcmp(entry->opcode, row[OPCODE].bytes) == 0)
      return (2U << entry->last) - (1U << entry->first);
  }
  bool has_address = *row[OPCODE].bytes == 'V' && row[P4].type == VALUE_TEXT &&
                     strncmp(row[P4].bytes, address, strlen(address)) == 0;
  return has_address ? 1U << P4 : 0;
}

static void add_instruction(Digest *digest, const Value *row) {
  uint64_t opcode = hash_bytes(HASH_START, row[OPCODE].bytes, row[OPCODE].length);
  Usage *usage = &digest->usages[opcode % OPCODE_CLASSES];
  usage->count++;
  digest->sequence = hash_bytes(digest->sequence, &opcode, sizeof opcode);
  unsigned incidental = incidental_operands(row);
  for (int operand = P1; operand <= P5; operand++) {
    const Value *value = &row[operand];
    if (incidental >> operand & 1 || value->type == VALUE_NULL)
      continue;
    if (value->type == VALUE_INTEGER)
      usage->numbers = hash_bytes(usage->numbers, &value->integer, sizeof value->integer);
    else
      usage->texts = hash_bytes(usage->texts, value->bytes, strlen(value->bytes));
  }
}

static uint64_t kind_of_difference(const Digest *first, const Digest *second) {
  uint64_t of_counts = 0, of_operands = 0;
  for (int opcode = 0; opcode < OPCODE_CLASSES; opcode++) {
    const Usage *a = &first->usages[opcode], *b = &second->usages[opcode];
    const int mark[] = {opcode, a->count > b->count};
    if (a->count != b->count)
      of_counts += hash_bytes(HASH_START, mark, sizeof mark);
    if (a->numbers != b->numbers)
      of_operands += hash_bytes(HASH_START, mark, sizeof mark);
    if (a->texts != b->texts)
      of_operands += a->texts - b->texts;
  }
  return of_counts ? of_counts : of_operands ? of_operands : first->sequence != second->sequence;
}

uint64_t sqlite_program_difference(Database *first, Database *second, Arena *arena,
                                   const char *sql) {
  Database *databases[] = {first, second};
  Digest digests[COUNT_OF(databases)] = {0};
  for (size_t i = 0; i < COUNT_OF(databases); i++) {
    Answer program = program_of(databases[i], arena, sql);
    if (program.status != STATUS_OK)
      return 0;
    for (size_t row = 0; row < program.rows.count; row++)
      add_instruction(&digests[i], rows_at(&program.rows, row));
  }
  return kind_of_difference(&digests[0], &digests[1]);
}
