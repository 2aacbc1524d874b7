#include "grammar/tree/wire.h"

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
  return arena_alloc(arena, size);
}

static void release(void *arena, void *memory) {
  (void)arena;
  (void)memory;
}

Case *case_unpack(Arena *arena, const uint8_t *data, size_t size) {
  if (size && !nests_within((Reader){data, data + size}, &case__descriptor, MAX_TREE_DEPTH))
    return NULL;
  Case *script = case__unpack(&(ProtobufCAllocator){allocate, release, arena}, size, data);
  shape_fix(arena, script);
  return script;
}

Bytes case_pack(Arena *arena, const Case *script) {
  uint8_t *data = arena_alloc(arena, case__get_packed_size(script));
  return (Bytes){data, case__pack(script, data)};
}
