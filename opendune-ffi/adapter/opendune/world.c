/* Starts OpenDUNE's rules, and clears its world. */
#include "game.h"

void dv_start(uint64_t *frames) {
	static uint8 palette[768];
	g_palette1 = palette;
	start_rules(frames);
}

void fill_map(Tile tile) {
	uint32_t bits;
	_Static_assert(sizeof tile == sizeof bits, "a tile is filled as one word");
	memcpy(&bits, &tile, sizeof bits);
	for (int n = 0; n < TILE_COUNT; n++) memcpy(&g_map[n], &bits, sizeof bits);
}

/* As much of Game_Init as the rules can tell. The rest of it sleeps and silences the speakers. */
void clear_mission(void) {
	static void (*const clear[])(void) = {Unit_Init, Structure_Init, Team_Init, House_Init, Animation_Init, Explosion_Init};
	for (size_t n = 0; n < COUNT_OF(clear); n++) clear[n]();
	memset(g_starportAvailable, 0, UNIT_MAX * sizeof g_starportAvailable[0]);
}
