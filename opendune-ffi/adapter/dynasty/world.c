/* Starts Dune Dynasty's rules, and each case's world. */
#define IS_FAMILY_FILE
#include "game.h"

#include "enhancement.h"
#include "stand_ins.h"

int is_starting_up;

/* The prelude has an assignment for each. */
void set_switches(void) {
	SWITCHES
}

/* Its tables are empty until a campaign is loaded. The first in its list is Dune II's own. */
void dv_start(uint64_t *frames) {
	static Campaign campaign;
	g_campaign_list = &campaign;
	g_campaign_total = 1;
	g_campaign_selected = CAMPAIGNID_DUNE_II;
	is_starting_up = 1;
	Campaign_Load();
	is_starting_up = 0;
	set_switches();
	Unit_Init();
	UnitAI_ClearSquads();
	Team_Init();
	House_Init();
	Structure_Init();
	g_structureActiveType = g_activeAction = 0xFFFF;
	start_rules(frames);
}

/* These two take memory from the heap, which a reset has freed. */
void begin_world(void) {
	Animation_Init();
	Explosion_Init();
	view.second_clock = 0;
}

void run_teams(void) {
	UnitAI_SquadLoop();
	GameLoop_Team();
}
