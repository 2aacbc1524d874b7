// Usage: add_flips INPUT.bc OUTPUT.bc
//
// Makes an engine's flip build (harness/source/flips.h) out of bitcode that has not been optimised
// and has line tables. It prints a row for each site, in the order of their numbers: its line, its
// column, its function, its file and, if it is one, "case", with tabs between them.
//
// scripts/engine.sh compiles this file against the LLVM of the user's clang, so it stands alone.
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>

#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  LLVMContextRef context;
  LLVMBuilderRef builder;
  LLVMTypeRef truth_type;
  LLVMTypeRef hook_type;
  // The variable that points to the hook.
  LLVMValueRef hook;
  // The variables that hold the latest comparison's kind and its two operands.
  LLVMValueRef compared[3];
  unsigned long n_sites;
} Pass;

// uint32_t (*planfuzz_flip_hook)(uint32_t branch), which at first returns its argument.
static Pass define_hook(LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMTypeRef number = LLVMInt32TypeInContext(context);
  Pass pass = {.context = context,
               .builder = LLVMCreateBuilderInContext(context),
               .truth_type = LLVMInt1TypeInContext(context),
               .hook_type = LLVMFunctionType(number, &number, 1, false)};
  LLVMValueRef identity = LLVMAddFunction(module, "planfuzz_flip_nothing", pass.hook_type);
  LLVMSetLinkage(identity, LLVMInternalLinkage);
  LLVMPositionBuilderAtEnd(pass.builder, LLVMAppendBasicBlockInContext(context, identity, ""));
  LLVMBuildRet(pass.builder, LLVMGetParam(identity, 0));
  pass.hook = LLVMAddGlobal(module, LLVMTypeOf(identity), "planfuzz_flip_hook");
  LLVMSetInitializer(pass.hook, identity);
  // uint64_t planfuzz_flip_operands[3], which is an Operands.
  LLVMTypeRef word = LLVMInt64TypeInContext(context), words = LLVMArrayType(word, 3);
  LLVMValueRef operands = LLVMAddGlobal(module, words, "planfuzz_flip_operands");
  LLVMSetInitializer(operands, LLVMConstNull(words));
  // Otherwise each store would first have to look its address up.
  LLVMSetVisibility(operands, LLVMHiddenVisibility);
  LLVMSetInitializer(LLVMAddGlobal(module, LLVMTypeOf(operands), "planfuzz_flip_compared"),
                     operands);
  for (unsigned i = 0; i < 3; i++) {
    LLVMValueRef indexes[] = {LLVMConstNull(number), LLVMConstInt(number, i, false)};
    pass.compared[i] = LLVMBuildInBoundsGEP2(pass.builder, words, operands, indexes, 2, "");
  }
  return pass;
}

// Builds what passes the condition through the hook, as a new site at the line of `place`.
static LLVMValueRef add_site(Pass *pass, LLVMValueRef condition, LLVMValueRef place) {
  LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(place));
  unsigned length = 0;
  const char *file = LLVMGetDebugLocFilename(place, &length);
  // Where files have been linked, a dot and a number tell static functions of one name apart.
  const char *name = LLVMGetValueName2(function, &(size_t){0});
  printf("%u\t%u\t%.*s\t%.*s%s\n", LLVMGetDebugLocLine(place), LLVMGetDebugLocColumn(place),
         (int)strcspn(name, "."), name, (int)length, file,
         LLVMIsConstant(condition) ? "\tcase" : "");
  LLVMBuilderRef builder = pass->builder;
  LLVMTypeRef number = LLVMInt32TypeInContext(pass->context);
  LLVMValueRef branch = LLVMBuildOr(builder, LLVMBuildZExt(builder, condition, number, ""),
                                    LLVMConstInt(number, 2 * pass->n_sites++, false), "");
  LLVMValueRef hook = LLVMBuildLoad2(builder, LLVMGlobalGetValueType(pass->hook), pass->hook, "");
  LLVMValueRef taken = LLVMBuildCall2(builder, pass->hook_type, hook, &branch, 1, "");
  return LLVMBuildTrunc(builder, taken, pass->truth_type, "");
}

// Comparisons and not branches, so that `return a == b` counts. A bool is read by truncating it.
static bool is_condition(const Pass *pass, LLVMValueRef instruction) {
  return LLVMTypeOf(instruction) == pass->truth_type &&
         (LLVMIsACmpInst(instruction) || LLVMIsATruncInst(instruction));
}

