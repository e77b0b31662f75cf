/* OpenDUNE's headers, and what only its part of the adapter has. */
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

#include "game_stack.h"

#define HAS_SCREEN 1
#define FIND_ALL {HOUSE_INVALID, 0xFFFF, 0xFFFF}

int start_game(int count, char **arguments) __asm__("main") __attribute__((weak));

/* Its state is read and written where it lies. */
static inline void begin_world(void) {}
static inline void update_fog(void) {}
static inline const Tile *look_at_world(void) { return g_map; }
static inline Tile get_tile(uint32_t n) { return g_map[n]; }
static inline void put_tile(uint32_t n, Tile tile) { g_map[n] = tile; }

#pragma GCC visibility push(hidden)
/* Makes a call to the game's own function, where a replacement has taken its place. */
#define SWAP(replacement) host->swap(host->context, (void (*)(void))replacement)
#define CALL_OWN(replacement, call) (SWAP(replacement), call, SWAP(replacement))

/* Runs the game's `main` until it first hands control back. */
void run_main(void);
/* Hands control back from the main loop for good. It takes an `Ending`. */
void end_mission(int how);
/* The main loop's start-up reads its files as empty. */
extern int is_starting_up;

/* A game in real time, and the stand-ins for its machine. */
extern int is_window_closed, mentat_visits;
void start_whole_game(int has_voices, int has_midi);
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

/* Returns whether the click did what it is for, or -1 if there is nothing of the sort to click on. */
int click(int32_t sort, uint16 place, int32_t what, int32_t more);
void answer_menu(void);
void report_menu(void);
/* A bit for each of the panel's widgets that is on show. Unless it is given -1, it first shows just those. */
int32_t panel_buttons(int32_t wanted);
extern int shift_is_held;

/* The text is the description. Returns the file's length. */
int32_t save_game(void);
/* The text is the file, or else it is the last saved. Returns 0 if there is none. */
int load_game(void (*use_menu)(void));
FILE *open_file(const char *path, const char *how);

void *screen(void);
uint16 screen_size(void);
uint32 read_block(int folder, const char *name, void *buffer, uint32 room);
int64_t load_profile(void);
#pragma GCC visibility pop
