// The engine's allocator, with the pooling that a sanitized engine does without.
#include "engines/sqlite/driver/heap.h"
#include "grammar/base/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void blocks_keep_their_contents_and_are_counted(void **state) {
  enum { BLOCKS = 200, ROUNDS = 20000, LIMIT = BLOCKS << 19 };
  Heap *heap = heap_open(LIMIT, true);
  heap_select(heap);
  unsigned char *blocks[BLOCKS] = {0};
  Random random = {1};
  for (int round = 0; round < ROUNDS; round++) {
    size_t i = random_below(&random, BLOCKS);
    int old_size = heap_block_size(blocks[i]);
    int size = 1 + (int)random_below(&random, (size_t)2 << random_below(&random, 18));
    blocks[i] = heap_resize(blocks[i], size);
    int kept = old_size < size ? old_size : size;
    assert_true(!kept || (blocks[i][0] == i && blocks[i][kept - 1] == i));
    memset(blocks[i], (int)i, (size_t)size);
  }
  for (size_t i = 0; i < BLOCKS; i++)
    heap_free(blocks[i]);
  void *whole = heap_allocate(LIMIT);
  assert_non_null(whole);
  heap_free(whole);
  heap_close(heap);
}

static void a_new_heap_shows_nothing_of_the_last(void **state) {
  enum { SIZE = 100 };
  for (int round = 0; round < 2; round++) {
    Heap *heap = heap_open(SIZE, true);
    heap_select(heap);
    char *block = heap_allocate(SIZE);
    assert_memory_equal(block, (char[SIZE]){0}, SIZE);
    assert_null(heap_allocate(1));
    memset(block, 1, SIZE);
    heap_free(block);
    heap_close(heap);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_keep_their_contents_and_are_counted),
      cmocka_unit_test(a_new_heap_shows_nothing_of_the_last),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
