/* Takes the place of the C library for the game, so that a reset can free all that the game has opened. */
#include "imports.h"

#include <stdlib.h>
#include <string.h>

/* The game's INI reader looks past the end of its text. With zeros there, it always finds the same. */
enum { SLACK = 256 };

typedef struct List {
	void **items;
	size_t count, room;
} List;

static List blocks, files;

static void *add(List *list, void *item) {
	if (list->count == list->room) {
		list->room = 2 * list->room + 64;
		if ((list->items = realloc(list->items, list->room * sizeof item)) == NULL) abort();
	}
	return item == NULL ? NULL : (list->items[list->count++] = item);
}

/* The latest is the likeliest. What the adapter allocated is not listed. */
static void drop(List *list, void *item) {
	size_t place = item == NULL ? 0 : list->count;
	while (place > 0 && list->items[place - 1] != item) place--;
	if (place > 0) list->items[place - 1] = list->items[--list->count];
}

void *listed_malloc(size_t size) {
	return add(&blocks, calloc(1, size + SLACK));
}

void *listed_calloc(size_t count, size_t size) {
	return listed_malloc(count * size);
}

void *listed_realloc(void *block, size_t size) {
	drop(&blocks, block);
	return add(&blocks, realloc(block, size));
}

char *listed_strdup(const char *text) {
	return add(&blocks, strdup(text));
}

void listed_free(void *block) {
	drop(&blocks, block);
	free(block);
}

FILE *listed_fopen(const char *path, const char *mode) {
	return add(&files, fopen(path, mode));
}

int listed_fclose(FILE *file) {
	drop(&files, file);
	return fclose(file);
}

void release_all(void) {
	while (blocks.count > 0) free(blocks.items[--blocks.count]);
	while (files.count > 0) fclose(files.items[--files.count]);
}
