// Replaces the values of a user's rows and queries by stand-ins, which are safe to publish.
//
// A stand-in has its value's type, and compares with the others as the value did. Text keeps its
// length, case, punctuation and zeros, so that a date stays a date and a pattern matches what it
// did. All else about it comes from its rank among the values alone.
//
// What the schema spells out is no secret, and stays, so that CHECK and partial indexes mostly hold
// as before. So do the integers of one digit, and text of one character.
#ifndef PLANFUZZ_GRAMMAR_REDUCE_MASK_H
#define PLANFUZZ_GRAMMAR_REDUCE_MASK_H

#include "grammar/tree/tree.h"

// Changes the statements in place, so they must share no node. Returns false if one of them is RAW,
// and may thus still hold a value.
bool mask_values(Arena *arena, Case *script);

#endif
