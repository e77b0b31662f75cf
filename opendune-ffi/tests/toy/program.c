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

int twice(int number);

__attribute__((noinline)) int bump(int index)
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

int four_times(int number)
{
	return twice(twice(number));
}

/* There is no screen, so this crashes. */
int *screen;
int screen_fill(void)
{
	return *screen = 1;
}

volatile int key;
int screen_wait(void)
{
	while (key == 0) continue;
	return key;
}

/* Drawing code that runs a rule, as the game's does. */
int screen_update(int index)
{
	return bump(index) + 1;
}

/* What a compiler makes of a function that it specialises for one caller. */
static int copy_of_ask_user(int index) __asm__("ask_user.constprop.0");
__attribute__((noinline)) static int copy_of_ask_user(int index)
{
	return bump(index) + 2;
}

int ask_through_copy(int index)
{
	return copy_of_ask_user(index) + 1;
}

int main(void)
{
	abort();
}