// A test against zero, as of a flag or a pointer, tells of no bound.
static void record_operands(Pass *pass, LLVMValueRef condition) {
  enum { OF_INTEGERS = 1, OF_REALS };
  if (!LLVMIsACmpInst(condition) || LLVMIsNull(LLVMGetOperand(condition, 1)))
    return;
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(condition, 0));
  LLVMTypeRef word = LLVMInt64TypeInContext(pass->context);
  bool is_real = LLVMGetTypeKind(type) == LLVMDoubleTypeKind;
  if (!is_real && (LLVMGetTypeKind(type) != LLVMIntegerTypeKind || LLVMGetIntTypeWidth(type) > 64))
    return;
  LLVMIntPredicate predicate = is_real ? LLVMIntEQ : LLVMGetICmpPredicate(condition);
  bool has_sign = predicate < LLVMIntUGT || predicate > LLVMIntULE;
  LLVMBuilderRef builder = pass->builder;
  LLVMPositionBuilderBefore(builder, condition);
  LLVMBuildStore(builder, LLVMConstInt(word, is_real ? OF_REALS : OF_INTEGERS, false),
                 pass->compared[0]);
  for (unsigned i = 0; i < 2; i++) {
    LLVMValueRef operand = LLVMGetOperand(condition, i);
    LLVMBuildStore(builder,
                   is_real ? LLVMBuildBitCast(builder, operand, word, "")
                           : LLVMBuildIntCast2(builder, operand, word, has_sign, ""),
                   pass->compared[1 + i]);
  }
}

static void flip_condition(Pass *pass, LLVMValueRef condition) {
  record_operands(pass, condition);
  LLVMPositionBuilderBefore(pass->builder, LLVMGetNextInstruction(condition));
  LLVMValueRef flipped = add_site(pass, condition, condition);
  LLVMValueRef own_use = LLVMGetNextInstruction(condition);
  LLVMReplaceAllUsesWith(condition, flipped);
  LLVMSetOperand(own_use, 0, condition);
}

// A label has no line of its own, so it goes by the first statement after it.
static LLVMValueRef first_with_line(LLVMBasicBlockRef block, LLVMValueRef otherwise) {
  LLVMValueRef instruction = LLVMGetFirstInstruction(block);
  while (instruction && !LLVMGetDebugLocLine(instruction))
    instruction = LLVMGetNextInstruction(instruction);
  return instruction ? instruction : otherwise;
}

// A case that is flipped goes to the default. The new blocks have no lines, and so get no sites.
static void flip_cases(Pass *pass, LLVMValueRef choice) {
  LLVMBasicBlockRef fallback = LLVMGetSwitchDefaultDest(choice);
  for (unsigned i = 1; i < LLVMGetNumSuccessors(choice); i++) {
    LLVMBasicBlockRef target = LLVMGetSuccessor(choice, i);
    if (target == fallback || LLVMIsAPHINode(LLVMGetFirstInstruction(target)) ||
        LLVMIsAPHINode(LLVMGetFirstInstruction(fallback)))
      continue;
    LLVMBasicBlockRef detour = LLVMInsertBasicBlockInContext(pass->context, target, "");
    LLVMPositionBuilderAtEnd(pass->builder, detour);
    LLVMSetCurrentDebugLocation2(pass->builder, NULL);
    LLVMValueRef matches =
        add_site(pass, LLVMConstAllOnes(pass->truth_type), first_with_line(target, choice));
    LLVMBuildCondBr(pass->builder, matches, target, fallback);
    LLVMSetSuccessor(choice, i, detour);
  }
}

static void flip_block(Pass *pass, LLVMBasicBlockRef block) {
  for (LLVMValueRef instruction = LLVMGetFirstInstruction(block), next = NULL; instruction;
       instruction = next) {
    next = LLVMGetNextInstruction(instruction);
    if (!LLVMGetDebugLocLine(instruction))
      continue;
    if (is_condition(pass, instruction))
      flip_condition(pass, instruction);
    else if (LLVMIsASwitchInst(instruction))
      flip_cases(pass, instruction);
  }
}

int main(int argc, char **argv) {
  LLVMMemoryBufferRef input = NULL;
  LLVMModuleRef module = NULL;
  char *error = NULL;
  if (argc != 3)
    errx(EXIT_FAILURE, "usage: add_flips INPUT.bc OUTPUT.bc");
  if (LLVMCreateMemoryBufferWithContentsOfFile(argv[1], &input, &error) ||
      LLVMParseBitcodeInContext2(LLVMContextCreate(), input, &module))
    errx(EXIT_FAILURE, "cannot read %s", argv[1]);
  Pass pass = define_hook(module);
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      flip_block(&pass, block);
  }
  LLVMStripModuleDebugInfo(module);
  if (LLVMWriteBitcodeToFile(module, argv[2]) || fflush(stdout))
    errx(EXIT_FAILURE, "cannot write %s", argv[2]);
  return EXIT_SUCCESS;
}
