#include "harness/triage/identity.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Arena arena;

static Signature parsed(const char *cures, const char *constructs) {
  return signature_parse(&arena, (SignatureText){cures, constructs});
}

static void stored_text_comes_back_as_it_was(void **state) {
  static const SignatureText texts[] = {
      {"", "plain"},
      {"unknown", ""},
      {"unknown", "left-join order"},
      {"BloomFilter automatic-index indexes statistics", "collation"},
      {"", "generated-column integer-for-real strict"},
      {"", "error rejected-row-value-misused"},
      {"", "plain rejected_rows"},
  };
  FOR_EACH(text, texts, COUNT_OF(texts)) {
    SignatureText again = signature_text(&arena, signature_parse(&arena, *text));
    assert_string_equal(again.cures, text->cures);
    assert_string_equal(again.constructs, text->constructs);
  }
}

// ClusterFuzz files reports under these.
static void ids_are_those_of_earlier_releases(void **state) {
  assert_string_equal(signature_id(&arena, parsed("CoverIdxScan indexes statistics",
                                                  "affinity aggregate generated-column order")),
                      "jicecbinnaaijeip");
}

static void a_bare_or_special_signature_covers_only_its_like(void **state) {
  assert_true(signature_covers(parsed("", "plain"), parsed("", "plain")));
  assert_false(signature_covers(parsed("", "plain"), parsed("", "order")));
  assert_false(signature_covers(parsed("", "strict"), parsed("", "integer-for-real strict")));
  assert_false(signature_covers(parsed("", "error"), parsed("", "error rejected-a")));
  assert_false(signature_covers(parsed("", "error rejected-a"), parsed("", "error rejected-b")));
  assert_false(signature_covers(parsed("", "window"), parsed("unknown", "window")));
}

static void every_kind_has_a_name_of_its_own(void **state) {
  for (FindingKind kind = 0; kind < KIND_COUNT; kind++)
    assert_int_equal(kind_named(kind_name(kind)), kind);
  assert_int_equal(kind_named("wrong"), KIND_NONE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(stored_text_comes_back_as_it_was),
      cmocka_unit_test(ids_are_those_of_earlier_releases),
      cmocka_unit_test(a_bare_or_special_signature_covers_only_its_like),
      cmocka_unit_test(every_kind_has_a_name_of_its_own),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
