/* The bytes that ops deliver for an action to use: a file, a program or a name. */
#ifndef DV_TEXT_H
#define DV_TEXT_H

#include <stddef.h>
#include <stdint.h>

/* The size of the game's buffer for reading. */
enum { READ_ROOM = 12000 };

#pragma GCC visibility push(hidden)
void add_text(const int32_t *args);
void drop_text(void);
void check_text_offset(int32_t offset);
/* Ends the text, so that the next piece starts another. It stays valid until then, with zeros after it. */
char *take_text(size_t *length);
/* Gives the text as a file of any name, which the game frees. */
void *read_whole_file(const char *name);
#pragma GCC visibility pop

#endif
