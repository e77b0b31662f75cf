/* What the adapter keeps of the case under way, and how that is started and reset. */
#include "game.h"

int has_main_loop, has_left, menu_choice;
enum Ending ending;
dv_mode mode;
static uint64_t *frames_run;

void count_frame(void) {
	__atomic_store_n(frames_run, *frames_run + 1, __ATOMIC_RELAXED);
}

void start_rules(uint64_t *frames) {
	static uint8 read_buffer[READ_ROOM];
	g_readBuffer = read_buffer;
	g_readBufferSize = sizeof read_buffer;
	frames_run = frames;
	supply_idle_scripts();
	supply_made_up_pictures();
}

void dv_reset(dv_mode wanted) {
	release_all();
	mode = wanted;
	has_main_loop = has_left = 0;
	ending = GOING_ON;
}
