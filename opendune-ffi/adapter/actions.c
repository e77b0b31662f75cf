/* One arm for each action. An arm finds its objects and calls the game; it decides no rule. */
#include "game.h"

/* Beyond the range of any reply. */
#define SKIPPED INT64_MIN

enum { OPEN_MENU = 0xFFFF };

static int64_t build(Structure *s, int item, int through_menu)
{
	menu_choice = item;
	return Structure_BuildObject(s, through_menu ? OPEN_MENU : (uint16)item);
}

/* The click that places a yard's structure, and the step of its script that follows. */
static int64_t place_ready(Structure *yard, uint16 tile)
{
	if (yard->o.type != STRUCTURE_CONSTRUCTION_YARD || yard->state != STRUCTURE_STATE_READY) return SKIPPED;
	if (yard->o.linkedID == 0xFF) return SKIPPED;
	if (!Structure_Place(Structure_Get_ByIndex(yard->o.linkedID), tile)) return 0;
	yard->o.linkedID = 0xFF;
	Structure_SetState(yard, STRUCTURE_STATE_IDLE);
	return 1;
}

static int64_t fire_turret(Structure *turret, uint16 target)
{
	if (target == 0 || (turret->o.type != STRUCTURE_TURRET && turret->o.type != STRUCTURE_ROCKET_TURRET)) return SKIPPED;
	turret->o.script.variables[2] = target;
	return Script_Structure_Fire(&turret->o.script);
}

static int64_t act_on_structure(dv_code code, const int32_t *args)
{
	Structure *s = structure_numbered(args[0]);
	if (s == NULL) return SKIPPED;
	g_scriptCurrentObject = &s->o;
	g_scriptCurrentStructure = s;
	if (code == DV_REPAIR) return Structure_SetRepairingState(s, (int8)args[1], NULL);
	if (code == DV_DESTROY) return Script_Structure_Destroy(&s->o.script);

	/* A collapsing structure's script does nothing else. */
	if (!s->o.flags.s.allocated) return SKIPPED;
	int is_yard = s->o.type == STRUCTURE_CONSTRUCTION_YARD;
	switch (code) {
	case DV_PLACE_READY: return place_ready(s, (uint16)args[1]);
	case DV_OFFERS: return Structure_GetBuildable(s);
	case DV_PICK_NEXT: return Structure_AI_PickNextToBuild(s);
	case DV_BUILD: return args[1] == is_yard ? build(s, args[2], args[3]) : SKIPPED;
	case DV_CANCEL: return build(s, NO_ITEM, 1);
	case DV_HOLD: s->o.flags.s.onHold = args[1]; return 0;
	case DV_UPGRADE: return Structure_SetUpgradingState(s, (int8)args[1], NULL);
	case DV_DEPLOY: return is_yard ? SKIPPED : Script_Structure_Unknown0C5A(&s->o.script);
	case DV_REFINE: return s->o.type == STRUCTURE_REFINERY ? Script_Structure_RefineSpice(&s->o.script) : SKIPPED;
	case DV_TURRET_FIRE: return fire_turret(s, encode_target(args[1]));
	default: return SKIPPED;
	}
}

static int64_t aim(uint16 target)
{
	if (target == 0) return SKIPPED;
	ScriptEngine caller = {.stack = {target}};
	Script_Unit_SetTarget(&caller);
	return 0;
}

static int64_t fire(Unit *unit, int32_t wanted)
{
	if (wanted != DV_NO_TARGET) {
		uint16 target = encode_target(wanted);
		if (target == 0) return SKIPPED;
		int8 heading = Tile_GetDirection(unit->o.position, Tools_Index_GetTile(target));
		unit->targetAttack = target;
		for (uint16 part = 0; part < 2; part++) Unit_SetOrientation(unit, heading, true, part);
	}
	return Script_Unit_Fire(&unit->o.script);
}

static int64_t act_on_unit(dv_code code, const int32_t *args)
{
	Unit *unit = unit_numbered(args[0]);
	if (unit == NULL) return SKIPPED;
	g_scriptCurrentObject = &unit->o;
	g_scriptCurrentUnit = unit;
	switch (code) {
	case DV_HARVEST: return Script_Unit_Harvest(&unit->o.script);
	case DV_STATUS: Unit_DisplayStatusText(unit); return 0;
	case DV_ENTER:
		if (structure_numbered(args[1]) == NULL) return SKIPPED;
		Unit_EnterStructure(unit, structure_numbered(args[1]));
		return 0;
	case DV_AIM: return aim(encode_target(args[1]));
	case DV_FIRE: return fire(unit, args[1]);
	case DV_DIE: return Script_Unit_Die(&unit->o.script);
	default: return SKIPPED;
	}
}

