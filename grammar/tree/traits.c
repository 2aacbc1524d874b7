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

static const CompoundTraits COMPOUNDS[] = {
    [COMPOUND__UNION_ALL] = TRAITS(.is_union = true),
    [COMPOUND__UNION] = TRAITS(.is_union = true),
    [COMPOUND__INTERSECT] = TRAITS(),
    [COMPOUND__EXCEPT] = TRAITS(),
};

const CompoundTraits *compound_traits(Compound compound) {
  return ROW_OF(COMPOUNDS, compound);
}

static const ConflictTraits CONFLICTS[] = {
    [CONFLICT__UNSTATED] = TRAITS(),
    [CONFLICT__OR_ROLLBACK] = TRAITS(.can_be_raised = true),
    [CONFLICT__OR_ABORT] = TRAITS(.can_be_raised = true),
    [CONFLICT__OR_FAIL] = TRAITS(.can_be_raised = true),
    [CONFLICT__OR_IGNORE] = TRAITS(.can_be_raised = true),
    [CONFLICT__OR_REPLACE] = TRAITS(),
};

const ConflictTraits *conflict_traits(Conflict conflict) {
  return ROW_OF(CONFLICTS, conflict);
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

static const BoundTraits BOUNDS[] = {
    [FRAME__BOUND__CURRENT_ROW] = TRAITS(),
    [FRAME__BOUND__UNBOUNDED_PRECEDING] = TRAITS(),
    [FRAME__BOUND__PRECEDING] = TRAITS(.has_offset = true),
    [FRAME__BOUND__FOLLOWING] = TRAITS(.has_offset = true, .follows_current_row = true),
    [FRAME__BOUND__UNBOUNDED_FOLLOWING] = TRAITS(.follows_current_row = true),
};

const BoundTraits *bound_traits(Frame__Bound bound) {
  return ROW_OF(BOUNDS, bound);
}

static const ExclusionTraits EXCLUSIONS[] = {
    [FRAME__EXCLUDE__NOTHING] = TRAITS(),
    [FRAME__EXCLUDE__EXCLUDE_NO_OTHERS] = TRAITS(),
    [FRAME__EXCLUDE__EXCLUDE_CURRENT_ROW] = TRAITS(.excludes_rows = true),
    [FRAME__EXCLUDE__EXCLUDE_GROUP] = TRAITS(.excludes_rows = true),
    [FRAME__EXCLUDE__EXCLUDE_TIES] = TRAITS(.excludes_rows = true),
};

const ExclusionTraits *exclusion_traits(Frame__Exclude exclusion) {
  return ROW_OF(EXCLUSIONS, exclusion);
}

static const EventTraits EVENTS[] = {
    [TRIGGER_DEF__EVENT__INSERT] = TRAITS(.verb = VERB__INSERT),
    [TRIGGER_DEF__EVENT__UPDATE] = TRAITS(.verb = VERB__UPDATE),
    [TRIGGER_DEF__EVENT__DELETE] = TRAITS(.verb = VERB__DELETE),
};

const EventTraits *event_traits(TriggerDef__Event event) {
  return ROW_OF(EVENTS, event);
}
