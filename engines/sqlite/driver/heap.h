// The memory of one database, counted, and apart from planfuzz's own.
//
// A heap starts out zeroed and hands out blocks in a fixed order, so an engine that reads or writes
// out of bounds does the same in every process, and its damage ends with its database. Without
// pooling, and for large blocks, a heap only counts what the C library hands out.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_HEAP_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Heap Heap;

// False under a sanitizer that has to see each block.
bool heap_may_pool(void);
Heap *heap_open(size_t limit, bool pools_blocks);
void heap_close(Heap *heap);
// SQLite gives its allocator no context, so the calls below use this one. NULL selects a heap
// without a limit, for what an engine keeps as long as it is loaded.
void heap_select(Heap *heap);
// As the disk's two of these names.
void heap_begin_fault(Heap *heap, uint64_t failing_call);
uint64_t heap_end_fault(Heap *heap);
// Whether it has ever failed a request, for any reason.
bool heap_has_refused(const Heap *heap);

// As sqlite3_mem_methods has them. Freeing a block twice, or one that has been overrun, aborts.
void *heap_allocate(int size);
void *heap_resize(void *memory, int size);
void heap_free(void *memory);
int heap_block_size(void *memory);

#endif
