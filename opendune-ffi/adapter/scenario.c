/* Hands a case's text to the game's INI reader, or to its scenario loader as if it were a file. */
#include <stdlib.h>

#include "game.h"

#include "animation.h"
#include "ini.h"

#include "fields.h"

/* The reader looks a key's length ahead of a line, even at the end of the text. */
enum { SLACK = 2 * READ_ROOM };

static char *text;
static size_t text_length, text_room;

IniAnswer ini_answer;

void add_text(const int32_t *args)
{
	size_t count = (size_t)args[0];
	if (text_length + count + SLACK > text_room) {
		text_room = 2 * (text_length + count + SLACK);
		if ((text = realloc(text, text_room)) == NULL) abort();
	}
	memcpy(text + text_length, args + 1, count);
	text_length += count;
}

char *take_text(size_t *length)
{
	add_text((const int32_t[6]){0});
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

int64_t read_ini(const int32_t *args)
{
	size_t length;
	char *section = take_text(&length), *key = args[0] < 0 ? NULL : section + args[0], *file = section + args[1];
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

#define F(name, place) D(name, , place = value)
#define D(name, read, write) if (number-- == 0) { write; return; }

void set_scenario_field(uint32_t field, int32_t value)
{
	uint32_t number = field & 0xFF;
	uint16 n = (uint16)(field >> 8);
	switch (field >> 24) {
	case PART_SCENARIO: SCENARIO_FIELDS break;
	case PART_PICTURES: PICTURE(n)[n % PICTURE_ROOM] = (char)value; return;
	case PART_INI_ANSWER:
		while (ini_answer.length <= n) ini_answer.bytes[ini_answer.length++] = '\0';
		ini_answer.bytes[n] = (char)value;
		return;
	case PART_TEAM: { Team *t = Team_Get_ByIndex(n); TEAM_FIELDS break; }
	case PART_REINFORCEMENT: { Reinforcement *r = &g_scenario.reinforcement[n]; REINFORCEMENT_FIELDS break; }
	}
	abort();
}
