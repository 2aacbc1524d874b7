// Stands in for Valgrind's header in the sanitized build. PostgreSQL's allocators say through these
// which parts of their blocks are in use, and so AddressSanitizer sees the ends of each palloc.
#ifndef PLANFUZZ_ENGINES_POSTGRES_BACKEND_MEMCHECK_H
#define PLANFUZZ_ENGINES_POSTGRES_BACKEND_MEMCHECK_H

#include <sanitizer/asan_interface.h>

#define VALGRIND_MAKE_MEM_NOACCESS __asan_poison_memory_region
#define VALGRIND_MAKE_MEM_DEFINED __asan_unpoison_memory_region
#define VALGRIND_MAKE_MEM_UNDEFINED __asan_unpoison_memory_region
#define VALGRIND_MEMPOOL_ALLOC(pool, start, size) __asan_unpoison_memory_region(start, size)
#define VALGRIND_MEMPOOL_CHANGE(pool, old, start, size) __asan_unpoison_memory_region(start, size)

// With assertions, what is freed is wiped, and that poisons it.
#define VALGRIND_MEMPOOL_FREE(...) ((void)0)
#define VALGRIND_MEMPOOL_TRIM(...) ((void)0)
#define VALGRIND_CREATE_MEMPOOL(...) ((void)0)
#define VALGRIND_DESTROY_MEMPOOL(...) ((void)0)
#define VALGRIND_CHECK_MEM_IS_DEFINED(...) ((void)0)

#endif
