#include "harness/driver/side_work.h"

static void (*current_watcher)(bool begins);

void note_side_work(bool begins) {
  if (current_watcher)
    current_watcher(begins);
}

void watch_side_work(void (*watcher)(bool begins)) {
  current_watcher = watcher;
}
