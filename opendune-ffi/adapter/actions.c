/* One function for each action. It finds its objects and calls the game; it decides no rule. */
#include "game.h"

/* Beyond the range of any reply. */
#define SKIPPED INT64_MIN

enum { OPEN_MENU = 0xFFFF, MOST_OPERANDS = 7 };
/* Natives are called through the game's tables, so that renaming one breaks nothing. */
enum { FIRE = 8, UNFOLD = 9, FOLLOW_ROUTE = 12, DIE = 15, HARVEST = 42, AIM = 58 };
enum { DEPLOY = 7, FIRE_TURRET = 11, REFINE = 21, DESTROY = 23 };
enum { UNTIL_END, UNTIL_IMPACT, UNTIL_BUILT };

/* What an operand is. From TARGET on, the action is skipped if it names nothing that is on the map. */
typedef enum Sort {
	NUMBER, FLAG, SWITCH, TILE, HOUSE, STRUCTURE_KIND, UNIT_KIND, BLAST, FRAME, TEXT, TEXT_OR_NONE,
	STRUCTURE_NUMBER, TARGET_OR_NONE, TARGET, UNIT, STRUCTURE,
	/* A target, a plain number below 65536, or -1 for none. */
	ARGUMENT,
	/* One that is not collapsing, as a collapsing structure's script does nothing else. */
	WORKING_STRUCTURE
} Sort;

/* An operand once it has been checked and looked up. */
typedef union Operand {
	int32_t number;
	Unit *unit;
	Structure *structure;
} Operand;

#define ACTION(name) static int64_t name(const Operand *in __attribute__((unused)))

static int is_yard(const Structure *s)
{
	return s->o.type == STRUCTURE_CONSTRUCTION_YARD;
}

ACTION(check_site) { return Structure_IsValidBuildLocation((uint16)in[1].number, in[0].number); }
ACTION(place) { return Structure_Create(STRUCTURE_INDEX_INVALID, (uint8)in[0].number, (uint8)in[1].number, (uint16)in[2].number) != NULL; }
ACTION(offers) { return Structure_GetBuildable(in[0].structure); }
ACTION(pick_next) { return Structure_AI_PickNextToBuild(in[0].structure); }
ACTION(hold) { in[0].structure->o.flags.s.onHold = in[1].number; return 0; }
ACTION(repair) { return Structure_SetRepairingState(in[0].structure, (int8)in[1].number, NULL); }
ACTION(upgrade) { return Structure_SetUpgradingState(in[0].structure, (int8)in[1].number, NULL); }
ACTION(deploy) { return is_yard(in[0].structure) ? SKIPPED : g_scriptFunctionsStructure[DEPLOY](script_of_structure(in[0].structure)); }
ACTION(harvest) { return g_scriptFunctionsUnit[HARVEST](script_of_unit(in[0].unit)); }
ACTION(status) { Unit_DisplayStatusText(in[0].unit); return 0; }
ACTION(enter) { Unit_EnterStructure(in[0].unit, in[1].structure); return 0; }
ACTION(die) { return g_scriptFunctionsUnit[DIE](script_of_unit(in[0].unit)); }
ACTION(destroy) { return g_scriptFunctionsStructure[DESTROY](script_of_structure(in[0].structure)); }
ACTION(draw_byte) { return Tools_Random_256(); }
ACTION(draw_range) { return Tools_RandomLCG_Range((uint16)in[0].number, (uint16)in[1].number); }
ACTION(read_tables) { observe_tables_next(); return 0; }
ACTION(generate_terrain) { Map_CreateLandscape((uint32)in[0].number); return 0; }
ACTION(ask_ini) { return read_ini(in[0].number, in[1].number, in[2].number); }
ACTION(begin_scenario) { return has_main_loop ? SKIPPED : load_scenario(!in[0].number); }
ACTION(apply_profile) { return has_main_loop ? SKIPPED : load_profile(); }

