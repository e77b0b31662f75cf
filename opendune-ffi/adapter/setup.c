/* Builds a case's world in the game's memory, and finds its objects again by number. */
#include "game.h"

static Unit *listed_units[UNIT_INDEX_MAX];
static int32_t listed_count;
enum Numbering numbering;

static int is_on_map(const Object *o)
{
	return o->flags.s.used && !o->flags.s.isNotOnMap;
}

static int is_listed(const Unit *unit)
{
	for (int32_t n = 0; n < listed_count; n++) {
		if (listed_units[n] == unit) return 1;
	}
	return 0;
}

Unit *unit_numbered(int32_t number)
{
	Unit *unit = below(256, number) < listed_count ? listed_units[number] : NULL;
	int32_t next = listed_count;
	for (uint16 n = 0; n < (numbering == BY_SLOT ? UNIT_INDEX_MAX : g_unitFindCount) && next <= number; n++) {
		Unit *later = numbering == BY_SLOT ? Unit_Get_ByIndex(n) : g_unitFindArray[n];
		if (later->o.flags.s.used && !is_listed(later) && next++ == number) unit = later;
	}
	if (numbering == AS_SLOT) unit = number < UNIT_INDEX_MAX ? Unit_Get_ByIndex((uint16)number) : NULL;
	return unit != NULL && is_on_map(&unit->o) ? unit : NULL;
}

Structure *structure_numbered(int32_t number)
{
	if (below(256, number) >= STRUCTURE_INDEX_MAX_SOFT) return NULL;
	Structure *structure = Structure_Get_ByIndex((uint16)number);
	return is_on_map(&structure->o) ? structure : NULL;
}

uint16 encode_target(int32_t target)
{
	uint16 number = (uint16)target;
	const Unit *unit;
	switch (target >> 16) {
	case DV_UNIT: return (unit = unit_numbered(number)) != NULL ? Tools_Index_Encode(unit->o.index, IT_UNIT) : 0;
	case DV_STRUCTURE: return structure_numbered(number) != NULL ? Tools_Index_Encode(number, IT_STRUCTURE) : 0;
	case DV_TILE: return Tools_Index_Encode((uint16)below(TILE_COUNT, number), IT_TILE);
	default: return 0;
	}
}

static Tile tile_from(const int32_t *args)
{
	return (Tile){.groundTileID = args[0], .overlayTileID = args[2], .isUnveiled = args[3], .houseID = below(HOUSE_MAX, args[4])};
}

static void begin(Tile tile, uint16 base)
{
	begin_world();
	blank_the_map(tile, base);
	observe_from_blank();
	listed_count = 0;
	numbering = IN_ORDER;
}

static void set_tiles(const int32_t *args)
{
	int32_t first = below(TILE_COUNT, args[5]);
	int32_t width = below(65 - first % 64, args[6]), height = below(65 - first / 64, args[7]);
	Tile tile = tile_from(args);
	for (int32_t row = first; row < first + 64 * height; row += 64) {
		for (int32_t n = row; n < row + width; n++) {
			put_tile((uint32_t)n, tile);
			g_mapTileID[n] = (uint16)args[1];
		}
	}
}

static Unit *listed_unit(int32_t number)
{
	return listed_units[below((size_t)listed_count, number)];
}

static void add_house(uint8 id, int human, uint16 unit_cap)
{
	House *house = House_Allocate(id);
	if (house == NULL) reject();
	house->flags.human = human;
	house->unitCountMax = unit_cap;
	if (human) g_playerHouse = house;
}

/* A revision that can't create what the case lists has no answer to give, which counts as a crash. */
static void add_structure(const int32_t *args)
{
	uint8 kind = (uint8)below(STRUCTURE_MAX, args[0]), house = (uint8)below(HOUSE_MAX, args[1]);
	Structure *structure = Structure_Create(STRUCTURE_INDEX_INVALID, kind, house, (uint16)below(TILE_COUNT, args[2]));
	if (structure == NULL) abort();
	structure->o.hitpoints = g_table_structureInfo[args[0]].o.hitpoints;
	structure->o.flags.s.degrades = false;
	structure->state = STRUCTURE_STATE_IDLE;
}

