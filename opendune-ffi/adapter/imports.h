/* The C library's functions, keeping a list of what is open. */
#ifndef DV_IMPORTS_H
#define DV_IMPORTS_H

#include <stdio.h>

#pragma GCC visibility push(hidden)
void *listed_malloc(size_t size);
void *listed_calloc(size_t count, size_t size);
void *listed_realloc(void *block, size_t size);
char *listed_strdup(const char *text);
void listed_free(void *block);
FILE *listed_fopen(const char *path, const char *mode);
int listed_fclose(FILE *file);
/* Frees and closes all that is on the list. */
void release_all(void);
#pragma GCC visibility pop

#endif
