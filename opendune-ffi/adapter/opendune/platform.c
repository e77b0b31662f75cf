/* The machine under a game in real time: its clock, mouse, keyboard, display and speakers.
 *
 * The game's own `main` runs on a stack of its own. Each time that it sleeps, the host says what has
 * happened meanwhile. The sleep of the main loop itself hands control back, and so ends a pass. */
#include <limits.h>
#include <signal.h>
#include <sys/time.h>

#include "game.h"

#include "audio/driver.h"
#include "input/input.h"
#include "shared_stand_ins.h"
#include "string.h"

enum { MICROSECONDS_A_TICK = 1000000 / 60, SPACE_BAR = 0x39, KEY_UP = 0x80, MOST_SIGNALS = 1024 };

int is_window_closed, mentat_visits;

static struct {
	char home[PATH_MAX];
	void (*alarm)(int);
	uint64_t ticks;
	int has_voices, has_midi, is_speaking, is_tune_playing;
	int is_starting_up, is_beginning, is_at_mentat, awaits_key;
	/* The main loop's sleep is known by how deep the stack is, as it has no function of its own. */
	const void *depth_of_pass;
	int sleeps_at_that_depth;
	/* What a real window has reported since the last sleep. */
	dv_signal seen[MOST_SIGNALS];
	uint32_t seen_count;
} machine;

static uint8 frame_buffer[2 * SCREEN_WIDTH * SCREEN_HEIGHT];

/* The game has no way to ask, but to set it. */
int is_clock_stopped(void) {
	bool runs = Timer_SetTimer(TIMER_GAME, true);
	Timer_SetTimer(TIMER_GAME, runs);
	return !runs;
}

static void see(dv_signal signal) {
	if (machine.seen_count < MOST_SIGNALS) machine.seen[machine.seen_count++] = signal;
}

void see_mouse(uint16 x, uint16 y, bool left, bool right) {
	see((dv_signal){DV_MOUSE, {x, y, left, right}});
}

void see_key(uint8 code) {
	see((dv_signal){DV_KEY, {code & ~KEY_UP, !(code & KEY_UP)}});
}

static void deliver(const dv_signal *signal) {
	const int32_t *it = signal->values;
	switch (signal->sort) {
	case DV_MOUSE: CALL_OWN(see_mouse, Mouse_EventHandler((uint16)it[0], (uint16)it[1], it[2], it[3])); break;
	case DV_KEY: CALL_OWN(see_key, Input_EventHandler((uint8)(it[0] | (it[1] ? 0 : KEY_UP)))); break;
	case DV_SPEAKING: machine.is_speaking = it[0]; break;
	case DV_TUNE: machine.is_tune_playing = it[0]; break;
	}
}

static void ask_host(dv_waiting waiting) {
	dv_idle idle = host->idle(host->context, waiting, machine.seen, machine.seen_count);
	machine.seen_count = 0;
	machine.ticks += idle.ticks;
	for (uint32_t n = 0; n < idle.count; n++) deliver(&idle.signals[n]);
	/* A window that no key can close is a hang. */
	if (idle.count == 0) count_frame();
}

/* A key cuts the logos short. The second clock stands still, so that the mission's timers start from 0. */
static int has_reached_title(const void *depth) {
	enum { SECOND = 60, SLEEPS_AT_THE_TITLE = 4 };
	if (machine.ticks == 0) {
		deliver(&(dv_signal){DV_KEY, {SPACE_BAR, 1}});
		deliver(&(dv_signal){DV_KEY, {SPACE_BAR, 0}});
	}
	Timer_SetTimer(TIMER_GUI, false);
	machine.ticks += SECOND;
	if (depth != machine.depth_of_pass || g_selectionType != SELECTIONTYPE_MENTAT) machine.sleeps_at_that_depth = 0;
	machine.depth_of_pass = depth;
	if (++machine.sleeps_at_that_depth < SLEEPS_AT_THE_TITLE) return 0;
	machine.ticks -= SECOND;
	return 1;
}

int sleep_until_alarm(void) {
	const void *depth = __builtin_frame_address(0);
	machine.is_beginning &= g_gameMode != GM_NORMAL;
	/* With inlining, a sleep in the loading of a scenario can be just as deep. */
	int ends_pass = depth == machine.depth_of_pass && !machine.is_beginning;
	if (machine.is_starting_up ? has_reached_title(depth) : ends_pass) leave_game_stack();
	if (!machine.is_starting_up) {
		if (!g_running || (g_gameMode != GM_NORMAL && !machine.is_beginning)) has_left = 1, end_mission(GOING_ON);
		machine.is_at_mentat = g_widgetMentatFirst != NULL;
		ask_host(machine.is_at_mentat ? DV_MENTAT : machine.awaits_key ? DV_KEY_PRESS : is_clock_stopped() ? DV_MENU : DV_TIME);
	}
	machine.alarm(SIGALRM);
	return -1;
}

