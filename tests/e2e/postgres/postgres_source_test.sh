#!/bin/bash
# A checkout of PostgreSQL against its base. The real source takes minutes to compile, so this one's
# make installs a binary release, and compiles only a planner's hook, which that then loads.
# shellcheck source=tests/e2e/postgres/lib.sh
source tests/e2e/postgres/lib.sh

planner=checkout/src/backend/optimizer/plan/planner.c

write_makefiles() {
  local part
  for part in include timezone backend/{executor,rewrite,partitioning,snowball,utils/mb/conversion_procs} \
    interfaces/libpq pl/plpgsql bin/initdb; do
    mkdir -p "src/$part"
    echo 'install:' >"src/$part/Makefile"
  done
  sed 's/^  /\t/' >src/backend/flags.mk <<'MAKE'
release := $(shell cat $(dir $(lastword $(MAKEFILE_LIST)))release)
CC = clang
CFLAGS = -fPIC $(COPT)
CPPFLAGS = -D_GNU_SOURCE -I$(dir $(shell find $(release)/include -name postgres.h)) -I../include -I. -I..
MAKE
  printf '%s\n' 'include ../flags.mk' 'plan/planner.o: ../release' >src/backend/optimizer/Makefile
  sed 's/^  /\t/' >src/backend/Makefile <<'MAKE'
include flags.mk
home := $(DESTDIR)/postgres
OBJS = optimizer/plan/planner.o utils/mmgr/chunks.o
expand_subsys = $1
runtime = $(if $(findstring address,$(LDFLAGS_EX)),$(shell ../../config/runtime))
postgres: $(OBJS)
  test ! -e stale.o
  $(CC) -shared -Wl,-Bsymbolic $^ $(filter-out -no-pie,$(LDFLAGS_EX)) -o hook.so
  hook=$(CURDIR)/$$(md5sum <hook.so | head -c32).so && mv hook.so $$hook && \
    printf '#!/bin/sh\nLD_PRELOAD="%s" exec %s "$$@"\n' "$(runtime) $$hook" $(release)/bin/postgres >$@
  chmod +x $@
generated-headers:
install:
  mkdir -p $(home)/bin $(home)/include
  ln -s $(release)/lib $(home)
  ln -s $(release)/bin/initdb $(home)/bin
  cp -r $(release)/include/. $(home)/include
  cp postgres $(home)/bin
MAKE
  cat >config/runtime <<'SH'
#!/bin/sh
runtime=$(clang -print-file-name="libclang_rt.asan-$(uname -m).so")
[ -f "$runtime" ] && echo "$runtime" || clang -print-file-name=libclang_rt.asan.so
SH
  chmod +x config/runtime
}

# As in the server's allocators, what lies past a chunk is the allocator's own memory.
write_allocator() {
  cat >src/backend/utils/mmgr/chunks.c <<'C'
#include "postgres.h"
#include "utils/memdebug.h"

char *
take_chunk(Size size)
{
	char	   *block = malloc(1024);

	VALGRIND_MAKE_MEM_NOACCESS(block, 1024);
	VALGRIND_MEMPOOL_ALLOC(NULL, block, size);
	return block;
}
C
}

make_checkout() {
  mkdir -p checkout/{config,src/backend/{optimizer/plan,utils/mmgr}}
  cat >"$planner" <<'C'
#include "postgres.h"
#include "optimizer/planner.h"

extern char *take_chunk(Size size);

static PlannedStmt *
plan_query(Query *query, const char *text, int options, ParamListInfo parameters)
{
	/* EDIT */
	return standard_planner(query, text, options, parameters);
}

static __attribute__((constructor)) void
install_hook(void)
{
	planner_hook = plan_query;
	unsetenv("LD_PRELOAD");
}
C
  cd checkout
  printf '%s\n' '#!/bin/sh' "PACKAGE_VERSION='99'" >configure
  chmod +x configure
  touch configure.ac GNUmakefile.in config/missing src/backend/{stale.o,xlocale.h}
  echo '*.o' >.gitignore
  write_makefiles
  write_allocator
  installation 18.6 >src/backend/release
  git init --quiet
  git add .
  git -c user.name=test -c user.email= commit --quiet -m 'The base'
  cd ..
}

edit_planner() { sed -i "s|/\* EDIT \*/|$1|" "$planner"; }

fuzz() { "$PLANFUZZ" run --engine postgres:checkout --base HEAD --jobs 1 --seed 1 --out out "$@"; }

test_only_what_an_edit_brings_in_fails_against_a_base() {
  write_bug_of_17
  grep -v '^--' "$root/known/postgres/range-default-pruned.sql" >old.sql
  make_checkout
  installation 17.0 >checkout/src/backend/release
  expect_status 0 "$PLANFUZZ" check --engine postgres:checkout --base HEAD old.sql
  expect_status 1 fuzz --time 0 --from new.sql
  expect_output 'PostgreSQL 17.0 \(commit [0-9a-f]+ with edits\)'
  [[ $(git -C checkout status --porcelain | wc -l) == 1 ]] || die "the checkout has changed"
}

test_a_pass_needs_the_change_to_have_been_checked() {
  make_checkout
  edit_planner 'if (query->commandType == CMD_NOTHING)\n\t\toptions = 0;'
  expect_status 3 fuzz --runs 20
  expect_output '1 of the 2 changed lines that can run was checked'
  expect_output 'src/backend/optimizer/plan/planner.c'
  expect_status 0 fuzz --runs 20 --min-checked 50
  expect_json out/summary.json '.change.lines_checked == 1 and .change.ways == 2'
  [[ $(ls out/corpus) ]] || die "no corpus is kept"
}

test_a_change_whose_lines_are_not_counted_earns_no_pass() {
  make_checkout
  touch checkout/src/backend/utils/selfuncs.c
  expect_status 3 fuzz --runs 3
  expect_output 'no line is counted in src/backend/utils/selfuncs.c'
  expect_status 0 fuzz --runs 3 --min-checked 0
}

test_a_planted_bug_is_found_with_its_place() {
  make_checkout
  edit_planner 'if (query->hasAggs)\n\t\tquery->havingQual = NULL;'
  expect_status 1 fuzz --runs 40
  grep -q HAVING out/findings/*/repro.sql || die "no finding has the clause that is dropped"
  jq -s . out/findings/*/finding.json >all.json
  expect_json all.json 'any(.[].suspects[0]; .file == "src/backend/optimizer/plan/planner.c" and .line == 9)'
}

test_an_inverted_condition_is_noticed() {
  make_checkout
  edit_planner 'if (query->havingQual == NULL)\n\t\tquery->havingQual = NULL;'
  expect_status 0 fuzz --runs 60
  expect_json out/summary.json '.change.ways_noticed == 1'
}

test_the_sanitizers_see_past_the_end_of_a_chunk() {
  make_checkout
  edit_planner 'if (query->hasWindowFuncs)\n\t\ttake_chunk(16)[16] = 1;'
  expect_status 1 fuzz --runs 10 --sanitizer address
  expect_json out/findings/*/finding.json '.title | test("use-after-poison.*plan_query")'
}

run_tests
