// The signature of a reduced mismatch: what makes it go away, and what is left in its case. Cases
// of one bug tend to share it. sign.h works it out.
#ifndef PLANFUZZ_HARNESS_TRIAGE_SIGNATURE_H
#define PLANFUZZ_HARNESS_TRIAGE_SIGNATURE_H

#include "grammar/reduce/constructs.h"

// What the planner chooses from. To take one away changes which plan wins, and blames no one
// optimisation.
typedef enum { PLAN_AUTOMATIC_INDEX = 1, PLAN_INDEXES = 2, PLAN_STATISTICS = 4 } PlanInput;

// Each of these ends the mismatch by itself, when it is turned off or taken away.
typedef struct {
  Words switches;
  // A set of PlanInput.
  unsigned plan_inputs;
  // They could not be tried. Such a signature covers only one with the same constructs.
  bool are_unknown;
} Cures;

typedef struct {
  Cures cures;
  // Such as "left-join" or "row-value".
  Words constructs;
  // For a statement that is wrongly rejected, the words of the message, each after a hyphen.
  // Otherwise NULL.
  const char *rejection;
  // A real came back as an integer. The constructs say only where the real came from.
  bool loses_a_real;
  // It is of an engine that has a judge. Its constructs are those of details.h, and it has no
  // cures.
  bool is_detailed;
} Signature;

// Whether a finding signed `other` is one more instance of the cause signed `cause`. It need not
// hold the other way round: when it does not, `cause` is the plainer of the two.
bool signature_covers(Signature cause, Signature other);

bool words_have(Words words, const char *word);
// As users read them. Empty if they are unknown.
Words cure_names(Arena *arena, Cures cures);

// The form that is stored: sorted words with a space between them.
typedef struct {
  const char *cures;
  const char *constructs;
} SignatureText;

SignatureText signature_text(Arena *arena, Signature signature);
Signature signature_parse(Arena *arena, SignatureText text);

// Sixteen lower-case letters that stand for the signature: a finding's ID and its FuzzerHash.
const char *signature_id(Arena *arena, Signature signature);
// The same for any two texts.
const char *id_of_texts(Arena *arena, const char *first, const char *second);

#endif