static int64_t damage(uint16 target, uint16 amount)
{
	if (Tools_Index_GetUnit(target) != NULL) return Unit_Damage(Tools_Index_GetUnit(target), amount, 0);
	if (Tools_Index_GetStructure(target) != NULL) return Structure_Damage(Tools_Index_GetStructure(target), amount, 0);
	return SKIPPED;
}

static int has_come(dv_until until, int32_t structure)
{
	if (until == DV_UNTIL_BUILT) {
		const Structure *s = structure_numbered(structure);
		return s == NULL || (s->countDown == 0 && !s->o.flags.s.repairing && !s->o.flags.s.upgrading);
	}
	for (uint16 n = 0; until == DV_UNTIL_IMPACT && n < g_unitFindCount; n++) {
		const Object *o = &g_unitFindArray[n]->o;
		if (o->type >= UNIT_MISSILE_HOUSE && o->type <= UNIT_SONIC_BLAST && !o->flags.s.isNotOnMap) return 0;
	}
	return until == DV_UNTIL_IMPACT;
}

static int64_t advance(const int32_t *args)
{
	static void (*const loops[])(void) = {GameLoop_Unit, GameLoop_Structure, GameLoop_House};
	int32_t ticks = args[0], frame = args[1], passed = 0;
	while (passed < ticks && !has_come((dv_until)args[3], args[4])) {
		for (size_t n = 0; n < COUNT_OF(loops); n++) {
			if (args[2] >> n & 1) loops[n]();
		}
		int32_t step = frame < ticks - passed ? frame : ticks - passed;
		g_timerGame += (uint32)step;
		passed += step;
	}
	return passed;
}

/* An action leaves a house to the player with -1. */
static uint8 house(int32_t given)
{
	return (uint8)(given < 0 ? (int32_t)g_playerHouseID : given);
}

static int64_t act(dv_code code, const int32_t *args)
{
	uint16 target;
	switch (code) {
	case DV_CHECK_SITE: return Structure_IsValidBuildLocation((uint16)args[1], (StructureType)args[0]);
	case DV_PLACE: return Structure_Create(STRUCTURE_INDEX_INVALID, (uint8)args[0], house(args[1]), (uint16)args[2]) != NULL;
	case DV_PLACE_READY ... DV_DESTROY: return act_on_structure(code, args);
	case DV_HARVEST ... DV_DIE: return act_on_unit(code, args);
	case DV_LAUNCH:
		if ((target = encode_target(args[4])) == 0) return SKIPPED;
		return Unit_CreateBullet(Tile_UnpackTile((uint16)args[2]), (UnitType)args[0], house(args[1]), (uint16)args[3], target) != NULL;
	case DV_EXPLODE:
		Map_MakeExplosion((uint16)args[0], (tile32){(uint16)args[1], (uint16)args[2]}, (uint16)args[3], encode_target(args[4]));
		return 0;
	case DV_DAMAGE: return damage(encode_target(args[0]), (uint16)args[1]);
	case DV_ADVANCE: return advance(args);
	case DV_DRAW_BYTE: return Tools_Random_256();
	case DV_DRAW_RANGE: return Tools_RandomLCG_Range((uint16)args[0], (uint16)args[1]);
	case DV_READ_TABLES: observe_tables_next(); return 0;
	case DV_GENERATE_TERRAIN: Map_CreateLandscape((uint32)args[0]); return 0;
	case DV_TEXT: add_text(args); return 0;
	case DV_READ_INI: return read_ini(args);
	case DV_LOAD_SCENARIO: return load_scenario(args[0]);
	case DV_LOAD_PROFILE: return load_profile();
	default: return SKIPPED;
	}
}

int32_t dv_run(const dv_op *ops, uint32_t count, int32_t *reply)
{
	int64_t last = 0;
	for (const dv_op *op = ops; op < ops + count; op++) last = set_up(op) ? 0 : act(op->code, op->args);
	*reply = (int32_t)last;
	return last != SKIPPED;
}

void dv_draw_fingerprint(uint32_t *words)
{
	words[0] = words[1] = 0;
	for (int n = 0; n < 4; n++) words[0] = words[0] << 8 | Tools_Random_256();
	for (int n = 0; n < 2; n++) words[1] = words[1] << 16 | Tools_RandomLCG_Range(0, 32767);
}
