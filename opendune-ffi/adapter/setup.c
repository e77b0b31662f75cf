/* Builds a case's world in the game's memory, and finds its objects again by number. */
#include <stdlib.h>

#include "game.h"

#include "fields.h"

static Unit *listed_units[UNIT_INDEX_MAX];
static int32_t listed_count;

#define F(name, place) D(name, , place = value)
#define D(name, read, write) if (number-- == 0) { write; return; }
#define T(name, read) if (number-- == 0) abort();
#define WRITER(function, fields, ...) \
	static void function(uint32_t number, int32_t value, ##__VA_ARGS__) { fields abort(); }

WRITER(write_game, GAME_FIELDS)
WRITER(write_tile, TILE_FIELDS, Tile *t, uint16 *base)
WRITER(write_house, HOUSE_FIELDS, House *h)
WRITER(write_structure, STRUCTURE_FIELDS, Structure *it)
WRITER(write_unit, UNIT_FIELDS, Unit *it)
WRITER(write_explosion, EXPLOSION_FIELDS, Explosion *e)
WRITER(write_listing, CATALOGUE_FIELDS, ObjectInfo *info, int16 *stock)
WRITER(write_structure_type, STRUCTURE_TABLE_FIELDS, StructureInfo *it)
WRITER(write_unit_type, UNIT_TABLE_FIELDS, UnitInfo *it)

static void set_field(uint32_t field, int32_t value)
{
	uint32_t number = field & 0xFF;
	uint16 n = (uint16)(field >> 8);
	switch (field >> 24) {
	case PART_GAME: write_game(number, value); break;
	case PART_TILE: write_tile(number, value, &g_map[n], &g_mapTileID[n]); break;
	case PART_HOUSE: write_house(number, value, House_Get_ByIndex((uint8)n)); break;
	case PART_STRUCTURE: write_structure(number, value, Structure_Get_ByIndex(n)); break;
	case PART_UNIT: write_unit(number, value, Unit_Get_ByIndex(n)); break;
	case PART_UNIT_ORDER: g_unitFindArray[n] = Unit_Get_ByIndex((uint16)(value - 1)); break;
	case PART_EXPLOSION: write_explosion(number, value, Explosion_Get_ByIndex(n)); break;
	case PART_CATALOGUE:
		n -= STRUCTURE_MAX;
		write_listing(number, value, &g_table_unitInfo[n].o, &g_starportAvailable[n]);
		break;
	case PART_STRUCTURE_TABLE: write_structure_type(number, value, &g_table_structureInfo[n]); break;
	case PART_UNIT_TABLE: write_unit_type(number, value, &g_table_unitInfo[n]); break;
	default: set_scenario_field(field, value);
	}
}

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
	Unit *unit = number < listed_count ? listed_units[number] : NULL;
	int32_t next = listed_count;
	for (uint16 n = 0; n < g_unitFindCount && next <= number; n++) {
		if (!is_listed(g_unitFindArray[n]) && next++ == number) unit = g_unitFindArray[n];
	}
	return unit != NULL && is_on_map(&unit->o) ? unit : NULL;
}

Structure *structure_numbered(int32_t number)
{
	if (number >= STRUCTURE_INDEX_MAX_SOFT) return NULL;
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
	case DV_TILE: return Tools_Index_Encode(number, IT_TILE);
	default: return 0;
	}
}

static Tile tile_from(const int32_t *args)
{
	return (Tile){.groundTileID = args[0], .overlayTileID = args[2], .isUnveiled = args[3], .houseID = args[4]};
}

static void begin(Tile tile, uint16 base)
{
	blank_the_map(tile, base);
	observe_from_blank();
	listed_count = 0;
}

static void add_house(uint8 id, int human, uint16 unit_cap)
{
	House *house = House_Allocate(id);
	house->flags.human = human;
	house->unitCountMax = unit_cap;
	if (human) g_playerHouse = house;
}

/* A revision that can't create what the case lists has no answer to give, which counts as a crash. */
static void add_structure(const int32_t *args)
{
	Structure *structure = Structure_Create(STRUCTURE_INDEX_INVALID, (uint8)args[0], (uint8)args[1], (uint16)args[2]);
	if (structure == NULL) abort();
	structure->o.hitpoints = g_table_structureInfo[args[0]].o.hitpoints;
	structure->o.flags.s.degrades = false;
	structure->state = STRUCTURE_STATE_IDLE;
}

static void add_unit(const int32_t *args)
{
	tile32 position = {(uint16)args[2], (uint16)args[3]};
	Unit *unit = Unit_Create(UNIT_INDEX_INVALID, (uint8)args[0], (uint8)args[1], position, (int8)args[4]);
	if (unit == NULL) abort();
	listed_units[listed_count++] = unit;
	if (args[5] < 0) return;
	Object *holder = &Structure_Get_ByIndex((uint16)args[5])->o;
	unit->o.linkedID = holder->linkedID;
	holder->linkedID = (uint8)unit->o.index;
}

static void count_up(House *house)
{
	house->structuresBuilt = Structure_GetStructuresBuilt(house);
	House_CalculatePowerAndCredit(house);
}

int set_up(const dv_op *op)
{
	const int32_t *args = op->args;
	switch (op->code) {
	case DV_BEGIN: begin(tile_from(args), (uint16)args[1]); break;
	case DV_SET: set_field((uint32_t)args[0], args[1]); break;
	case DV_SET_UNIT: write_unit((uint32_t)args[1], args[2], listed_units[args[0]]); break;
	case DV_SET_UNIT_TARGET: write_unit((uint32_t)args[1], encode_target(args[2]), listed_units[args[0]]); break;
	case DV_SET_TILE:
		g_map[args[5]] = tile_from(args);
		g_mapTileID[args[5]] = (uint16)args[1];
		break;
	case DV_LOADING:
		g_validateStrictIfZero = (uint16)args[0];
		g_selectionType = args[0] ? SELECTIONTYPE_MENTAT : SELECTIONTYPE_STRUCTURE;
		break;
	case DV_ADD_HOUSE: add_house((uint8)args[0], args[1], (uint16)args[2]); break;
	case DV_ADD_STRUCTURE: add_structure(args); break;
	case DV_ADD_UNIT: add_unit(args); break;
	case DV_BOOK: Object_Script_Variable4_Link(encode_target(DV_UNIT << 16 | args[0]), encode_target(args[1])); break;
	case DV_COUNT_UP: count_up(House_Get_ByIndex((uint8)args[0])); break;
	case DV_SEED:
		Tools_Random_Seed((uint32)args[0]);
		Tools_RandomLCG_Seed((uint16)args[1]);
		break;
	default: return 0;
	}
	return 1;
}
