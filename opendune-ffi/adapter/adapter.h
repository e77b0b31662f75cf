/* The flat interface between Rust and the adapter. It names nothing of OpenDUNE's. */
#ifndef DV_ADAPTER_H
#define DV_ADAPTER_H

#include <stdint.h>

/* What an op does, with its arguments. A target is its sort times 65536, plus a number or tile.
 * An op with an argument out of range aborts the process before it touches any memory. */
typedef enum dv_code {
	DV_BEGIN,           /* the default tile: ground, base, overlay, unveiled, owner */
	DV_SET,             /* field, value */
	DV_SET_UNIT,        /* unit, field number, value */
	DV_SET_UNIT_TARGET, /* unit, field number, target */
	DV_SET_TILES,       /* ground, base, overlay, unveiled, owner, top left tile, width, height */
	DV_LOADING,         /* on */
	DV_ADD_HOUSE,       /* house, human, unit cap */
	DV_ADD_STRUCTURE,   /* kind, house, tile */
	DV_ADD_UNIT,        /* kind, house, x, y, facing, structure that holds it or -1 */
	DV_BOOK,            /* unit, target */
	DV_COUNT_UP,        /* house */
	DV_SEED,            /* byte seed, range seed */
	DV_TEXT,            /* how many bytes, then up to 28 of them, to add to the next action's text */
	DV_ADD_TEAM,        /* house, tactic, movement, fewest, most, target */
	DV_JOIN_TEAM,       /* unit, team */
	DV_BOARD,           /* unit, the unit that carries it */
	DV_PROGRAM,         /* role, how many entries, how many texts; the text has the entries, then the code */
	DV_PICTURES,        /* the text is an ICON.MAP */
	DV_START_MAIN_LOOP, /* runs the game's start-up, and so comes before all else */
	DV_START_GAME,      /* likewise in real time: has voices, has music; the text is its home folder */
	DV_SHOW_GAME,       /* hints off; leaves the main loop's menu, once the world is set up */
	DV_MESSAGE_KEY,     /* the code of the key that closes each message */
	DV_ACT              /* the action's number, then its operands; a text is where it starts */
} dv_code;

typedef enum dv_target { DV_NO_TARGET, DV_UNIT, DV_STRUCTURE, DV_TILE } dv_target;

typedef struct dv_op {
	dv_code code;
	int32_t args[8];
} dv_op;

/* A field is its part in the top byte, its record in the next two and its number in the last. */
typedef struct dv_change {
	uint32_t field;
	int32_t value;
} dv_change;

typedef struct dv_event {
	int32_t code[6];
} dv_event;

/* Valid until the next call into the adapter. */
typedef struct dv_report {
	const dv_change *changes;
	uint32_t change_count;
	const dv_event *events;
	uint32_t event_count;
} dv_report;

/* How much of the game is its own, from the least. */
typedef enum dv_mode {
	DV_RULES,     /* only the rules */
	DV_LOOP,      /* the main loop too, with the selection, panel and menus, but no time in them */
	DV_REAL_TIME, /* all but drawing and what it tells the player */
	DV_SCREEN,    /* all but the machine */
	DV_WINDOW     /* the display, mouse and keyboard too */
} dv_mode;

/* A function, and what runs in its place. */
typedef struct dv_intercept {
	const char *name;
	void (*replacement)(void);
	/* Whether a revision may lack it, or have it do nothing. */
	int32_t optional;
	/* A bit for each mode in which it is replaced. With none it is the C library's, and always is. */
	uint32_t modes;
} dv_intercept;

/* What the game waits for as it sleeps, in the order of the engine's `Waiting`. */
typedef enum dv_waiting { DV_TIME, DV_KEY_PRESS, DV_MENU, DV_MENTAT, DV_RETURN } dv_waiting;

typedef enum dv_device {
	DV_MOUSE,    /* x, y, left button, right button */
	DV_KEY,      /* scan code, down */
	DV_SPEAKING, /* playing */
	DV_TUNE      /* playing */
} dv_device;

typedef struct dv_signal {
	dv_device sort;
	int32_t values[4];
} dv_signal;

/* What has happened during a sleep. Valid until the next. */
typedef struct dv_idle {
	uint32_t ticks;
	const dv_signal *signals;
	uint32_t count;
} dv_idle;

/* What the adapter may ask of its caller while it runs ops. */
typedef struct dv_host {
	void *context;
	/* It is told what a real window has reported. */
	dv_idle (*idle)(void *context, dv_waiting waiting, const dv_signal *seen, uint32_t count);
	/* Puts the game's own function back in place of a replacement, or undoes that. */
	void (*swap)(void *context, void (*replacement)(void));
} dv_host;

/* 320 by 200 colours, and 256 times red, green and blue from 0 to 63. */
typedef struct dv_picture {
	const uint8_t *pixels;
	const uint8_t *palette;
} dv_picture;

/* Names by which the loader judges whether a build suits the adapter. */
typedef struct dv_landmarks {
	/* A function so short that a compiler inlines it wherever it can, and that other files call. */
	const char *tiny_function;
	/* How the names start of the functions that draw, play sound, wait or read files. Spaces part them. */
	const char *device_prefixes;
} dv_landmarks;

dv_landmarks dv_get_landmarks(void);
/* Ends with a null name. */
const dv_intercept *dv_intercepts(void);
/* Gives the game what it would read from its data files. Called once. The adapter adds 1 to
 * `frames`, atomically, for each frame that it runs, which shows that a long call has not hung. */
void dv_start(uint64_t *frames);
/* Runs the ops, and gives the last one's reply. Returns 0 if that op was skipped. */
int32_t dv_run(const dv_op *ops, uint32_t count, int32_t *reply, const dv_host *host);
/* Frees all that the game has opened, as its variables are being put back for a world of this mode. */
void dv_reset(dv_mode mode);
/* What a game with a screen shows. */
dv_picture dv_get_picture(void);
/* What has changed, and what the player was told, since the last report or DV_BEGIN. */
dv_report dv_observe(void);
/* Draws four bytes and two 15-bit numbers, and packs them into two words. */
void dv_draw_fingerprint(uint32_t *words);
/* A part's field names, each followed by a space. Null past the last part. */
const char *dv_field_names(uint32_t part);
/* The name of the action with this number. Null past the last. */
const char *dv_action_name(uint32_t number);

#endif
