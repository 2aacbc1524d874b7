# For source.sh, after src/backend/Makefile. It makes servers in which some of the usual objects are
# replaced. COUNTED names their folders, and RECIPE and ADD_FLIPS are paths.

usual = $(call expand_subsys,$(OBJS))
counted = $(filter $(COUNTED:%=%/%),$(usual))
allocators = $(filter utils/mmgr/%,$(usual))
others = $(filter-out $(counted),$(usual))

compile = $(CC) $(CFLAGS) $(CPPFLAGS) -gline-tables-only -c $*.c -o $@
# What it is given must not reach the makefiles of the libraries.
link = $(MAKE) postgres MAKEOVERRIDES=
sanitizers = -fsanitize=address,undefined

# Each depends on the usual object, and through that on its headers.
%.flip.bc: %.o
	$(compile) -O0 -emit-llvm -include $(RECIPE)/backend/unasserted.h
%.address.o: %.o
	$(compile) -O1 -fno-inline -fno-omit-frame-pointer -mllvm -fast-isel -mllvm -optimize-regalloc=0 \
	  $(sanitizers) -fno-sanitize=function,null,object-size,pointer-overflow -fno-sanitize-recover=all
%.poison.o: %.o
	$(compile) -DUSE_VALGRIND

flip: $(counted:.o=.flip.bc)
	$$($(CC) -print-prog-name=llvm-link) $^ -o whole.bc
	$(ADD_FLIPS) whole.bc flips.bc >sites
	$(CC) -fPIE -c flips.bc -o flips.o
	$(link) OBJS='flips.o $(others)'

# An older AddressSanitizer may find its heap's place taken by a position-independent program.
address: $(counted:.o=.address.o) $(allocators:.o=.poison.o)
	$(link) OBJS='$^ $(filter-out $(allocators),$(others))' LDFLAGS_EX='$(sanitizers) -no-pie'

.PHONY: flip address
