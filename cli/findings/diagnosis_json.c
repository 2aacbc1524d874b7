#include "cli/findings/diagnosis_json.h"

#include "cli/system/json_file.h"

#include <inttypes.h>
#include <stdlib.h>

static json_t *suspect_json(const Suspect *suspect) {
  return json_pack("{so so sI so so sI sb so*}", "function", json_text(suspect->function), "file",
                   json_text(suspect->file), "line", (json_int_t)suspect->line, "text",
                   json_text(suspect->text), "excerpt", json_text(suspect->excerpt), "excerpt_line",
                   (json_int_t)suspect->excerpt_line, "changed", suspect->is_changed, "commit",
                   *suspect->commit ? json_text(suspect->commit) : NULL);
}

void diagnosis_store(json_t *record, const Diagnosis *diagnosis) {
  static const char *const keys[] = {"suspects", "no_suspects", "locate_s", "curing_sites"};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    json_object_del(record, keys[i]);
  if (!diagnosis->n_sites && !diagnosis->why_none)
    return;
  json_t *suspects = json_array();
  FOR_EACH(suspect, diagnosis->suspects, diagnosis->n_suspects) {
    json_array_append_new(suspects, suspect_json(suspect));
  }
  json_t *sites = json_object();
  FOR_EACH(site, diagnosis->sites, diagnosis->n_sites) {
    char key[sizeof "ffffffff"];
    snprintf(key, sizeof key, "%08" PRIx32, site->key);
    json_object_set_new(sites, key, json_real(site->reach));
  }
  json_object_update_new(record, json_pack("{so ss* so so}", "suspects", suspects, "no_suspects",
                                           diagnosis->why_none, "locate_s",
                                           json_seconds(diagnosis->cpu_s), "curing_sites", sites));
}

static Suspect suspect_of(Arena *arena, const json_t *object) {
  return (Suspect){.function = member_copy(arena, object, "function"),
                   .file = member_copy(arena, object, "file"),
                   .line = (size_t)member_count(object, "line"),
                   .text = member_copy(arena, object, "text"),
                   .excerpt = member_copy(arena, object, "excerpt"),
                   .excerpt_line = (size_t)member_count(object, "excerpt_line"),
                   .is_changed = json_is_true(json_object_get(object, "changed")),
                   .commit = member_copy(arena, object, "commit")};
}

Diagnosis diagnosis_of_record(Arena *arena, const json_t *record) {
  Diagnosis diagnosis = {.cpu_s = member_number(record, "locate_s")};
  const json_t *suspects = json_object_get(record, "suspects");
  for (size_t i = 0; i < json_array_size(suspects); i++)
    PUSH(arena, &diagnosis, suspects, suspect_of(arena, json_array_get(suspects, i)));
  const char *key = NULL;
  json_t *reach = NULL;
  json_object_foreach(json_object_get(record, "curing_sites"), key, reach) {
    if (json_number_value(reach) > 0)
      PUSH(arena, &diagnosis, sites,
           ((CuringSite){(uint32_t)strtoul(key, NULL, 16), json_number_value(reach)}));
  }
  diagnosis_sort_sites(&diagnosis);
  if (*member_text(record, "no_suspects"))
    diagnosis.why_none = member_copy(arena, record, "no_suspects");
  return diagnosis;
}
