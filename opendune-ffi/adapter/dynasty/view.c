/* Reads and writes what Dune Dynasty keeps otherwise than OpenDUNE: fog, explosions, scores and offers. */
#define IS_FAMILY_FILE
#include "game.h"

#include "mods/landscape.h"

enum { FOG_PICTURES = 16, ALL_SIDES = 0xF };

View view;
static int has_fog;

static int is_fog(uint16 picture) {
	return picture <= g_veiledSpriteID && picture > g_veiledSpriteID - FOG_PICTURES;
}

static inline uint32_t bits_of(Tile tile) {
	uint32_t bits;
	memcpy(&bits, &tile, sizeof bits);
	return bits;
}

/* Fog is kept apart for each house. A tile shows the player's, over anything else that lies on it.
 * This is much of what a case costs, so it works on the tile as one word. */
static inline uint32_t seen_by(uint32_t player, uint32_t n) {
	const FogOfWarTile *fog = &g_mapVisible[n];
	uint32_t bits = bits_of(g_map[n]) | (fog->isUnveiled & player ? bits_of((Tile){.isUnveiled_ = 1}) : 0);
	/* This keeps a compiler from using vectors, which are slower for words that lie so far apart. */
	__asm__("" : "+r"(bits));
	if (__builtin_expect(fog->fogSpriteID == 0, 1)) return bits;
	return (bits & ~bits_of((Tile){.overlaySpriteID = 0x7F})) | fog->fogSpriteID * bits_of((Tile){.overlaySpriteID = 1});
}

Tile get_tile(uint32_t n) {
	Tile tile;
	uint32_t bits = seen_by(1u << g_playerHouseID, n);
	memcpy(&tile, &bits, sizeof tile);
	return tile;
}

void put_tile(uint32_t n, Tile tile) {
	FogOfWarTile *fog = &g_mapVisible[n];
	fog->isUnveiled = tile.isUnveiled_ ? FLAG_HOUSE_ALL : 0;
	fog->fogOverlayBits = tile.isUnveiled_ ? 0 : ALL_SIDES;
	fog->fogSpriteID = is_fog(tile.overlaySpriteID) ? tile.overlaySpriteID : 0;
	has_fog |= !tile.isUnveiled_;
	if (fog->fogSpriteID != 0) tile.overlaySpriteID = 0;
	tile.isUnveiled_ = 0;
	g_map[n] = tile;
}

void fill_map(Tile tile) {
	has_fog = 0;
	memset(g_mapVisible, 0, sizeof g_mapVisible[0]);
	put_tile(0, tile);
	/* Long copies from a start that stays in the cache are the quickest. */
	for (size_t filled = 1, count; filled < TILE_COUNT; filled += count) {
		count = filled < 128 ? filled : 128;
		memcpy(&g_map[filled], g_map, count * sizeof g_map[0]);
		memcpy(&g_mapVisible[filled], g_mapVisible, count * sizeof g_mapVisible[0]);
	}
}

/* The game does this as it draws, and its rules read the result. */
void update_fog(void) {
	if (has_fog) Map_Client_UpdateFogOfWar();
}

/* Its generator leaves the fog to the loading of a scenario. */
void make_terrain(uint32 seed) {
	Map_ResetFogOfWar();
	has_fog = 1;
	Map_CreateLandscape(seed, NULL, g_map);
}

void clear_mission(void) {
	Game_Init();
	has_fog = 1;
}

const Tile *look_at_world(void) {
	uint32_t player = 1u << g_playerHouseID;
#pragma GCC unroll 4
	for (uint32_t n = 0; n < TILE_COUNT; n++) memcpy(&view.map[n], &(uint32_t){seen_by(player, n)}, sizeof view.map[n]);
	memset(view.explosions, 0, sizeof view.explosions);
	/* The heap starts at 1. */
	for (int n = 1; n < Explosion_Get_NumActive() && n <= EXPLOSION_MAX; n++) view.explosions[n - 1] = *Explosion_Get_ByIndex(n);
	Scenario_GetOldStats(g_playerHouseID, &view.tallies);
	uint16 missile = House_Get_ByIndex(g_playerHouseID)->houseMissileID;
	view.missile = has_main_loop && missile != UNIT_INDEX_INVALID ? Unit_Get_ByIndex(missile) : NULL;
	view.selected = Unit_FirstSelected(NULL);
	view.lacking = 0;
	return view.map;
}

/* A tally is a sum over houses, so the change goes to one of them. */
void set_tally(size_t offset, int32_t value) {
	enum HouseType own = g_playerHouseID, enemy = HOUSE_HARKONNEN;
	while (House_AreAllied(own, enemy)) enemy = below(HOUSE_NEUTRAL, enemy + 1);
	Scenario_GetOldStats(own, &view.tallies);
	int32_t more = value - *(const uint16 *)((const char *)&view.tallies + offset);
	switch (offset) {
	case offsetof(OldScenarioStats, score): g_scenario.score[own] += (int16)more; break;
	case offsetof(OldScenarioStats, killedAllied): g_scenario.unitsLost[own] += more; break;
	case offsetof(OldScenarioStats, killedEnemy): g_scenario.unitsLost[enemy] += more; break;
	case offsetof(OldScenarioStats, destroyedAllied): g_scenario.structuresLost[own] += more; break;
	case offsetof(OldScenarioStats, destroyedEnemy): g_scenario.structuresLost[enemy] += more; break;
	case offsetof(OldScenarioStats, harvestedAllied): g_scenario.spiceHarvested[own] += more; break;
	case offsetof(OldScenarioStats, harvestedEnemy): g_scenario.spiceHarvested[enemy] += more; break;
	}
}

/* It answers for one item at a time, and OpenDUNE with a bit for each. A starport has them all. */
uint32 offers_of(const Structure *s) {
	const uint8 *products = g_table_structureInfo[s->o.type].buildableUnits;
	uint32 bits = s->o.type == STRUCTURE_STARPORT ? ~0u : 0;
	if (s->o.type == STRUCTURE_CONSTRUCTION_YARD) {
		for (int kind = 0; kind < STRUCTURE_MAX; kind++) bits |= (uint32)(Structure_GetAvailable_ConstructionYard(s, kind) > 0) << kind;
	} else if (s->o.type != STRUCTURE_STARPORT) {
		for (int n = 0; n < 8; n++) bits |= Structure_GetAvailable_Factory(s, n) > 0 ? 1u << products[n] : 0;
	}
	return bits;
}
