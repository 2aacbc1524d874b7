#include "grammar/tree/traits.h"

#define TRAITS(...)                                                                                \
  { .has_row = true, __VA_ARGS__ }

static const JoinTraits JOINS[] = {
    [JOIN__COMMA] = TRAITS(.can_be_reordered = true),
    [JOIN__INNER] = TRAITS(.can_be_reordered = true),
    [JOIN__CROSS] = TRAITS(),
    [JOIN__LEFT] = TRAITS(.keeps_left = true),
    [JOIN__RIGHT] = TRAITS(.keeps_right = true),
    [JOIN__FULL] = TRAITS(.keeps_left = true, .keeps_right = true),
};

const JoinTraits *join_traits(Join join) {
  return ROW_OF(JOINS, join);
}

bool is_outer_join(Join join) {
  return JOINS[join].keeps_left || JOINS[join].keeps_right;
}

static const ConstraintTraits CONSTRAINTS[] = {
    [CONSTRAINT__KIND__UNIQUE] =
        TRAITS(.is_key = true, .suits_table = true, .has_conflict_clause = true),
    [CONSTRAINT__KIND__PRIMARY_KEY] =
        TRAITS(.is_key = true, .suits_table = true, .has_conflict_clause = true),
    [CONSTRAINT__KIND__CHECK] = TRAITS(.suits_table = true),
    [CONSTRAINT__KIND__REFERENCES] = TRAITS(.suits_table = true),
    [CONSTRAINT__KIND__NOT_NULL] = TRAITS(.has_conflict_clause = true),
    [CONSTRAINT__KIND__DEFAULT] = TRAITS(),
    [CONSTRAINT__KIND__COLLATE] = TRAITS(),
    [CONSTRAINT__KIND__GENERATED] = TRAITS(),
};

const ConstraintTraits *constraint_traits(Constraint__Kind kind) {
  return ROW_OF(CONSTRAINTS, kind);
}

Verb verb_of_event(TriggerDef__Event event) {
  return event == TRIGGER_DEF__EVENT__INSERT   ? VERB__INSERT
         : event == TRIGGER_DEF__EVENT__UPDATE ? VERB__UPDATE
                                               : VERB__DELETE;
}
