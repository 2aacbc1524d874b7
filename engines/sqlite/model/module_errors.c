// The errors that SQLite's virtual tables can raise.
#include "engines/sqlite/model/host.h"
#include "grammar/dialects/sqlite/model/model.h"
#include "grammar/dialects/sqlite/modules.h"

static bool is_sqlites_own(const Object *table) {
  static const char *const others[] = {"fts3",      "fts4",    "fts4aux", "fts5",
                                       "fts5vocab", "geopoly", "rtree",   "rtree_i32"};
  const Statement *create = table->definition;
  return is_virtual_table(table) &&
         (create->module != MODULE__unlisted_module ||
          has_name((Strings){(const char **)others, COUNT_OF(others)}, create->module_name));
}

static ErrorKinds errors_of_content(const Subject *subject, const Object *table) {
  ErrorKinds kinds = 0;
  FOR_EACH_OBJECT(object, subject->catalog) {
    if (object->kind == OBJECT_VIEW ||
        (is_relation(object) && arguments_name(subject->arena, table, object->name)))
      kinds |= object->definition ? errors_in_tree(object->definition) : ANY_ERROR;
  }
  return kinds;
}

// A module may refuse a search or a row, and one of external content passes on the errors of its
// table or view. An extension's may raise any.
ErrorKinds errors_of_sqlite_module(const Subject *subject, const Object *table,
                                   bool has_arguments) {
  if (internal_table_owner(subject->catalog, table->name))
    return 0;
  if (is_modelled_table(table))
    return has_arguments ? errors_like(ERROR_OTHER) : 0;
  if (!is_sqlites_own(table))
    return ANY_ERROR;
  return errors_like(ERROR_OTHER) |
         (has_module_option(table, "content") ? errors_of_content(subject, table) : 0);
}
