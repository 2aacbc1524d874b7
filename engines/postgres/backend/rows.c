// Rows as fields of a reply, and the two functions that the arbiter's probes call.
#include "backend.h"

#include <catalog/pg_type.h>
#include <common/hashfn.h>
#include <executor/tuptable.h>
#include <math.h>
#include <utils/builtins.h>
#include <utils/lsyscache.h>
#include <utils/typcache.h>

void add_field(StringInfo line, const char *text) {
  appendStringInfoCharMacro(line, '\t');
  for (const char *c = text; *c; c++) {
    if (*c == '\t' || *c == '\n' || *c == '\\')
      appendStringInfoCharMacro(line, '\\');
    appendStringInfoCharMacro(line, *c == '\t' ? 't' : *c == '\n' ? 'n' : *c);
  }
}

static char *text_of(Oid type, Datum value) {
  Oid output = InvalidOid;
  bool is_varlena = false;
  getTypeOutputInfo(type, &output, &is_varlena);
  return OidOutputFunctionCall(output, value);
}

// ---- Rows ----

typedef struct {
  DestReceiver receiver;
  StringInfo fields;
  uint64 values_left;
  // A row's own descriptor may be that of one arm of a UNION ALL, with that arm's collations.
  TupleDesc columns;
} Receiver;

static char kind_of(Oid type) {
  switch (type) {
  case INT2OID:
  case INT4OID:
  case INT8OID: return FIELD_INTEGER;
  case FLOAT4OID:
  case FLOAT8OID: return FIELD_REAL;
  case NUMERICOID: return FIELD_DECIMAL;
  default: return FIELD_TEXT;
  }
}

// Values that are equal have one hash. Of a type that cannot be hashed, any two may be equal.
static uint32 equality_of(const FormData_pg_attribute *column, Datum value) {
  Oid type = column->atttypid, collation = column->attcollation;
  if (type == BOOLOID || kind_of(type) == FIELD_INTEGER || kind_of(type) == FIELD_REAL ||
      (type == TEXTOID && OidIsValid(collation) && get_collation_isdeterministic(collation)))
    return 0;
  TypeCacheEntry *entry = lookup_type_cache(type, TYPECACHE_HASH_PROC_FINFO);
  if (!OidIsValid(entry->hash_proc) || getBaseType(type) == RECORDOID || type == RECORDARRAYOID ||
      (OidIsValid(entry->typcollation) && !OidIsValid(collation)))
    return 1;
  return DatumGetUInt32(FunctionCall1Coll(&entry->hash_proc_finfo, collation, value)) | 1;
}

static void start_rows(DestReceiver *self, int operation, TupleDesc columns) {
  StringInfo fields = ((Receiver *)self)->fields;
  ((Receiver *)self)->columns = columns;
  resetStringInfo(fields);
  appendStringInfo(fields, "\t%d", columns->natts);
}

static bool receive_row(TupleTableSlot *row, DestReceiver *self) {
  Receiver *receiver = (Receiver *)self;
  slot_getallattrs(row);
  for (int i = 0; i < receiver->columns->natts; i++) {
    const FormData_pg_attribute *column = TupleDescAttr(receiver->columns, i);
    Datum value = row->tts_values[i];
    if (!receiver->values_left--)
      ereport(ERROR, errcode(ERRCODE_QUERY_CANCELED), errmsg("the answer has too many values"));
    add_field(receiver->fields, row->tts_isnull[i] ? (char[]){FIELD_NULL, '\0'}
                                                   : psprintf("%c%u:%s", kind_of(column->atttypid),
                                                              equality_of(column, value),
                                                              text_of(column->atttypid, value)));
  }
  return true;
}

static void do_nothing(DestReceiver *self) {
}

DestReceiver *row_receiver(StringInfo fields, uint64 most_values) {
  static Receiver receiver = {{receive_row, start_rows, do_nothing, do_nothing, DestTuplestore}};
  receiver.fields = fields;
  receiver.values_left = most_values;
  resetStringInfo(fields);
  appendStringInfoString(fields, "\t0");
  return &receiver.receiver;
}

// ---- Probes. harness/driver/database.h describes them. ----

PG_FUNCTION_INFO_V1(planfuzz_fingerprint);
Datum planfuzz_fingerprint(PG_FUNCTION_ARGS) {
  uint64 hash = 0;
  for (int i = 0; i < PG_NARGS(); i++) {
    const char *text =
        PG_ARGISNULL(i) ? "" : text_of(get_fn_expr_argtype(fcinfo->flinfo, i), PG_GETARG_DATUM(i));
    hash = hash_bytes_extended((const unsigned char *)text, (int)strlen(text),
                               hash + 1 + PG_ARGISNULL(i));
  }
  PG_RETURN_INT64((int64)hash);
}

// Only reals are rounded as they are added. A float4 has 29 bits fewer than a float8.
PG_FUNCTION_INFO_V1(planfuzz_magnitude);
Datum planfuzz_magnitude(PG_FUNCTION_ARGS) {
  const double inexact = 0x1p43;
  Oid type = getBaseType(get_fn_expr_argtype(fcinfo->flinfo, 0));
  double value = type == FLOAT4OID   ? PG_GETARG_FLOAT4(0)
                 : type == FLOAT8OID ? PG_GETARG_FLOAT8(0)
                                     : 0;
  double size = fabs(value) * (type == FLOAT4OID ? 0x1p29 : 1);
  PG_RETURN_FLOAT8(fmod(value, 0x1p-10) == 0 && size < inexact ? size : inexact);
}
