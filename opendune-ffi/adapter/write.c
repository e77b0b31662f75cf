/* Writes one field into the game's memory: to set a case up, or for a test that alters it. */
#include "game.h"

#include "fields.h"

#define F(name, place) D(name, , place = value)
#define D(name, read, write) if (number-- == 0) { write; return; }
#define T(name, read) if (number-- == 0) reject();
#define WRITER(function, fields, ...) \
	static void function(uint32_t number, int32_t value, ##__VA_ARGS__) { fields reject(); }

WRITER(write_game, GAME_FIELDS)
WRITER(write_interface, INTERFACE_FIELDS)
#if HAS_SCREEN
WRITER(write_screen, SCREEN_FIELDS)
#endif
WRITER(write_tile, TILE_FIELDS, Tile *t, uint16 *base)
WRITER(write_house, HOUSE_FIELDS, House *h)
WRITER(write_structure, STRUCTURE_FIELDS, Structure *it)
WRITER(write_unit, UNIT_FIELDS, Unit *it)
WRITER(write_explosion, EXPLOSION_FIELDS, Explosion *e)
WRITER(write_listing, CATALOGUE_FIELDS, ObjectInfo *info, int16 *stock)
WRITER(write_structure_type, STRUCTURE_TABLE_FIELDS, StructureInfo *it)
WRITER(write_unit_type, UNIT_TABLE_FIELDS, UnitInfo *it)
WRITER(write_scenario, SCENARIO_FIELDS)
WRITER(write_team, TEAM_FIELDS, Team *t)
WRITER(write_reinforcement, REINFORCEMENT_FIELDS, Reinforcement *r)

void set_unit_field(Unit *unit, uint32_t number, int32_t value)
{
	write_unit(number, value, unit);
}

/* Brings a listed structure to a place in the order, in exchange for the one that is there. The
 * list is file-static, so each structure in turn is freed and allocated again, which puts it last. */
static void move_structure(uint16 place, int32_t slot)
{
	int32_t order[STRUCTURE_INDEX_MAX_HARD] = {0};
	uint32_t count = list_structures(order), from = 0;
	while (order[below(count, (int32_t)from)] != slot + 1) from++;
	order[from] = order[below(count, place)];
	order[place] = slot + 1;
	for (uint32_t n = 0; n < count; n++) {
		Structure *s = Structure_Get_ByIndex((uint16)(order[n] - 1)), kept = *s;
		Structure_Free(s);
		Structure_Allocate(kept.o.index, kept.o.type);
		*s = kept;
	}
}

static void alter_tile(uint16 n, uint32_t number, int32_t value)
{
	Tile tile = get_tile(n);
	write_tile(number, value, &tile, &g_mapTileID[n]);
	put_tile(n, tile);
}

static void write_byte(Bytes *it, uint16 n, char byte)
{
	while (it->length <= n) it->bytes[it->length++] = '\0';
	it->bytes[n] = byte;
	it->is_new = 1;
}

void set_field(uint32_t field, int32_t value)
{
#define RECORD(count) ((uint16)below(count, n))
	uint32_t number = field & 0xFF;
	uint16 n = (uint16)(field >> 8);
	switch (field >> 24) {
	case PART_GAME: write_game(number, value); break;
	case PART_INTERFACE: write_interface(number, value); break;
#if HAS_SCREEN
	case PART_SCREEN: write_screen(number, value); break;
#endif
	case PART_TILE: alter_tile(RECORD(TILE_COUNT), number, value); break;
	case PART_HOUSE: write_house(number, value, House_Get_ByIndex((uint8)RECORD(HOUSE_MAX))); break;
	case PART_STRUCTURE: write_structure(number, value, Structure_Get_ByIndex(RECORD(STRUCTURE_INDEX_MAX_HARD))); break;
	case PART_STRUCTURE_ORDER: move_structure(n, below(STRUCTURE_INDEX_MAX_HARD + 1, value) - 1); break;
	case PART_UNIT: write_unit(number, value, Unit_Get_ByIndex(RECORD(UNIT_INDEX_MAX))); break;
	case PART_UNIT_ORDER: g_unitFindArray[RECORD(UNIT_INDEX_MAX)] = Unit_Get_ByIndex((uint16)below(UNIT_INDEX_MAX, (uint16)value - 1)); break;
	case PART_EXPLOSION: write_explosion(number, value, Explosion_Get_ByIndex(RECORD(EXPLOSION_MAX))); break;
	case PART_CATALOGUE:
		n = (uint16)below(UNIT_MAX, n - STRUCTURE_MAX);
		write_listing(number, value, &g_table_unitInfo[n].o, &g_starportAvailable[n]);
		break;
	case PART_STRUCTURE_TABLE: write_structure_type(number, value, &g_table_structureInfo[RECORD(STRUCTURE_MAX)]); break;
	case PART_UNIT_TABLE: write_unit_type(number, value, &g_table_unitInfo[RECORD(UNIT_MAX)]); break;
	case PART_SCENARIO: write_scenario(number, value); break;
	case PART_PICTURES: PICTURE(RECORD(3 * PICTURE_ROOM))[n % PICTURE_ROOM] = (char)value; break;
	case PART_TEAM: write_team(number, value, Team_Get_ByIndex(RECORD(TEAM_INDEX_MAX))); break;
	case PART_REINFORCEMENT: write_reinforcement(number, value, &g_scenario.reinforcement[RECORD(COUNT_OF(g_scenario.reinforcement))]); break;
	case PART_INI_ANSWER: write_byte(&ini_answer, n, (char)value); break;
	case PART_SAVED: write_byte(&saved, n, (char)value); break;
	default: reject();
	}
}