static void add_unit(const int32_t *args)
{
	tile32 position = {(uint16)args[2], (uint16)args[3]};
	uint8 kind = (uint8)below(UNIT_MAX, args[0]), house = (uint8)below(HOUSE_MAX, args[1]);
	Unit *unit = Unit_Create(UNIT_INDEX_INVALID, kind, house, position, (int8)args[4]);
	if (unit == NULL) abort();
	listed_units[below(COUNT_OF(listed_units), listed_count++)] = unit;
	if (args[5] < 0) return;
	Object *holder = &Structure_Get_ByIndex((uint16)below(STRUCTURE_INDEX_MAX_HARD, args[5]))->o;
	unit->o.linkedID = holder->linkedID;
	holder->linkedID = (uint8)unit->o.index;
}

static void add_team(const int32_t *args) {
	uint8 house = (uint8)below(HOUSE_MAX, args[0]), tactic = (uint8)below(TEAM_ACTION_MAX, args[1]);
	Team *team = Team_Create(house, tactic, (uint8)args[2], (uint16)args[3], (uint16)args[4]);
	if (team == NULL) abort();
	team->target = encode_target(args[5]);
}

static void board(Unit *unit, Unit *carrier) {
	unit->o.linkedID = carrier->o.linkedID;
	carrier->o.linkedID = (uint8)unit->o.index;
	carrier->o.flags.s.inTransport = true;
}

static void count_up(House *house)
{
	house->structuresBuilt = Structure_GetStructuresBuilt(house);
	House_CalculatePowerAndCredit(house);
}

void set_up(const dv_op *op)
{
	const int32_t *args = op->args;
	switch (op->code) {
	case DV_BEGIN: begin(tile_from(args), (uint16)args[1]); break;
	case DV_SET: set_field((uint32_t)args[0], args[1]); break;
	case DV_SET_UNIT: set_unit_field(listed_unit(args[0]), (uint32_t)args[1], args[2]); break;
	case DV_SET_UNIT_TARGET: set_unit_field(listed_unit(args[0]), (uint32_t)args[1], encode_target(args[2])); break;
	case DV_SET_TILES: set_tiles(args); break;
	case DV_LOADING:
		g_validateStrictIfZero = (uint16)args[0];
		g_selectionType = args[0] ? SELECTIONTYPE_MENTAT : SELECTIONTYPE_STRUCTURE;
		break;
	case DV_ADD_HOUSE: add_house((uint8)below(HOUSE_MAX, args[0]), args[1], (uint16)args[2]); break;
	case DV_ADD_STRUCTURE: add_structure(args); break;
	case DV_ADD_UNIT: add_unit(args); break;
	case DV_BOOK: Object_Script_Variable4_Link(encode_target(DV_UNIT << 16 | args[0]), encode_target(args[1])); break;
	case DV_COUNT_UP: count_up(House_Get_ByIndex((uint8)below(HOUSE_MAX, args[0]))); break;
	case DV_SEED:
		Tools_Random_Seed((uint32)args[0]);
		Tools_RandomLCG_Seed((uint16)args[1]);
		break;
	case DV_MESSAGE_KEY: message_key = (uint16)args[0]; break;
	case DV_TEXT: add_text(args); break;
	case DV_ADD_TEAM: add_team(args); break;
	case DV_JOIN_TEAM: Unit_AddToTeam(listed_unit(args[0]), Team_Get_ByIndex((uint16)below(TEAM_INDEX_MAX, args[1]))); break;
	case DV_BOARD: board(listed_unit(args[0]), listed_unit(args[1])); break;
	case DV_PROGRAM: supply_program(args[0], args[1], args[2]); break;
	case DV_PICTURES: supply_pictures(); break;
	case DV_START_MAIN_LOOP: start_main_loop(); break;
	case DV_START_GAME: start_whole_game(args[0], args[1]); break;
	case DV_SHOW_GAME: show_game(args[0]); break;
	case DV_ACT: reject();
	}
}
