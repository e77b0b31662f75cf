/* The checkout's own headers, so that every layout is that of the revision being run. */
#ifndef DV_GAME_H
#define DV_GAME_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "types.h"

#include "animation.h"
#include "config.h"
#include "explosion.h"
#include "gfx.h"
#include "gui/gui.h"
#include "gui/widget.h"
#include "house.h"
#include "input/mouse.h"
#include "map.h"
#include "opendune.h"
#include "pool/house.h"
#include "pool/pool.h"
#include "pool/structure.h"
#include "pool/team.h"
#include "pool/unit.h"
#include "scenario.h"
#include "script/script.h"
#include "sprites.h"
#include "structure.h"
#include "table/strings.h"
#include "team.h"
#include "tile.h"
#include "timer.h"
#include "tools.h"
#include "unit.h"

#include "bounds.h"
#include "game_stack.h"
#include "imports.h"
#include "report.h"
#include "text.h"

#define FIND_ALL {HOUSE_INVALID, 0xFFFF, 0xFFFF}

enum { TILE_COUNT = 4096, NO_ITEM = -1, PICTURE_ROOM = 14 };

enum { ROLE_UNITS, ROLE_STRUCTURES, ROLE_TEAMS, ROLE_COUNT };

/* Each of these is a field, whose number has 16 bits. */
typedef struct Bytes {
	uint32_t length;
	int is_new;
	char bytes[0x10000];
} Bytes;

int start_game(int count, char **arguments) __asm__("main") __attribute__((weak));

#pragma GCC visibility push(hidden)
/* What the player will choose in the build menu. */
extern int menu_choice;
/* Shows that a long call has not hung. */
void count_frame(void);
extern const dv_host *host;
extern dv_mode mode;
static inline int is_real_time(void) { return mode >= DV_REAL_TIME; }
/* Makes a call to the game's own function, where a replacement has taken its place. */
#define SWAP(replacement) host->swap(host->context, (void (*)(void))replacement)
#define CALL_OWN(replacement, call) (SWAP(replacement), call, SWAP(replacement))

void blank_the_map(Tile tile, uint16 base);
void observe_from_blank(void);
void observe_tables_next(void);
/* Writes 1 more than the slot of each structure, in the game's order, and returns how many. */
uint32_t list_structures(int32_t *order);

/* Runs any op but DV_ACT. */
void set_up(const dv_op *op);
void set_field(uint32_t field, int32_t value);
void set_unit_field(Unit *unit, uint32_t number, int32_t value);
/* These return null, or 0, for what is not on the map. */
Unit *unit_numbered(int32_t number);
Structure *structure_numbered(int32_t number);
uint16 encode_target(int32_t target);

/* How actions number the units that a case does not list. */
extern enum Numbering { IN_ORDER, BY_SLOT, AS_SLOT } numbering;

/* Whether this world has the main loop, and how that has ended the mission. */
extern int has_main_loop;
extern enum Ending { GOING_ON, WON, LOST } ending;
/* Runs the game's `main` until it first hands control back. */
void run_main(void);
void start_main_loop(void);
void show_game(int hints_off);
int begin_mission(void);
/* Hands control back from the main loop for good. */
void end_mission(enum Ending how);
/* The main loop's start-up reads its files as empty. */
extern int is_starting_up;

/* A game in real time, and the stand-ins for its machine. */
extern int has_left, is_window_closed, mentat_visits;
void start_whole_game(int has_voices, int has_midi);
void begin_from_file(void);
int is_clock_stopped(void);
struct sigaction;
struct timeval;
int sleep_until_alarm(void);
int tell_time(struct timeval *now);
int take_alarm(int signal, const struct sigaction *action);
char *tell_home(const char *name);
void leave_program(int status);
void see_mouse(uint16 x, uint16 y, bool left, bool right);
void see_key(uint8 code);
uint16 await_key(void);
void open_speakers(void);
bool is_speaking(void);
bool is_tune_playing(void);
void play_effect(void);
void *give_frame_buffer(void);
/* The stand-in for its texts needs their first letters, which are keys. */
void note_initials(void);

/* Returns whether the click did what it is for, or -1 if there is nothing of the sort to click on. */
int click(int32_t sort, uint16 place, int32_t what, int32_t more);
void answer_menu(void);
void report_menu(void);
/* A bit for each of the panel's widgets that is on show. Unless it is given -1, it first shows just those. */
int32_t panel_buttons(int32_t wanted);
extern int shift_is_held;
extern uint16 message_key;

void supply_idle_scripts(void);
void supply_made_up_pictures(void);
/* Both take the text. */
void supply_program(int32_t role, int32_t entries, int32_t texts);
void supply_pictures(void);
/* The number of a script's text, or -1 for any other text. */
int script_text_number(const char *text);

/* A script's functions act on whatever object the game has made current. */
ScriptEngine *script_of_unit(Unit *unit);
ScriptEngine *script_of_structure(Structure *s);
ScriptEngine *script_of_team(Team *team);
/* Calls a native by its number in the game's table. Returns -1 if there is no room for the arguments. */
int32_t call_native(ScriptEngine *script, int32_t role, int32_t number, const uint16 *arguments, int count);

/* What the INI reader last answered, and the file that was last saved. */
extern Bytes ini_answer, saved;

/* The text is the description. Returns the file's length. */
int32_t save_game(void);
/* The text is the file, or else it is the last saved. Returns 0 if there is none. */
int load_game(void (*use_menu)(void));
FILE *open_file(const char *path, const char *how);

/* Each is where in the text it starts, and a key of -1 asks for all the keys. */
int64_t read_ini(int32_t section, int32_t key, int32_t file);
int64_t load_scenario(int prepare);

void *screen(void);
uint16 screen_size(void);
uint32 read_block(int folder, const char *name, void *buffer, uint32 room);
int64_t load_profile(void);
#pragma GCC visibility pop

#endif
