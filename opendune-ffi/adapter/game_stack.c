#include "game_stack.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Many pages, as a function with a large array could step over a single one. */
enum { GUARD_BYTES = 1 << 20 };

/* Where each stack stands while the other is in use. */
static void *caller, *game;

/* Like swapcontext, but without its system call, which would take a quarter of a frame. */
__attribute__((visibility("hidden"))) void switch_stacks(void **from, void *to);
enum { KEPT_REGISTERS = 6 };
__asm__(".pushsection .text\n"
	"switch_stacks:\n"
	"push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
	"mov %rsp, (%rdi); mov %rsi, %rsp\n"
	"pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
	"ret\n"
	".popsection");

/* Nothing may touch the pages below it, so an overflow is a crash and damages no other memory. */
static uintptr_t *top_of_new_stack(void) {
	char *guard = mmap(NULL, GUARD_BYTES + GAME_STACK_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (guard == MAP_FAILED || mprotect(guard + GUARD_BYTES, GAME_STACK_BYTES, PROT_READ | PROT_WRITE) != 0) abort();
	return (uintptr_t *)(guard + GUARD_BYTES + GAME_STACK_BYTES);
}

void reset_game_stack(void (*start)(void)) {
	static uintptr_t *top;
	if (top == NULL) top = top_of_new_stack();
	/* The first switch returns into `start`, with the stack aligned as after a call. */
	top[-2] = (uintptr_t)start;
	game = top - 2 - KEPT_REGISTERS;
}

void enter_game_stack(void) {
	switch_stacks(&caller, game);
}

void leave_game_stack(void) {
	switch_stacks(&game, caller);
}
