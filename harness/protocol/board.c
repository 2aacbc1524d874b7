#include "harness/protocol/board.h"

#include "grammar/base/text.h"

static size_t lethal_bit(const WorkerSlot *slot) {
  return (hash_bytes(HASH_START, slot->input, slot->input_size) >> 32) % LETHAL_HASHES;
}

void board_mark_lethal(Board *board, const WorkerSlot *slot) {
  size_t bit = lethal_bit(slot);
  board->lethal[bit / CHAR_BIT] |= 1U << bit % CHAR_BIT;
}

bool board_is_lethal(const Board *board, const WorkerSlot *slot) {
  size_t bit = lethal_bit(slot);
  return board->lethal[bit / CHAR_BIT] & 1U << bit % CHAR_BIT;
}

size_t board_count_edges(const Board *board) {
  size_t count = 0;
  for (size_t i = 0; i < board->edge_count; i++)
    count += ((const uint8_t *)board->reached)[i] != 0;
  return count;
}