/* Only the placing, and the step of a yard's script that follows. The whole click is in clicks.c. */
ACTION(place_ready)
{
	Structure *yard = in[0].structure;
	if (!is_yard(yard) || yard->state != STRUCTURE_STATE_READY || yard->o.linkedID == 0xFF) return SKIPPED;
	if (!Structure_Place(Structure_Get_ByIndex(yard->o.linkedID), (uint16)in[1].number)) return 0;
	yard->o.linkedID = 0xFF;
	Structure_SetState(yard, STRUCTURE_STATE_IDLE);
	return 1;
}

ACTION(build)
{
	if (in[1].number != is_yard(in[0].structure) || (in[3].number && has_main_loop)) return SKIPPED;
	menu_choice = below(in[1].number ? STRUCTURE_MAX : UNIT_MAX, in[2].number);
	return Structure_BuildObject(in[0].structure, in[3].number ? OPEN_MENU : (uint16)menu_choice);
}

ACTION(cancel)
{
	if (has_main_loop) return SKIPPED;
	menu_choice = NO_ITEM;
	return Structure_BuildObject(in[0].structure, OPEN_MENU);
}

ACTION(refine)
{
	if (in[0].structure->o.type != STRUCTURE_REFINERY) return SKIPPED;
	return g_scriptFunctionsStructure[REFINE](script_of_structure(in[0].structure));
}

ACTION(aim)
{
	ScriptEngine caller = {.stack = {(uint16)in[1].number}};
	script_of_unit(in[0].unit);
	g_scriptFunctionsUnit[AIM](&caller);
	return 0;
}

ACTION(fire)
{
	Unit *unit = in[0].unit;
	if (in[1].number != DV_NO_TARGET) {
		uint16 target = encode_target(in[1].number);
		if (target == 0) return SKIPPED;
		int8 heading = Tile_GetDirection(unit->o.position, Tools_Index_GetTile(target));
		unit->targetAttack = target;
		for (uint16 part = 0; part < 2; part++) Unit_SetOrientation(unit, heading, true, part);
	}
	return g_scriptFunctionsUnit[FIRE](script_of_unit(unit));
}

ACTION(turret_fire)
{
	Structure *turret = in[0].structure;
	if (turret->o.type != STRUCTURE_TURRET && turret->o.type != STRUCTURE_ROCKET_TURRET) return SKIPPED;
	turret->o.script.variables[2] = (uint16)in[1].number;
	return g_scriptFunctionsStructure[FIRE_TURRET](script_of_structure(turret));
}

ACTION(launch)
{
	tile32 from = Tile_UnpackTile((uint16)in[2].number);
	return Unit_CreateBullet(from, in[0].number, (uint8)in[1].number, (uint16)in[3].number, (uint16)in[4].number) != NULL;
}

ACTION(explode)
{
	tile32 at = Tile_UnpackTile((uint16)in[1].number);
	at.x += (uint16)in[2].number;
	at.y += (uint16)in[3].number;
	Map_MakeExplosion((uint16)in[0].number, at, (uint16)in[4].number, encode_target(in[5].number));
	return 0;
}

ACTION(damage)
{
	uint16 target = (uint16)in[0].number, amount = (uint16)in[1].number;
	if (Tools_Index_GetUnit(target) != NULL) return Unit_Damage(Tools_Index_GetUnit(target), amount, 0);
	if (Tools_Index_GetStructure(target) != NULL) return Structure_Damage(Tools_Index_GetStructure(target), amount, 0);
	return SKIPPED;
}

static int should_stop(int32_t until, int32_t structure)
{
	if (until == UNTIL_BUILT) {
		const Structure *s = structure_numbered(structure);
		return s == NULL || (s->countDown == 0 && !s->o.flags.s.repairing && !s->o.flags.s.upgrading);
	}
	for (uint16 n = 0; until == UNTIL_IMPACT && n < g_unitFindCount; n++) {
		const Object *o = &g_unitFindArray[n]->o;
		if (o->type >= UNIT_MISSILE_HOUSE && o->type <= UNIT_SONIC_BLAST && !o->flags.s.isNotOnMap) return 0;
	}
	return until == UNTIL_IMPACT;
}

