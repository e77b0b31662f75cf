/* Runs the game's own `main` on a stack of its own. The loop hands control back where it would read
 * the mouse and keyboard, so each resumption is one whole frame. */
#include "game.h"

#include "audio/driver.h"
#include "audio/sound.h"
#include "gui/font.h"

int has_main_loop, is_starting_up;
enum Ending ending;

static int is_ready;

static void run_main(void) {
	if (start_game != NULL) start_game(1, (char *[]){"opendune", NULL});
	abort();
}

/* A reset forgets what the last start-up allocated, so it is noted here. */
static void replace_allocations(void) {
	static void *palettes[5];
	static Widget *widgets;
	void *fresh[] = {g_palette1, g_palette2, g_palette_998A, g_paletteMapping1, g_paletteMapping2};
	for (size_t n = 0; n < COUNT_OF(palettes); n++) {
		free(palettes[n]);
		palettes[n] = fresh[n];
	}
	for (Widget *next; widgets != NULL; widgets = next) {
		next = widgets->next;
		free(widgets);
	}
	widgets = g_widgetLinkedListHead;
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

	reset_game_stack(run_main);
	is_starting_up = 1;
	enter_game_stack();
	is_starting_up = 0;

	replace_allocations();
	g_readBuffer = read_buffer;
	g_enableVoices = 1;
	g_structureActiveType = 0xFFFF;
	is_ready = 1;
}

void adopt_main_loop(void) {
	has_main_loop = is_ready;
	is_ready = 0;
	ending = GOING_ON;
}

void show_game(int hints_off) {
	g_gameConfig.hints = !hints_off;
	g_selectionTypeNew = g_selectionType;
	GUI_DrawCredits((uint8)g_playerHouseID, 2);
}

/* As when the player comes from the map of the campaign. */
int begin_mission(void) {
	if (!has_main_loop || g_timerGame != 0 || g_selectionType != SELECTIONTYPE_STRUCTURE) return 0;
	g_selectionType = g_selectionTypeNew = SELECTIONTYPE_MENTAT;
	g_gameMode = GM_RESTART;
	enter_game_stack();
	return 1;
}

/* The loop is never resumed from here. */
void end_mission(enum Ending how) {
	ending = how;
	leave_game_stack();
	abort();
}
