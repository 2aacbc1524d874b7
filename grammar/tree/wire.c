#include "grammar/tree/wire.h"

#include "grammar/tree/dialect_kind.h"
#include "grammar/tree/layout.h"
#include "grammar/tree/shape.h"

typedef struct {
  const uint8_t *at;
  const uint8_t *end;
} Reader;

static bool read_varint(Reader *reader, uint64_t *value) {
  *value = 0;
  for (unsigned shift = 0; shift < 64 && reader->at < reader->end; shift += 7) {
    uint8_t byte = *reader->at++;
    *value |= (uint64_t)(byte & 0x7f) << shift;
    if (!(byte & 0x80))
      return true;
  }
  return false;
}

// Reads one field, leaving in `payload` its bytes, if it is not a varint.
static bool read_field(Reader *reader, uint64_t *key, Reader *payload) {
  uint64_t length = 0;
  uint64_t ignored;
  if (!read_varint(reader, key) || *key > UINT32_MAX)
    return false;
  bool known = true;
  switch (*key & 7) {
  case PROTOBUF_C_WIRE_TYPE_VARINT: known = read_varint(reader, &ignored); break;
  case PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED: known = read_varint(reader, &length); break;
  case PROTOBUF_C_WIRE_TYPE_32BIT: length = 4; break;
  case PROTOBUF_C_WIRE_TYPE_64BIT: length = 8; break;
  default: return false;
  }
  if (!known || length > (uint64_t)(reader->end - reader->at))
    return false;
  *payload = (Reader){reader->at, reader->at + length};
  reader->at += length;
  return true;
}

// protobuf-c recurses without a limit, so the depth has to be known before it unpacks.
static bool nests_within(Reader reader, const ProtobufCMessageDescriptor *type, int levels) {
  // A level takes two bytes at least.
  if (reader.end - reader.at < 2L * levels)
    return true;
  while (reader.at < reader.end) {
    uint64_t key;
    Reader payload;
    if (!read_field(&reader, &key, &payload))
      return false;
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(type, (unsigned)(key >> 3));
    if (field && field->type == PROTOBUF_C_TYPE_MESSAGE &&
        (levels == 0 || !nests_within(payload, field->descriptor, levels - 1)))
      return false;
  }
  return true;
}

static void *allocate(void *arena, size_t size) {
  return arena_take(arena, size);
}

static void release(void *arena, void *memory) {
}

// Format 0.1 had only the pick, which also said that its statement was checked and its case
// generated. No later case has a pick without being marked as generated.
static void upgrade_picks(Case *script) {
  bool is_marked = script->is_generated;
  for (size_t i = 0; !is_marked && i < script->n_statements; i++) {
    script->statements[i]->is_checked = script->statements[i]->pick != 0;
    script->is_generated |= script->statements[i]->is_checked;
  }
}

void *message_unpack(Arena *arena, const ProtobufCMessageDescriptor *type, Bytes bytes) {
  return protobuf_c_message_unpack(type, &(ProtobufCAllocator){allocate, release, arena},
                                   bytes.size, bytes.data);
}

Bytes message_pack(Arena *arena, const ProtobufCMessage *message) {
  uint8_t *data = arena_take(arena, protobuf_c_message_get_packed_size(message));
  return (Bytes){data, protobuf_c_message_pack(message, data)};
}

// An OPEN of release 0.2 gets the options of the disk that it ran on.
static void upgrade_disks(Arena *arena, Case *script) {
  static char *const claims_nothing[] = {"psow=0", "subpage_read=0", "mmap=0", "sector_size=512"};
  FOR_EACH(statement, script->statements, script->n_statements) {
    if ((*statement)->verb != VERB__OPEN || (*statement)->disk_edition)
      continue;
    (*statement)->options = arena_copy(arena, claims_nothing, sizeof claims_nothing);
    (*statement)->n_options = COUNT_OF(claims_nothing);
  }
  FOR_EACH(earlier, script->earlier, script->n_earlier) {
    upgrade_disks(arena, *earlier);
  }
}

Case *case_unpack(Arena *arena, const uint8_t *data, size_t size) {
  if (size && !nests_within((Reader){data, data + size}, &case__descriptor, MAX_TREE_DEPTH))
    return NULL;
  Case *script = message_unpack(arena, &case__descriptor, (Bytes){(uint8_t *)data, size});
  if (script) {
    upgrade_picks(script);
    upgrade_disks(arena, script);
  }
  shape_fix(arena, script);
  return script;
}

Bytes case_pack(Arena *arena, const Case *script) {
  Case stamped = *script;
  stamped.dialect = DIALECT_KIND->id;
  return message_pack(arena, &stamped.base);
}

// A key and a length, in a message that is within the fuzzer's limit.
enum { MOST_PREFIX_BYTES = 5 };

static size_t most_bytes_of_text(const void *node, const Layout *layout) {
  size_t bytes = 0;
  FOR_EACH_PLACE(place, layout->strings) {
    const char *text = *(char **)field_at(node, place->offset);
    bytes += *text ? MOST_PREFIX_BYTES + strlen(text) : 0;
  }
  FOR_EACH_PLACE(place, layout->string_lists) {
    char *const *list = *(char ***)field_at(node, place->offset);
    for (size_t i = 0; i < count_at(node, place); i++)
      bytes += MOST_PREFIX_BYTES + strlen(list[i]);
  }
  FOR_EACH_PLACE(place, layout->byte_arrays) {
    size_t length = ((ProtobufCBinaryData *)field_at(node, place->offset))->len;
    bytes += length ? MOST_PREFIX_BYTES + length : 0;
  }
  return bytes;
}

// A bound on the packed size, at a fraction of the cost of the true one. Sets `*too_deep` if the
// node has descendants more than `levels` below it.
static size_t most_bytes_of(const void *node, int levels, bool *too_deep) {
  const Layout *layout = layout_of(node);
  size_t bytes = MOST_PREFIX_BYTES + layout->most_scalar_bytes + most_bytes_of_text(node, layout);
  if (levels < 0)
    *too_deep = true;
  FOR_EACH_PLACE(place, layout->children) {
    void *pointer = *(void **)field_at(node, place->offset);
    if (pointer && !place->count_offset)
      bytes += most_bytes_of(pointer, levels - 1, too_deep);
    for (size_t i = 0; pointer && place->count_offset && i < count_at(node, place); i++)
      bytes += most_bytes_of(((void **)pointer)[i], levels - 1, too_deep);
  }
  return bytes;
}

static size_t packed_size_of(const Case *script, size_t first, size_t count) {
  Case part = CASE__INIT;
  part.statements = script->statements + first;
  part.n_statements = count;
  return case__get_packed_size(&part);
}

size_t case_statements_that_fit(const Case *script, size_t max_size) {
  size_t limit = max_size < MAX_FUZZ_INPUT_BYTES ? max_size : MAX_FUZZ_INPUT_BYTES;
  size_t count = 0;
  // `bytes` counts the statements before `measured` exactly, and the others by their bound.
  size_t measured = 0;
  size_t measured_bytes = 0;
  for (size_t bytes = 0; count < script->n_statements && count < MAX_FUZZ_STATEMENTS; count++) {
    bool too_deep = false;
    bytes += most_bytes_of(script->statements[count], MAX_TREE_DEPTH - 1, &too_deep);
    if (bytes > limit) {
      bytes = measured_bytes += packed_size_of(script, measured, count + 1 - measured);
      measured = count + 1;
    }
    if (bytes > limit || too_deep)
      break;
  }
  return count;
}
