// sum(), total() and avg(): lang_aggfunc.html, and floatingpoint.html for their rounding.
#include "grammar/dialects/sqlite/model/model_parts.h"

#include <float.h>
#include <math.h>

typedef struct {
  size_t count;
  bool has_real;
  // The positive and the negative terms, apart. Every order of adding stays between the two.
  __int128 integers[2];
  long double reals[2];
  // Some term is no multiple of 2^-10.
  bool has_fine_term;
} Sum;

static Sum sum_of(Model *model, Records terms) {
  Sum sum = {terms.n_items};
  FOR_EACH(term, terms.items, terms.n_items) {
    Value number = with_numeric_affinity(model, term->values[0]);
    double real = as_real(model, number);
    sum.has_real |= number.type != VALUE_INTEGER;
    sum.integers[real < 0] += number.type == VALUE_INTEGER ? number.integer : 0;
    sum.reals[real < 0] += number.type == VALUE_INTEGER ? (long double)number.integer : real;
    sum.has_fine_term |= real * 0x1p10 != floor(real * 0x1p10);
  }
  return sum;
}

static long double magnitude_of(const Sum *sum) {
  return sum->reals[0] - sum->reals[1];
}

static bool fits(__int128 integer) {
  return integer == (int64_t)integer;
}

static bool may_overflow(const Sum *sum) {
  return !fits(sum->integers[0]) || !fits(sum->integers[1]);
}

static Value reals_between(Model *model, long double low, long double high) {
  return number_between(model->arena, real_value(nextafter((double)low, -INFINITY)),
                        real_value(nextafter((double)high, INFINITY)));
}

// Terms of one sign may add up to an infinity in one order, and not in another. Infinities of both
// signs give NULL, and so does one that a sliding frame takes away again.
static Value overflowing_sum(Model *model, const Sum *sum, const Sum *passed, Value usual) {
  bool may_rise = passed->reals[0] > DBL_MAX / 2, may_fall = passed->reals[1] < -DBL_MAX / 2;
  bool slides = passed != sum;
  if (!slides && may_rise != may_fall && isinf(sum->reals[may_fall]))
    return usual;
  note_reason(model, REASON_INEXACT_SUM);
  if (!model->exploration)
    return usual;
  Value real = reals_between(model, may_fall || slides ? -INFINITY : 2 * sum->reals[1],
                             may_rise || slides ? INFINITY : 2 * sum->reals[0]);
  return slides || (may_rise && may_fall) ? either(model->arena, real, NULL_VALUE) : real;
}

// A sum of n terms is within n * 2^-52 of the sum of their magnitudes from the exact one.
static Value real_sum(Model *model, const Sum *sum, const Sum *passed, size_t divisor) {
  long double exact = sum->reals[0] + sum->reals[1];
  long double magnitude = magnitude_of(passed);
  Value usual = real_value((double)exact / (double)divisor);
  if (passed->count < 2 || (!passed->has_fine_term && magnitude < 0x1p43))
    return usual;
  if (magnitude > DBL_MAX / 2)
    return overflowing_sum(model, sum, passed, usual);
  note_reason(model, REASON_INEXACT_SUM);
  long double error = magnitude * 0x1p-52L * (long double)(passed->count << (passed != sum));
  return model->exploration ? reals_between(model, (exact - error) / (long double)divisor,
                                            (exact + error) / (long double)divisor)
                            : usual;
}

static Value integer_sum(Model *model, const Sum *sum) {
  __int128 exact = sum->integers[0] + sum->integers[1];
  if (!fits(exact))
    raise_error(model, errors_like(ERROR_OVERFLOW));
  return integer_value((int64_t)exact);
}

Value summed(Model *model, const Expr *call, Records terms, Records passed_terms) {
  Sum sum = sum_of(model, terms);
  Sum all = sum_of(model, passed_terms);
  const Sum *passed = all.count ? &all : &sum;
  if (call->fn == FN__sum && may_overflow(passed))
    note_possible_error(model, errors_like(ERROR_OVERFLOW));
  if (!sum.count && (call->fn != FN__total || !all.count))
    return call->fn == FN__total ? real_value(0) : NULL_VALUE;
  if (call->fn != FN__sum || sum.has_real)
    return real_sum(model, &sum, passed, call->fn == FN__avg ? sum.count : 1);
  // SQLite's sliding sum stays a real once a real has passed through it, or it has overflowed.
  if ((all.has_real || may_overflow(&all)) && make_choice(model, REASON_INEXACT_SUM, 2))
    return real_sum(model, &sum, passed, 1);
  return integer_sum(model, &sum);
}

// ---- Where the choices are too many to try ----

static long double greatest_magnitude(Model *model, Value term) {
  long double greatest = 0;
  Candidates all = candidates_of(model->arena, term);
  FOR_EACH(candidate, all.items, all.n_items) {
    if (candidate->kind != CANDIDATE_EXACT && candidate->kind != CANDIDATE_RANGE)
      return INFINITY;
    greatest = fmaxl(greatest, fmax(fabs(as_real(model, candidate->value)),
                                    fabs(as_real(model, candidate->high))));
  }
  return greatest;
}

Value any_sum_of(Model *model, const Expr *call, Records terms) {
  long double bound = 0;
  FOR_EACH(term, terms.items, terms.n_items) {
    bound += greatest_magnitude(model, term->values[0]);
  }
  bound *= 1 + 0x1p-20L;
  if (call->fn == FN__sum && bound >= 0x1p63L)
    note_possible_error(model, errors_like(ERROR_OVERFLOW));
  Value any = either(model->arena, reals_between(model, -bound, bound), NULL_VALUE);
  return call->fn == FN__sum ? hull_of(model->arena, either(model->arena, any, integer_value(0)))
                             : any;
}