/* This phase stands for all that drawing does to the rules. */
static void sort_units(void) {
	if (numbering == IN_ORDER) numbering = BY_SLOT;
	Unit_Sort();
	update_fog();
}

static int is_over(void) {
	return ending != GOING_ON || has_left;
}

static void run_main_loop_frame(void) {
	if (numbering == IN_ORDER) numbering = BY_SLOT;
	run_main_loop_pass();
	count_frame();
}

/* Runs the phases in the main loop's order, and moves the clocks on. Returns by how much. */
static int32_t run_frame(int32_t phases, int32_t frame, int32_t ticks_left, int paused) {
	static const struct {
		int bit;
		void (*run)(void);
	} PHASES[] = {{3, GameLoop_Team}, {0, GameLoop_Unit}, {1, GameLoop_Structure}, {2, GameLoop_House}, {4, Explosion_Tick}, {5, Animation_Tick}, {6, sort_units}};
	int is_whole_frame = has_main_loop && phases == (1 << COUNT_OF(PHASES)) - 1 && !paused;
	if (is_whole_frame && is_real_time()) {
		uint32 before = g_timerGame;
		while (g_timerGame == before && !is_over()) run_main_loop_frame();
		return (int32_t)(g_timerGame - before);
	}
	if (is_whole_frame) run_main_loop_frame();
	for (size_t n = 0; n < COUNT_OF(PHASES) && !is_whole_frame; n++) {
		if (phases >> PHASES[n].bit & 1) PHASES[n].run();
	}
	int32_t step = frame < ticks_left ? frame : ticks_left;
	if (!paused) g_timerGame += (uint32)step;
	g_timerGUI += (uint32)step;
	count_frame();
	return step;
}

ACTION(advance) {
	int32_t ticks = in[0].number, passed = 0;
	while (passed < ticks && !is_over() && !should_stop(in[3].number, in[4].number)) {
		passed += run_frame(in[2].number, in[1].number, ticks - passed, in[5].number);
	}
	return passed;
}

ACTION(drive) {
	uint16 tile = (uint16)in[1].number, goal = Tools_Index_Encode(tile, IT_TILE);
	int32_t passed = 0;
	if (unit_numbered(in[0].number) == NULL) return SKIPPED;
	for (Unit *unit; passed < in[2].number && !is_over() && (unit = unit_numbered(in[0].number)) != NULL;) {
		if (Tile_PackTile(unit->o.position) == tile && unit->currentDestination.x == 0 && unit->currentDestination.y == 0) break;
		if (call_native(script_of_unit(unit), ROLE_UNITS, FOLLOW_ROUTE, &goal, 1) < 0) break;
		passed += run_frame(in[3].number, 1, 1, 0);
	}
	return passed;
}

ACTION(unfold) {
	if (in[0].unit->o.type != UNIT_MCV) return SKIPPED;
	return g_scriptFunctionsUnit[UNFOLD](script_of_unit(in[0].unit));
}

/* Null if there is no such caller on the map. */
static ScriptEngine *script_numbered(int32_t role, int32_t number) {
	if (role == ROLE_UNITS) return unit_numbered(number) != NULL ? script_of_unit(unit_numbered(number)) : NULL;
	if (role == ROLE_STRUCTURES) return structure_numbered(number) != NULL ? script_of_structure(structure_numbered(number)) : NULL;
	Team *team = number >= 0 && number < TEAM_INDEX_MAX ? Team_Get_ByIndex((uint16)number) : NULL;
	return team != NULL && team->flags.used ? script_of_team(team) : NULL;
}

ACTION(call) {
	ScriptEngine *script = script_numbered(in[0].number, in[1].number);
	uint16 arguments[MOST_OPERANDS];
	int count = 0;
	if (script == NULL || in[2].number == -1) return SKIPPED;
	for (int n = 3; n < MOST_OPERANDS && in[n].number != -1; n++) arguments[count++] = (uint16)in[n].number;
	int32_t result = call_native(script, in[0].number, in[2].number, arguments, count);
	return result < 0 ? SKIPPED : result;
}

