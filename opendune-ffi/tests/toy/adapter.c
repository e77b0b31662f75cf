/* An adapter for the toy program. It borrows op codes for purposes of its own. */
#include <stdio.h>
#include <time.h>

#include "game_stack.h"
#include "report.h"

int bump(int index);
int ask_twice(void);
void seed(unsigned value);
unsigned draw(void);
int use_stack(int kilobytes);
int screen_fill(void);
int screen_wait(void);
int screen_update(int index);
int ask_through_copy(int index);

static int answer_for_user(void)
{
	report_event((dv_event){{EVENT_HINT, 21}});
	return 21;
}

dv_landmarks dv_get_landmarks(void)
{
	return (dv_landmarks){"twice", "speaker_ screen_"};
}

const dv_intercept *dv_intercepts(void)
{
	static const dv_intercept all[] = {
		{"ask_user", (void (*)(void))answer_for_user, 0, 1 << DV_RULES | 1 << DV_LOOP},
		{"not_in_this_revision", (void (*)(void))answer_for_user, 1, 1 << DV_RULES | 1 << DV_LOOP},
		{NULL, NULL, 0, 0},
	};
	return all;
}

static uint64_t *frames_run;

void dv_start(uint64_t *frames)
{
	frames_run = frames;
}

/* Outlasts the hang limit, either at work on frames or kept from the processor. */
static void take_long(int is_working)
{
	const struct timespec idle = {.tv_sec = 4};
	if (!is_working) nanosleep(&idle, NULL);
	while (is_working && clock() < 4 * CLOCKS_PER_SEC) __atomic_fetch_add(frames_run, 1, __ATOMIC_RELAXED);
}

static int kilobytes_to_use;

static void run_on_game_stack(void)
{
	use_stack(kilobytes_to_use);
	leave_game_stack();
}

/* Fills the game's stack, and goes so many kilobytes beyond it. */
static void fill_game_stack(int excess)
{
	kilobytes_to_use = GAME_STACK_BYTES / 1024 + excess;
	reset_game_stack(run_on_game_stack);
	enter_game_stack();
}

void dv_reset(dv_mode mode)
{
	(void)mode;
}

dv_picture dv_get_picture(void)
{
	return (dv_picture){NULL, NULL};
}

int32_t dv_run(const dv_op *ops, uint32_t count, int32_t *reply, const dv_host *host)
{
	(void)host;
	const dv_op *op = &ops[count - 1];
	switch (op->code) {
	case DV_SEED: seed((unsigned)op->args[0]); break;
	case DV_ACT: *reply = (int32_t)draw(); break;
	case DV_SET: *reply = bump(op->args[0]); break;
	case DV_TEXT: *reply = ask_twice(); fputs("chatter with no newline", stdout); fflush(stdout); break;
	case DV_BOOK: *(volatile int *)(intptr_t)op->args[0] = 1; break;
	case DV_BOARD: *reply = (int32_t)Old_Bump(op->args[0]); break;
	case DV_LOADING: for (;;) draw();
	case DV_COUNT_UP: take_long(op->args[0]); break;
	case DV_START_MAIN_LOOP: fill_game_stack(op->args[0]); break;
	case DV_PICTURES: *reply = op->args[0] ? screen_wait() : screen_fill(); break;
	case DV_SHOW_GAME: *reply = screen_update(op->args[0]); break;
	case DV_PROGRAM: *reply = ask_through_copy(op->args[0]); break;
	default: return 0;
	}
	return 1;
}

dv_report dv_observe(void)
{
	return report_take();
}

void dv_draw_fingerprint(uint32_t *words)
{
	words[0] = words[1] = draw();
}

const char *dv_field_names(uint32_t part)
{
	return part == 0 ? "one two " : NULL;
}

const char *dv_action_name(uint32_t number)
{
	return number == 0 ? "draw" : NULL;
}
