#include "grammar/model/choice_path.h"

size_t path_take(Arena *arena, ChoicePath *path, size_t count) {
  if (path->next == path->n_forks)
    PUSH(arena, path, forks, ((Fork){0, count}));
  return path->forks[path->next++].taken % count;
}

bool path_advance(ChoicePath *path) {
  path->next = 0;
  for (; path->n_forks; path->n_forks--) {
    Fork *last = &path->forks[path->n_forks - 1];
    if (++last->taken < last->count)
      return true;
  }
  return false;
}

double paths_like(const ChoicePath *path) {
  double paths = 1;
  FOR_EACH(fork, path->forks, path->n_forks) {
    paths *= (double)fork->count;
  }
  return paths;
}
