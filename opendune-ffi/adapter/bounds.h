/* Keeps an op's numbers from reaching outside an array. */
#ifndef DV_BOUNDS_H
#define DV_BOUNDS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Ends the process, for an op that would reach outside the game's memory. */
static inline __attribute__((noreturn)) void reject(void)
{
	fputs("the adapter was given a number that is out of range\n", stderr);
	abort();
}

/* Gives the index back, if it is one into so many items. */
static inline int32_t below(size_t count, int32_t index)
{
	if (index < 0 || (size_t)index >= count) reject();
	return index;
}

#endif
