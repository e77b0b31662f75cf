/* Has the game save and load, with a file in memory in place of the first of its folder. */
#define _GNU_SOURCE
#include <sys/mman.h>
#include <unistd.h>

#include "game.h"

#include "load.h"
#include "save.h"

static char NAME[] = "_SAVE000.DAT";

static int file = -1, is_on_disk;

FILE *open_file(const char *path, const char *how) {
	char own[32];
	snprintf(own, sizeof own, "/proc/self/fd/%d", file);
	return listed_fopen(is_on_disk && strstr(path, NAME) != NULL ? own : path, how);
}

static void put_on_disk(const char *bytes, size_t length) {
	if ((file = memfd_create("save", 0)) < 0 || write(file, bytes, length) != (ssize_t)length) abort();
	is_on_disk = 1;
}

static void take_off_disk(void) {
	close(file);
	is_on_disk = 0;
}

/* Without the main loop there is no interface, so that part of a save is as in a new game. */
static void blank_interface(void) {
	g_unitSelected = g_unitActive = g_unitHouseMissile = NULL;
	g_structureActive = NULL;
	g_activeAction = g_structureActiveType = 0xFFFF;
	g_structureActivePosition = g_houseMissileCountdown = 0;
	g_hintsShown1 = g_hintsShown2 = 0;
}

int32_t save_game(void) {
	size_t length;
	if (!has_main_loop) blank_interface();
	put_on_disk("", 0);
	if (!SaveGame_SaveFile(NAME, take_text(&length))) abort();
	saved.length = (uint32_t)below(sizeof saved.bytes, (int32_t)pread(file, saved.bytes, sizeof saved.bytes, 0));
	saved.is_new = 1;
	take_off_disk();
	return (int32_t)saved.length;
}

int load_game(void (*use_menu)(void)) {
	size_t length;
	const char *bytes = take_text(&length);
	if (length == 0) bytes = saved.bytes, length = saved.length;
	if (length == 0) return 0;
	put_on_disk(bytes, length);
	if (use_menu != NULL) {
		use_menu();
	} else {
		if (!SaveGame_LoadFile(NAME)) abort();
		blank_interface();
	}
	take_off_disk();
	return 1;
}
