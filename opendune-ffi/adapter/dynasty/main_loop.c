/* Runs Dune Dynasty's own loop for one tick of each of its two timers, and one drawing. */
#define IS_FAMILY_FILE
#include "game.h"

#include "stand_ins.h"
#include "gameloop.h"

static int64_t tick_due;
static enum TimerType latest_event;

int64_t read_timer(enum TimerType timer) {
	return timer == TIMER_GAME ? tick_due : view.second_clock;
}

enum TimerType next_event(void) {
	return latest_event = latest_event == TIMER_GUI ? TIMER_GAME : TIMER_GUI;
}

/* The loop asks this just before it draws, and then goes on only in the normal mode. */
bool is_last_event(void) {
	if (latest_event == TIMER_GAME) g_gameMode = GM_MENU;
	return latest_event == TIMER_GAME;
}

void run_main_loop_pass(void) {
	/* It moves its clock to the timer's count, and does nothing if that is no change. */
	tick_due = g_timerGame--;
	latest_event = TIMER_GAME;
	g_gameMode = GM_NORMAL;
	GameLoop_Loop();
}

void start_main_loop(void) {
	has_main_loop = 1;
}

void show_game(int hints_off) {
	g_gameConfig.hints = !hints_off;
	g_selectionTypeNew = g_selectionType;
	update_fog();
	GUI_DrawCredits(g_playerHouse->credits, 2, 0);
}

/* As when the player comes from the map of the campaign. */
int begin_mission(void) {
	if (!has_main_loop || g_timerGame != 0 || g_selectionType != SELECTIONTYPE_STRUCTURE) return 0;
	g_selectionType = g_selectionTypeNew = SELECTIONTYPE_MENTAT;
	clear_mission();
	Game_LoadScenario((uint8)g_playerHouseID, g_scenarioID);
	GUI_ChangeSelectionType(SELECTIONTYPE_STRUCTURE);
	return 1;
}
