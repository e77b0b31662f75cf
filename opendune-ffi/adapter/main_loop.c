/* Runs the game's own `main` on a stack of its own. The loop hands control back where it would read
 * the mouse and keyboard, so each resumption is one whole frame. */
#include "game.h"

#include "audio/driver.h"
#include "audio/sound.h"
#include "gui/font.h"

int has_main_loop, is_starting_up;
enum Ending ending;

/* Where each side's stack stands while the other runs. */
static void *caller, *loop;
static int is_ready;

static void run_main(void) {
	if (start_game != NULL) start_game(1, (char *[]){"opendune", NULL});
	abort();
}

/* Like swapcontext, but without its system call, which would take a quarter of a frame. */
__attribute__((visibility("hidden"))) void switch_stacks(void **from, void *to);
enum { KEPT_REGISTERS = 6 };
__asm__(".pushsection .text\n"
	"switch_stacks:\n"
	"push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
	"mov %rsp, (%rdi); mov %rsi, %rsp\n"
	"pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
	"ret\n"
	".popsection");

static void resume(void) {
	switch_stacks(&caller, loop);
}

static void suspend(void) {
	switch_stacks(&loop, caller);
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
	static uintptr_t stack[1 << 15] __attribute__((aligned(16)));
	static uint8 blank_sprite[16], *sprites[1024];
	static Font font;
	for (size_t n = 0; n < COUNT_OF(sprites); n++) sprites[n] = blank_sprite;
	g_sprites = sprites;
	g_fontCurrent = &font;
	void *read_buffer = g_readBuffer;
	g_palette1 = NULL;
	/* There is no title menu, and no music, which would draw random numbers as its tunes end. */
	g_gameMode = GM_NORMAL;
	g_gameConfig.music = 0;

	/* The first switch returns into run_main, with the stack aligned as after a call. */
	stack[COUNT_OF(stack) - 2] = (uintptr_t)run_main;
	loop = &stack[COUNT_OF(stack) - 2 - KEPT_REGISTERS];
	is_starting_up = 1;
	resume();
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

void run_main_loop_frame(void) {
	if (numbering == IN_ORDER) numbering = BY_SLOT;
	resume();
}

/* As when the player comes from the map of the campaign. */
int begin_mission(void) {
	if (!has_main_loop || g_timerGame != 0 || g_selectionType != SELECTIONTYPE_STRUCTURE) return 0;
	g_selectionType = g_selectionTypeNew = SELECTIONTYPE_MENTAT;
	g_gameMode = GM_RESTART;
	numbering = AS_SLOT;
	resume();
	return 1;
}

uint16 handle_events(Widget *widgets) {
	if (widgets == g_widgetLinkedListHead) suspend();
	else answer_menu();
	return 0;
}

/* The loop is never resumed from here. */
void end_mission(enum Ending how) {
	ending = how;
	suspend();
	abort();
}