ACTION(begin) {
	if (!begin_mission()) return SKIPPED;
	numbering = AS_SLOT;
	return 0;
}

ACTION(click_once) {
	int result = click(in[0].number, encode_target(in[1].number), in[2].number, in[3].number);
	return result < 0 ? SKIPPED : result;
}

/* The host has the input, and counts the idle calls. */
ACTION(pass) {
	if (!is_real_time() || is_over()) return SKIPPED;
	run_main_loop_frame();
	return is_window_closed ? SKIPPED : 0;
}

ACTION(save) {
	return save_game();
}

/* In real time the host has the clicks for the game's menu. */
ACTION(load) {
	int is_free = g_selectionType == SELECTIONTYPE_UNIT || g_selectionType == SELECTIONTYPE_STRUCTURE;
	if (has_main_loop && (!is_real_time() || !is_free || is_over())) return SKIPPED;
	if (!load_game(has_main_loop ? run_main_loop_frame : NULL)) return SKIPPED;
	numbering = AS_SLOT;
	return 0;
}

/* An order arrives as its clicks and frames, and input as its passes. */
ACTION(order) { reject(); }

/* In the order of the engine's `Action`, with the operands that its `operands` gives. */
static const struct {
	const char *name;
	int64_t (*run)(const Operand *);
	Sort operands[MOST_OPERANDS];
} ACTIONS[] = {
	{"check-site", check_site, {STRUCTURE_KIND, TILE}},
	{"place", place, {STRUCTURE_KIND, HOUSE, TILE}},
	{"place-ready", place_ready, {WORKING_STRUCTURE, TILE}},
	{"offers", offers, {WORKING_STRUCTURE}},
	{"pick-next", pick_next, {WORKING_STRUCTURE}},
	{"build", build, {WORKING_STRUCTURE, FLAG, NUMBER, FLAG}},
	{"cancel", cancel, {WORKING_STRUCTURE}},
	{"hold", hold, {WORKING_STRUCTURE, FLAG}},
	{"repair", repair, {STRUCTURE, SWITCH}},
	{"upgrade", upgrade, {WORKING_STRUCTURE, SWITCH}},
	{"deploy", deploy, {WORKING_STRUCTURE}},
	{"harvest", harvest, {UNIT}},
	{"status", status, {UNIT}},
	{"enter", enter, {UNIT, STRUCTURE}},
	{"refine", refine, {WORKING_STRUCTURE}},
	{"aim", aim, {UNIT, TARGET}},
	{"fire", fire, {UNIT, TARGET_OR_NONE}},
	{"turret-fire", turret_fire, {WORKING_STRUCTURE, TARGET}},
	{"launch", launch, {UNIT_KIND, HOUSE, TILE, NUMBER, TARGET}},
	{"explode", explode, {BLAST, TILE, NUMBER, NUMBER, NUMBER, TARGET_OR_NONE}},
	{"damage", damage, {TARGET, NUMBER}},
	{"die", die, {UNIT}},
	{"destroy", destroy, {STRUCTURE}},
	{"advance", advance, {NUMBER, FRAME, NUMBER, NUMBER, STRUCTURE_NUMBER, FLAG}},
	{"draw-byte", draw_byte, {0}},
	{"draw-range", draw_range, {NUMBER, NUMBER}},
	{"read-tables", read_tables, {0}},
	{"generate-terrain", generate_terrain, {NUMBER}},
	{"read-ini", ask_ini, {TEXT, TEXT_OR_NONE, TEXT}},
	{"load-scenario", begin_scenario, {FLAG, TEXT}},
	{"load-profile", apply_profile, {TEXT}},
	{"play", advance, {NUMBER, FRAME, NUMBER, NUMBER, STRUCTURE_NUMBER, FLAG}},
	{"drive", drive, {NUMBER, TILE, NUMBER, NUMBER}},
	{"unfold", unfold, {UNIT}},
	{"call", call, {NUMBER, NUMBER, NUMBER, ARGUMENT, ARGUMENT, ARGUMENT, ARGUMENT}},
	{"begin", begin, {TEXT}},
	{"click", click_once, {NUMBER, TARGET_OR_NONE, NUMBER, NUMBER}},
	{"look", order, {0}},
	{"select", order, {0}},
	{"order", order, {0}},
	{"order-build", order, {0}},
	{"order-place", order, {0}},
	{"order-hold", order, {0}},
	{"order-repair", order, {0}},
	{"order-upgrade", order, {0}},
	{"order-buy", order, {0}},
	{"order-palace", order, {0}},
	{"input", order, {0}},
	{"pass", pass, {0}},
	{"save", save, {0}},
	{"load", load, {0}},
};

