#include "harness/session/files.h"

#include "harness/session/learn.h"

static bool is_kept_on_disk(const char *file) {
  return file && *file && strcmp(file, ":memory:") != 0;
}

// Closing takes back an open transaction, and all that was not in the file itself.
static void close_file(State *state) {
  Catalog closed = state->catalog;
  catalog_roll_back(&closed);
  catalog_clear(&closed, state->arena, "main", false);
  closed.attachments = NULL;
  // What is attached may be any of them.
  state->n_closed_files = state->has_attached ? 0 : state->n_closed_files;
  if (is_kept_on_disk(state->file) && !state->trust.has_edited_schema)
    PUSH(state->arena, state, closed_files, ((ClosedFile){state->file, closed}));
}

void follow_opening(State *state, const char *file) {
  close_file(state);
  state->file = file;
  state->has_attached = false;
  state->n_copies = 0;
  state->modelling.settings_are_stale = true;
  state->modelling.owns_violations = false;
  trust_after_reopening(&state->trust, &state->catalog, state->arena);
  for (size_t i = state->n_closed_files; i-- > 0;) {
    if (strcmp(state->closed_files[i].name, file) == 0) {
      state->catalog = state->closed_files[i].catalog;
      state->is_as_remembered = true;
      return;
    }
  }
  state->catalog = (Catalog){0};
  state->is_as_remembered = false;
  learn_schema(state, "main");
}

void follow_attachments(State *state) {
  state->has_attached = true;
  learn_attachments(state);
  state->trust.doubts_every_table |= has_file_twice(state);
}
