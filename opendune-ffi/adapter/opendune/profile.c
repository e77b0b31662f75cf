/* The game's profile loader has no symbol of its own. It is reached by running the game's start-up,
 * with the screen, sound and data files stood in for, and leaving at the next file that it reads. */
#include <setjmp.h>
#include <strings.h>

#include "game.h"


enum { SCREEN_BYTES = 0xFBF4 };

/* The game's next screen follows this one, and takes what the loader writes past its end. */
static char screens[2 * SCREEN_BYTES];
static jmp_buf after_profile;

void *screen(void)
{
	return screens;
}

uint16 screen_size(void)
{
	return SCREEN_BYTES;
}

uint32 read_block(int folder, const char *name, void *buffer, uint32 room)
{
	(void)folder;
	if (is_starting_up) return 0;
	if (strcasecmp(name, "PROFILE.INI") != 0) longjmp(after_profile, 1);
	size_t length;
	const char *text = take_text(&length);
	if (length > room) length = room;
	memcpy(buffer, text, length);
	return (uint32)length;
}

/* What else the start-up sets, and the case must have back. */
#define OVERWRITTEN(X) \
	X(g_dune2_enhanced) X(g_campaignID) X(g_scenarioID) X(g_playerHouseID) X(g_selectionType) \
	X(g_selectionTypeNew) X(g_palette1) X(g_palette2) X(g_palette_998A) X(g_readBuffer) \
	X(g_readBufferSize)
#define MEMBER(name) __typeof__(name) name;
#define SAVE(name) kept.name = name;
#define RESTORE(name) name = kept.name;

int64_t load_profile(void)
{
	static struct { OVERWRITTEN(MEMBER) } kept;
	OVERWRITTEN(SAVE)
	memset(screens, 0, sizeof screens);
	g_palette1 = g_palette2 = NULL;
	if (setjmp(after_profile) == 0) {
		if (start_game != NULL) start_game(1, (char *[]){"opendune", NULL});
		abort();
	}
	OVERWRITTEN(RESTORE)
	/* The start-up seeded it with the time of day. */
	Tools_RandomLCG_Seed(0);
	observe_tables_next();
	return 0;
}
