/* Hands a case's text to the game's INI reader, or to its scenario loader as if it were a file. */
#include "game.h"

#include "ini.h"

/* The reader looks a key's length ahead of a line, even at the end of the text. */
enum { SLACK = 2 * READ_ROOM };

static char *text;
static size_t text_length, text_room;

IniAnswer ini_answer;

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

int64_t read_ini(int32_t section_at, int32_t key_at, int32_t file_at)
{
	size_t length;
	char *all = take_text(&length), *section = all + section_at, *key = key_at < 0 ? NULL : all + key_at, *file = all + file_at;
	char *answer = ini_answer.bytes;
	const char *found = Ini_GetString(section, key, NULL, answer, READ_ROOM, file);
	/* A list of keys ends at the first empty one. */
	size_t end = key == NULL ? 0 : strlen(answer);
	while (key == NULL && answer[end] != '\0') end += strlen(answer + end) + 1;
	ini_answer.length = (uint32_t)end;
	return found == NULL ? -1 : found - file;
}

int64_t load_scenario(int prepare)
{
	/* As much of Game_Init as the rules can tell. The rest of it sleeps and silences the speakers. */
	static void (*const clear[])(void) = {Unit_Init, Structure_Init, Team_Init, House_Init, Animation_Init, Explosion_Init};
	for (size_t n = 0; n < COUNT_OF(clear); n++) clear[n]();
	memset(g_starportAvailable, 0, UNIT_MAX * sizeof g_starportAvailable[0]);

	set_up(&(dv_op){DV_LOADING, {1}});
	if (!Scenario_Load(g_scenarioID, (uint8)g_playerHouseID)) abort();
	if (prepare) Game_Prepare();
	set_up(&(dv_op){DV_LOADING, {0}});
	return 0;
}
