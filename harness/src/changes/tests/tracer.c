/* Linked into a toy program, it steps through that and prints the address of each instruction that runs. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <ucontext.h>

extern char __executable_start[], etext[];
static volatile char ran[1 << 16];

static void on_step(int signal, siginfo_t *info, void *context)
{
	char *next = (char *)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
	if (next >= __executable_start && next < etext) ran[next - __executable_start] = 1;
}

__attribute__((constructor)) static void start(void)
{
	struct sigaction action = { .sa_sigaction = on_step, .sa_flags = SA_SIGINFO };
	sigaction(SIGTRAP, &action, NULL);
	__asm__ volatile("pushf; orq $0x100, (%rsp); popf");
}

__attribute__((destructor)) static void stop(void)
{
	__asm__ volatile("pushf; andq $~0x100, (%rsp); popf");
	for (unsigned address = 0; address < sizeof ran; address++) {
		if (ran[address]) printf("%u\n", address);
	}
}
