/* Hands a case's text to the game's INI reader, or to its scenario loader as if it were a file. */
#include "game.h"

#include "ini.h"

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
	ini_answer.is_new = 1;
	return found == NULL ? -1 : found - file;
}

int64_t load_scenario(int prepare)
{
	clear_mission();
	set_up(&(dv_op){DV_LOADING, {1}});
	if (!Scenario_Load(g_scenarioID, (uint8)g_playerHouseID)) abort();
	if (prepare) Game_Prepare();
	set_up(&(dv_op){DV_LOADING, {0}});
	return 0;
}