/* The game counts whole milliseconds, so this is the first at which its ticks are due. */
int tell_time(struct timeval *now) {
	uint64_t milliseconds = (machine.ticks * MICROSECONDS_A_TICK + 999) / 1000;
	*now = (struct timeval){(time_t)(milliseconds / 1000), (suseconds_t)(milliseconds % 1000 * 1000)};
	return 0;
}

int take_alarm(int signal, const struct sigaction *action) {
	if (signal == SIGALRM) machine.alarm = action->sa_handler;
	return 0;
}

/* The game keeps its settings and saves there. */
char *tell_home(const char *name) {
	return is_real_time() && strcmp(name, "HOME") == 0 ? machine.home : getenv(name);
}

/* Closing the window ends the game. Anywhere else that is a crash. */
void leave_program(int status) {
	if (mode == DV_WINDOW && status == 0) is_window_closed = 1, end_mission(GOING_ON);
	exit(status);
}

uint16 await_key(void) {
	uint16 key;
	machine.awaits_key = 1;
	CALL_OWN(await_key, key = Input_WaitForValidInput());
	machine.awaits_key = 0;
	return key;
}

/* The game sees devices that it may not write to, so that it only asks whether they are playing. */
void open_speakers(void) {
	g_driverVoice->index = g_driverSound->index = g_driverMusic->index = 0xFFFF;
	g_enableVoices = machine.has_voices;
	g_enableSoundMusic = machine.has_midi;
}

bool is_speaking(void) {
	return machine.is_speaking;
}

bool is_tune_playing(void) {
	return machine.is_tune_playing;
}

/* The first sound after the mentat's screen marks the return from it. What that screen has drawn
 * from the range generator, and done to the palette, depends on its pictures and is undone. */
void play_effect(void) {
	if (!machine.is_at_mentat || g_widgetMentatFirst != NULL) return;
	machine.is_at_mentat = 0;
	mentat_visits++;
	ask_host(DV_RETURN);
	Tools_RandomLCG_Seed((uint16)g_timerGUI);
	GFX_SetPalette(g_palette1);
}

void *give_frame_buffer(void) {
	return frame_buffer;
}

dv_picture dv_get_picture(void) {
	return (dv_picture){frame_buffer, g_paletteActive};
}

static void note_initials(void) {
	SWAP(line_of_text);
	for (uint16 id = 0; id < COUNT_OF(initials); id++) initials[id] = *String_Get_ByIndex(id);
	SWAP(line_of_text);
}

void start_whole_game(int has_voices, int has_midi) {
	size_t length;
	const char *home = take_text(&length);
	memset(&machine, 0, sizeof machine);
	memcpy(machine.home, home, (size_t)below(sizeof machine.home, (int32_t)length));
	machine.has_voices = has_voices, machine.has_midi = has_midi;
	has_left = mentat_visits = 0;
	/* The game frees these when it reads its own. */
	g_iconMap = NULL, g_palette1 = NULL;

	machine.is_starting_up = 1;
	run_main();
	machine.is_starting_up = machine.seen_count = 0;

	/* From the title the mission is entered as a loaded game is, as only a save leads to a later one. */
	if (mode == DV_REAL_TIME) note_initials();
	Sprites_LoadTiles();
	GUI_ClearScreen(SCREEN_0);
	g_gameMode = GM_NORMAL;
	g_viewport_forceRedraw = true;
	g_structureActiveType = 0xFFFF;
	g_timerGame = g_timerTimeout = 0;
	Timer_SetTimer(TIMER_GUI, true);
	Timer_SetTimer(TIMER_GAME, true);
	/* The start-up seeded it with the time of day. */
	Tools_RandomLCG_Seed(0);
}

/* As when the player comes from the map of the campaign. In real time the scenario is a file by now. */
int begin_mission(void) {
	if (!has_main_loop || g_timerGame != 0 || g_selectionType != SELECTIONTYPE_STRUCTURE) return 0;
	if (is_real_time()) drop_text(), machine.is_beginning = 1;
	else g_selectionType = g_selectionTypeNew = SELECTIONTYPE_MENTAT;
	g_gameMode = GM_RESTART;
	enter_game_stack();
	return 1;
}
