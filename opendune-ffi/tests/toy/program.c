/* A tiny program that stands in for the game in the loader's tests. */
#include <stdlib.h>

int in_data = 100;
/* Spans many pages, of which the tests write to few. */
static int in_bss[100000];
static unsigned random_state;

__attribute__((noinline, weak)) int ask_user(void)
{
	exit(9);
}

int bump(int index)
{
	return ++in_data + ++in_bss[index];
}

int ask_twice(void)
{
	return ask_user() + ask_user();
}

void seed(unsigned value)
{
	random_state = value;
}

unsigned draw(void)
{
	return random_state = random_state * 5 + 1;
}

int use_stack(int kilobytes)
{
	volatile char bytes[kilobytes * 1024];
	return bytes[0] = 1;
}

int main(void)
{
	abort();
}
