// Goes before each file of the flip build. An assertion's condition is no site, and must not stop a
// flip from curing a bug. The structs stay those of the rest of the server.
#include <postgres.h>

#undef Assert
#define Assert(condition) ((void)true)
