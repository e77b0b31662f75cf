#include "text.h"

#include <string.h>

#include "bounds.h"

/* The game's INI reader looks a key's length ahead of a line, even at the end of the text. */
enum { SLACK = 2 * READ_ROOM };

static char *text;
static size_t text_length, text_room;

void add_text(const int32_t *args)
{
	size_t count = (size_t)below(7 * sizeof args[0] + 1, args[0]);
	if (text_length + count + SLACK > text_room) {
		text_room = 2 * (text_length + count + SLACK);
		if ((text = realloc(text, text_room)) == NULL) abort();
	}
	memcpy(text + text_length, args + 1, count);
	text_length += count;
}

void drop_text(void) {
	text_length = 0;
}

void check_text_offset(int32_t offset)
{
	below(text_length + 1, offset);
}

char *take_text(size_t *length)
{
	add_text((const int32_t[8]){0});
	memset(text + text_length, 0, SLACK);
	*length = text_length;
	text_length = 0;
	return text;
}

void *read_whole_file(const char *name)
{
	(void)name;
	size_t length;
	const char *bytes = take_text(&length);
	void *copy = malloc(length + SLACK);
	if (copy == NULL) abort();
	return memcpy(copy, bytes, length + SLACK);
}
