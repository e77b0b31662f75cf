/* Runs the game's own `main` on a stack of its own. The loop hands control back where it would read
 * the mouse and keyboard, so each resumption is one whole frame. */
#include "game.h"

#include "audio/driver.h"
#include "audio/sound.h"
#include "gui/font.h"

int is_starting_up;

static void call_main(void) {
	if (start_game != NULL) start_game(1, (char *[]){"opendune", NULL});
	abort();
}

void run_main(void) {
	has_main_loop = 1;
	reset_game_stack(call_main);
	enter_game_stack();
}

void start_main_loop(void) {
	static uint8 blank_sprite[16], *sprites[1024];
	static FontChar blank_letters[256];
	static Font font = {.chars = blank_letters};
	for (size_t n = 0; n < COUNT_OF(sprites); n++) sprites[n] = blank_sprite;
	g_sprites = sprites;
	g_fontCurrent = &font;
	void *read_buffer = g_readBuffer;
	g_palette1 = NULL;
	/* There is no title menu, and no music, which would draw random numbers as its tunes end. */
	g_gameMode = GM_NORMAL;
	g_gameConfig.music = 0;

	is_starting_up = 1;
	run_main();
	is_starting_up = 0;

	g_readBuffer = read_buffer;
	g_enableVoices = 1;
	g_structureActiveType = 0xFFFF;
}

void run_main_loop_pass(void) {
	enter_game_stack();
}

void show_game(int hints_off) {
	g_gameConfig.hints = !hints_off;
	g_selectionTypeNew = g_selectionType;
	if (is_real_time()) GUI_Palette_CreateRemap((uint8)g_playerHouseID);
	GUI_DrawCredits((uint8)g_playerHouseID, 2);
}

/* The loop is never resumed from here. */
void end_mission(int how) {
	ending = how;
	leave_game_stack();
	abort();
}
