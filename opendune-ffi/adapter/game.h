/* What the adapter's files share. The headers are the checkout's own, so every layout is that of the revision being run. */
#ifndef DV_GAME_H
#define DV_GAME_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bounds.h"
#include "imports.h"
#include "report.h"
#include "text.h"

enum { TILE_COUNT = 4096, NO_ITEM = -1, PICTURE_ROOM = 14 };

/* Each family's folder has one. It includes the game's headers, and gives what it has renamed OpenDUNE's name. */
#include "family.h"

enum { ROLE_UNITS, ROLE_STRUCTURES, ROLE_TEAMS, ROLE_COUNT };

/* Each of these is a field, whose number has 16 bits. */
typedef struct Bytes {
	uint32_t length;
	int is_new;
	char bytes[0x10000];
} Bytes;

#pragma GCC visibility push(hidden)
/* What the player will choose in the build menu. */
extern int menu_choice;
/* Shows that a long call has not hung. */
void count_frame(void);
extern const dv_host *host;
extern dv_mode mode;
static inline int is_real_time(void) { return mode >= DV_REAL_TIME; }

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
extern int has_main_loop, has_left;
extern enum Ending { GOING_ON, WON, LOST } ending;
extern uint16 message_key;
/* Gives the game its scripts, its pictures and a buffer to read into. */
void start_rules(uint64_t *frames);

/* Each family has its own of these. */
void start_main_loop(void);
void show_game(int hints_off);
int begin_mission(void);
void run_main_loop_pass(void);
/* Empties the pools and the starport's stock, as before a scenario. */
void clear_mission(void);
/* Makes every tile this one. */
void fill_map(Tile tile);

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

/* Each is where in the text it starts, and a key of -1 asks for all the keys. */
int64_t read_ini(int32_t section, int32_t key, int32_t file);
int64_t load_scenario(int prepare);
#pragma GCC visibility pop

#endif
