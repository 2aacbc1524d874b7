#include "harness/session/files.h"

#include "harness/session/learn.h"

static void close_file(State *state) {
  Catalog closed = state->catalog;
  catalog_close(&closed, state->arena);
  // What is attached may be any of them.
  state->n_closed_files = state->has_attached ? 0 : state->n_closed_files;
  if (closed.file && !state->trust.has_edited_schema)
    PUSH(state->arena, state, closed_files, closed);
}

void follow_opening(State *state, const Statement *open) {
  close_file(state);
  state->has_attached = false;
  state->n_copies = 0;
  state->modelling.settings_are_stale = true;
  state->modelling.owns_violations = false;
  trust_after_reopening(&state->trust, &state->catalog, state->arena);
  for (size_t i = state->n_closed_files; i-- > 0;) {
    if (strcmp(state->closed_files[i].file, open->new_name) == 0) {
      state->catalog = state->closed_files[i];
      state->is_as_remembered = true;
      return;
    }
  }
  state->catalog = (Catalog){0};
  catalog_apply(&state->catalog, state->arena, open, NULL);
  state->is_as_remembered = false;
  learn_schema(state, "main");
}

void follow_attachments(State *state) {
  state->has_attached = true;
  learn_attachments(state);
  state->trust.has_file_twice = has_file_twice(state);
  state->trust.doubts_every_table |= state->trust.has_file_twice;
}