const char *dv_action_name(uint32_t number)
{
	return number < COUNT_OF(ACTIONS) ? ACTIONS[number].name : NULL;
}

/* Returns 0 if the operand names nothing that is on the map. */
static int look_up(Sort sort, int32_t given, Operand *found)
{
	found->number = given;
	switch (sort) {
	case NUMBER: case TARGET_OR_NONE: break;
	case FLAG: below(2, given); break;
	case SWITCH: if (given != -1) below(2, given); break;
	case TILE: below(TILE_COUNT, given); break;
	/* A scenario can change who the player is, so only the game knows. */
	case HOUSE: found->number = given == -1 ? (int32_t)g_playerHouseID : below(HOUSE_MAX, given); break;
	case STRUCTURE_KIND: below(STRUCTURE_MAX, given); break;
	case UNIT_KIND: below(UNIT_MAX, given); break;
	case BLAST: below(EXPLOSIONTYPE_MAX, given); break;
	case FRAME: if (given < 1) reject(); break;
	case TEXT: check_text_offset(given); break;
	case TEXT_OR_NONE: if (given != -1) check_text_offset(given); break;
	case STRUCTURE_NUMBER: below(256, given); break;
	case ARGUMENT: return given < 0x10000 || look_up(TARGET, given, found);
	case TARGET: return (found->number = encode_target(given)) != 0;
	case UNIT: return (found->unit = unit_numbered(given)) != NULL;
	case STRUCTURE: return (found->structure = structure_numbered(given)) != NULL;
	case WORKING_STRUCTURE: return look_up(STRUCTURE, given, found) && found->structure->o.flags.s.allocated;
	}
	return 1;
}

static int64_t act(const int32_t *args)
{
	Operand operands[MOST_OPERANDS];
	int32_t number = below(COUNT_OF(ACTIONS), args[0]);
	for (int n = 0; n < MOST_OPERANDS; n++) {
		if (!look_up(ACTIONS[number].operands[n], args[1 + n], &operands[n])) return SKIPPED;
	}
	return ACTIONS[number].run(operands);
}

const dv_host *host;

int32_t dv_run(const dv_op *ops, uint32_t count, int32_t *reply, const dv_host *caller)
{
	host = caller;
	int64_t last = 0;
	for (const dv_op *op = ops; op < ops + count; op++) {
		last = 0;
		if (op->code == DV_ACT) last = act(op->args);
		else set_up(op);
		/* An action that is skipped leaves its text unread. */
		if (last == SKIPPED) drop_text();
	}
	/* The main loop draws by itself. */
	if (!has_main_loop) update_fog();
	*reply = (int32_t)last;
	return last != SKIPPED;
}

void dv_draw_fingerprint(uint32_t *words)
{
	words[0] = words[1] = 0;
	for (int n = 0; n < 4; n++) words[0] = words[0] << 8 | Tools_Random_256();
	for (int n = 0; n < 2; n++) words[1] = words[1] << 16 | Tools_RandomLCG_Range(0, 32767);
}
