#include "harness/protocol/board.h"

#include "grammar/base/text.h"
#include "grammar/bind/repair.h"

#include <string.h>

static size_t lethal_bit(const WorkerSlot *slot) {
  return (hash_bytes(HASH_START, slot->input.bytes, slot->input.size) >> 32) % LETHAL_HASHES;
}

void board_mark_lethal(Board *board, const WorkerSlot *slot) {
  size_t bit = lethal_bit(slot);
  board->lethal[bit / CHAR_BIT] |= 1U << bit % CHAR_BIT;
}

bool board_is_lethal(const Board *board, const WorkerSlot *slot) {
  size_t bit = lethal_bit(slot);
  return board->lethal[bit / CHAR_BIT] & 1U << bit % CHAR_BIT;
}

static Dialect board_dialect(const Board *board) {
  Dialect dialect = board->dialect;
  dialect.vocabulary = &board->vocabulary;
  return dialect;
}

MutationOptions board_mutation(Arena *arena, const Board *board, uint64_t seed) {
  return (MutationOptions){arena, board_dialect(board), seed, MAX_FUZZ_INPUT_BYTES,
                           .focus = board->focus};
}

Case *board_fresh_case(Arena *arena, const Board *board, uint64_t seed) {
  return generate_case(board_mutation(arena, board, seed));
}

Bytes board_input(Arena *arena, const Board *board, const WorkerSlot *slot) {
  const WorkerInput *input = &slot->input;
  return input->size ? (Bytes){(uint8_t *)input->bytes, input->size}
                     : case_pack(arena, board_fresh_case(arena, board, input->fresh_seed));
}

void worker_input_copy(WorkerInput *to, const WorkerInput *from) {
  memcpy(to, from, offsetof(WorkerInput, bytes) + from->size);
}

void board_remember_input(WorkerSlot *slot) {
  worker_input_copy(&slot->remembered[slot->inputs_remembered++ % REMEMBERED_INPUTS], &slot->input);
}

static void add_earlier(Arena *arena, const Board *board, Case *script, const WorkerInput *input) {
  Case *earlier = input->size
                      ? case_from_fuzz_input(arena, input->bytes, input->size, board_dialect(board))
                      : board_fresh_case(arena, board, input->fresh_seed);
  if (earlier)
    PUSH(arena, script, earlier, earlier);
}

Case *board_with_history(Arena *arena, const Board *board, const WorkerSlot *slot,
                         const Case *script, size_t count) {
  Case *whole = tree_shallow(arena, script);
  size_t end = slot->inputs_remembered;
  if (slot->survived.size)
    add_earlier(arena, board, whole, &slot->survived);
  for (size_t i = end > count ? end - count : 0; i < end; i++)
    add_earlier(arena, board, whole, &slot->remembered[i % REMEMBERED_INPUTS]);
  return whole;
}

void board_add_edges(Board *board, const uint8_t *counters, size_t count) {
  count = count < MAX_EDGES ? count : MAX_EDGES;
  // The explorers have moved to a build with other edges.
  if (board->edge_count && board->edge_count != count)
    memset(board->reached, 0, sizeof board->reached);
  board->edge_count = count;
  for (size_t i = 0; i < count / sizeof(uint64_t); i++) {
    uint64_t word = 0;
    memcpy(&word, counters + i * sizeof word, sizeof word);
    // Writing only what is new keeps the workers from fighting over cache lines.
    if (word & ~board->reached[i])
      __atomic_fetch_or(&board->reached[i], word, __ATOMIC_RELAXED);
  }
}

size_t board_count_edges(const Board *board) {
  size_t count = 0;
  for (size_t i = 0; i < board->edge_count; i++)
    count += ((const uint8_t *)board->reached)[i] != 0;
  return count;
}
