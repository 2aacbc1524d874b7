#include "cli/system/engine_choice.h"

#include "cli/system/engines.h"
#include "cli/system/files.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"
#include "harness/isolate/job.h"

// NULL if the text does not start with one. Otherwise `*source` is what follows, or NULL.
static const EngineKind *kind_at_start(Arena *arena, const char *named, const char **source) {
  size_t length = strcspn(named, ":");
  const EngineKind *kind = engine_kind_named(arena_text(arena, named, length));
  *source = !kind ? named : named[length] && named[length + 1] ? named + length + 1 : NULL;
  return kind;
}

static const char *list_of_kinds(Arena *arena) {
  Text list = {.arena = arena};
  for (size_t i = 0; engine_kind_at(i); i++)
    text_format(&list, "%s%s", i ? ", " : "", engine_kind_at(i)->id);
  return text_string(&list);
}

static int ask_whether_it_needs_driver(JobChild *child) {
  return engine_kind()->needs_driver(child->context);
}

static bool needs_driver(Arena *arena, const char *source) {
  enum { SECONDS_TO_LOAD = 60 };
  if (!engine_kind()->needs_driver || !source || !path_is_file(source))
    return false;
  JobEnd end = job_run((Job){ask_whether_it_needs_driver,
                             (void *)path_absolute(arena, source),
                             {SECONDS_TO_LOAD, .times_own_code = true},
                             .is_silent = true});
  return end.how == JOB_DONE && end.result;
}

const char *engine_choose(Arena *arena, const char *named) {
  const char *source = NULL;
  const EngineKind *kind = kind_at_start(arena, named, &source);
  if (!kind)
    fail("--engine takes KIND or KIND:SRC, where KIND is one of %s, and not '%s'",
         list_of_kinds(arena), named);
  engine_kind_choose(kind);
  if (needs_driver(arena, source)) {
    notice("%s has only the core of %s's C API, so it is tested through a driver", source,
           kind->name);
    engine_kind_choose(engine_kind_named(DRIVER_KIND));
  }
  return source;
}

// A folder or a revision may well be called as a kind is.
static const EngineKind *kind_before_colon(Arena *arena, const char *named, const char **source) {
  *source = named;
  return strchr(named, ':') && !path_exists(named) ? kind_at_start(arena, named, source) : NULL;
}

const char *source_of_base(Arena *arena, const char *named) {
  const char *source = NULL;
  const EngineKind *kind = kind_before_colon(arena, named, &source);
  if (kind && kind != engine_kind())
    fail("--base names an engine of the same kind, %s; --reference takes one of another",
         engine_kind()->id);
  if (!source)
    fail("--base needs a release or a path after '%s'", named);
  return source;
}

EngineBuild reference_build(Arena *arena, const char *named, const char *library) {
  const char *source = NULL;
  const EngineKind *tested = engine_kind();
  const EngineKind *kind = kind_before_colon(arena, named, &source);
  engine_kind_choose(kind ? kind : tested);
  if (engine_kind()->dialect != tested->dialect)
    fail("--reference names an engine with the same SQL, and %s has not that of %s",
         engine_kind()->name, tested->name);
  bool is_alike = !tested->is_prebuilt && !engine_kind()->is_prebuilt;
  EngineBuild reference =
      engine_build(arena, source, is_alike ? library : PLAIN_LIBRARY, (Strings){0});
  engine_kind_choose(tested);
  return reference;
}

void take_judge_as_reference(Arena *arena, Rig *rig) {
  if (!rig->second.library && rig->engine.judge_library)
    rig->second = engine_in_library(arena, rig->engine.judge_library);
}

void add_features_of_base(Rig *rig) {
  if (!rig->engine.judge_library || !rig->second_is_base ||
      rig->second.release > rig->engine.release)
    return;
  for (size_t i = 0; i < sizeof rig->engine.dialect.lacks; i++)
    rig->engine.dialect.lacks[i] &= rig->second.dialect.lacks[i];
}

void tell_of_driver(const Rig *rig) {
  const EngineBuild *engine = &rig->engine;
  if (engine->cannot_be_interrupted)
    notice("the driver cannot interrupt a statement, so a hang is taken for a slow statement");
  if (engine->lacked_features.n_items)
    notice("this engine lacks %zu features, which the generator leaves out; 'planfuzz driver' and "
           "a run's report list them",
           engine->lacked_features.n_items);
}
