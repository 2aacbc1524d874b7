// What happens as the server loads the extension, which it does before all else.
#include "backend.h"

#include <storage/ipc.h>
#include <storage/pg_shmem.h>
#include <sys/shm.h>

PG_MODULE_MAGIC;

// A backend is ended by a signal, and would leave its segment behind. A machine has only a few
// thousand, and without a free one no PostgreSQL starts. This way it goes with the process.
static void give_up_segment(void) {
  shmctl(shmget((key_t)UsedShmemSegID, 0, 0), IPC_RMID, NULL);
}

PGDLLEXPORT void initialise(void) __asm__("_PG_init");
void initialise(void) {
  shmem_startup_hook = give_up_segment;
}
