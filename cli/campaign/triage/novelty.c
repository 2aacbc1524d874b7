#include "cli/campaign/triage/novelty.h"

#include "grammar/base/text.h"

// ---- Sets of fields ----

static void add_hash(FieldSet *set, uint64_t hash) {
  size_t bit = (size_t)(hash >> 20) % (64 * COUNT_OF(set->bits));
  set->bits[bit / 64] |= UINT64_C(1) << bit % 64;
}

static bool includes(const FieldSet *set, const FieldSet *part) {
  for (size_t i = 0; i < COUNT_OF(set->bits); i++) {
    if (part->bits[i] & ~set->bits[i])
      return false;
  }
  return true;
}

typedef struct {
  FieldSet set;
  // A field counts apart in the statement under test and in those before it.
  bool is_tested;
} Census;

// 0 if it is absent. Lists differ only in whether they have one item, two or more.
static size_t value_of_field(const void *node, const ProtobufCFieldDescriptor *field) {
  enum { MANY = 3 };
  if (field->type == PROTOBUF_C_TYPE_BOOL || field->type == PROTOBUF_C_TYPE_ENUM)
    return (size_t) * (const int *)((const char *)node + field->offset);
  if (field->type != PROTOBUF_C_TYPE_MESSAGE && field->type != PROTOBUF_C_TYPE_STRING)
    return 0;
  Slots slots = tree_slots(node, field);
  if (field->type == PROTOBUF_C_TYPE_STRING && field->label != PROTOBUF_C_LABEL_REPEATED)
    return *(const char *)slots.items[0] != '\0';
  return slots.count < MANY ? slots.count : MANY;
}

static bool add_fields(void *node, void *context) {
  Census *census = context;
  const ProtobufCMessageDescriptor *type = ((ProtobufCMessage *)node)->descriptor;
  uint64_t of_type = hash_bytes(HASH_START, type->name, strlen(type->name));
  FOR_EACH(field, type->fields, type->n_fields) {
    size_t value = value_of_field(node, field);
    // A longer list holds a shorter one.
    for (size_t part = field->type == PROTOBUF_C_TYPE_ENUM ? value : 1; part && part <= value;
         part++) {
      uint64_t key[] = {field->id, part, census->is_tested};
      add_hash(&census->set, hash_bytes(of_type, key, sizeof key));
    }
  }
  return true;
}

// Earlier queries have left nothing behind.
FieldSet field_set_of(const Case *script) {
  Census census = {0};
  for (size_t i = 0; script && i < script->n_statements; i++) {
    census.is_tested = i + 1 == script->n_statements;
    if (census.is_tested || script->statements[i]->verb != VERB__SELECT)
      tree_walk(script->statements[i], add_fields, &census);
  }
  return census.set;
}

// ---- Causes ----

struct TriagedReport {
  FieldSet fields;
  // Those of them that reduction has kept. It stands for a cause unless an earlier one was alike.
  FieldSet kept;
  bool stands_for_cause;
  // The triaged reports that had all of `kept`, and those of them that kept it too.
  size_t n_having;
  size_t n_keeping;
};

static void count_towards(TriagedReport *cause, const TriagedReport *report) {
  cause->n_having += includes(&report->fields, &cause->kept);
  cause->n_keeping += includes(&report->kept, &cause->kept);
}

void novelty_learn(Novelty *novelty, const FieldSet *report, const FieldSet *reduced) {
  TriagedReport latest = {*report, .stands_for_cause = reduced != NULL};
  for (size_t i = 0; reduced && i < COUNT_OF(latest.kept.bits); i++)
    latest.kept.bits[i] = report->bits[i] & reduced->bits[i];
  for (size_t i = 0; i < novelty->n_reports; i++) {
    TriagedReport *earlier = &novelty->reports[i];
    count_towards(earlier, &latest);
    count_towards(&latest, earlier);
    latest.stands_for_cause &= memcmp(&earlier->kept, &latest.kept, sizeof latest.kept) != 0;
  }
  count_towards(&latest, &latest);
  PUSH(novelty->arena, novelty, reports, latest);
}

double novelty_of(const Novelty *novelty, const FieldSet *report) {
  double chance = 1;
  FOR_EACH(cause, novelty->reports, novelty->n_reports) {
    if (cause->stands_for_cause && includes(report, &cause->kept))
      chance *= 1 - (double)cause->n_keeping / (double)(cause->n_having + 1);
  }
  return chance;
}
