/* Finds what changed by comparing the game's memory with a copy taken at the last report. */
#include "game.h"

#include "fields.h"

enum { ITEM_COUNT = STRUCTURE_MAX + UNIT_MAX, SLOTS_A_BLOCK = 16, TILES_A_STRETCH = 256, TILES_A_RUN = 16 };

#define F(name, place) T(name, place)
#define D(name, read, write) T(name, read)

/* A record has room for the fields of the largest part, however many that gains. */
#define T(name, read) + 1
#define ROOM_FOR(part) char part##_room[0 part##_FIELDS];
typedef int32_t Record[sizeof(union { PARTS(ROOM_FOR) })];
typedef int32_t Listing[0 CATALOGUE_FIELDS];
#define SIZE_OF(group) group##_COUNT = 0 group##_FIELDS()
enum { SIZE_OF(STACK), SIZE_OF(FLAG), SIZE_OF(VARIABLE), SIZE_OF(ROUTE), SIZE_OF(TURN) };
#undef T

static const Record ZEROS;

/* A stretch of the map has no copy of its own until it first differs from the blank one. */
typedef struct Stretch {
	Tile tiles[TILES_A_STRETCH];
	uint16 bases[TILES_A_STRETCH];
} Stretch;
static Stretch blank, stretch_copies[TILE_COUNT / TILES_A_STRETCH], *seen_stretches[COUNT_OF(stretch_copies)];
static int first_report, tables_wanted;
static struct {
	House houses[HOUSE_MAX];
	Structure structures[STRUCTURE_INDEX_MAX_HARD];
	Unit units[UNIT_INDEX_MAX];
	Explosion explosions[EXPLOSION_MAX];
	Team teams[TEAM_INDEX_MAX];
	Reinforcement reinforcements[COUNT_OF(g_scenario.reinforcement)];
} slot_copies;
static const union { House house; Structure structure; Unit unit; Explosion explosion; Team team; Reinforcement reinforcement; } zero_block[SLOTS_A_BLOCK];
static struct {
	Record game, interface, screen, scenario;
	char has_copy[PART_COUNT][256 / SLOTS_A_BLOCK];
	int32_t structure_order[STRUCTURE_INDEX_MAX_HARD], unit_order[UNIT_INDEX_MAX];
	Listing catalogue[ITEM_COUNT];
	Scenario whole_scenario;
	char pictures[3 * PICTURE_ROOM];
} seen;
Bytes ini_answer, saved;
static Bytes seen_answer, seen_save;

static int explosion_kind(const Explosion *e)
{
	int kind = EXPLOSIONTYPE_MAX - 1;
	while (kind > 0 && g_table_explosion[kind] != e->commands) kind--;
	return kind;
}

static int32_t product_bits(const StructureInfo *info)
{
	int32_t bits = 0;
	for (size_t n = 0; n < COUNT_OF(info->buildableUnits); n++) {
		if (info->buildableUnits[n] < UNIT_MAX) bits |= 1 << info->buildableUnits[n];
	}
	return bits;
}

#define T(name, read) out[count++] = (int32_t)(read);
#define READER(function, fields, ...) \
	static inline size_t function(int32_t *restrict out, ##__VA_ARGS__) { size_t count = 0; fields return count; }

READER(read_game, GAME_FIELDS)
READER(read_interface, INTERFACE_FIELDS)
#if HAS_SCREEN
READER(read_screen, SCREEN_FIELDS)
#endif
READER(read_tile, TILE_FIELDS, const Tile *t, const uint16 *base)
READER(read_listing, CATALOGUE_FIELDS, const ObjectInfo *info, const int16 *stock)
READER(read_structure_type, STRUCTURE_TABLE_FIELDS, const StructureInfo *it)
READER(read_unit_type, UNIT_TABLE_FIELDS, const UnitInfo *it)
READER(read_house_type, HOUSE_TABLE_FIELDS, uint32_t n)
READER(read_terrain, TERRAIN_TABLE_FIELDS, uint32_t n)
READER(read_layout, LAYOUT_TABLE_FIELDS, uint32_t n)
READER(read_map_size, MAP_TABLE_FIELDS, uint32_t n)
READER(read_order, ORDER_TABLE_FIELDS, uint32_t n)
READER(read_explosion_step, EXPLOSION_TABLE_FIELDS, const ExplosionCommandStruct *step)
READER(read_animation_step, ANIMATION_TABLE_FIELDS, const AnimationCommandStruct *step)
READER(read_probe, PROBE_TABLE_FIELDS, uint32_t n)
READER(read_side, SIDE_TABLE_FIELDS, uint32_t n)
READER(read_scenario, SCENARIO_FIELDS)

/* For a short, fixed size this is a few instructions, where memcmp is a call. */
static inline int is_same(const void *one, const void *other, size_t size)
{
	typedef uint64_t Chunk __attribute__((vector_size(16), aligned(1), may_alias));
	if (size < sizeof(Chunk)) return memcmp(one, other, size) == 0;
	Chunk differing = {0};
	for (size_t n = 0; n < size; n += sizeof(Chunk)) {
		size_t start = n + sizeof(Chunk) <= size ? n : size - sizeof(Chunk);
		differing |= *(const Chunk *)((const char *)one + start) ^ *(const Chunk *)((const char *)other + start);
	}
	return (differing[0] | differing[1]) == 0;
}

/* Few of a slot's fields change at a time, so these compare them in place. */
#undef T
#define T(name, read) \
	*side = old, before = (int32_t)(read); \
	*side = now; \
	if (__builtin_expect(before != (int32_t)(read), 0)) report_change(field, (int32_t)(read)); \
	field++;
#undef WITHIN
#define WITHIN(place, group, record) { \
	*side = old; \
	const void *earlier = &(place); \
	*side = now; \
	if (is_same(earlier, &(place), sizeof(place))) field += group##_COUNT; \
	else { group##_FIELDS(record) } \
}
#define COMPARER(function, fields, Type, variable) \
	static void function(uint32_t field, const Type *old, const Type *now) { const Type *variable, **side = &variable; int32_t before; fields }

COMPARER(compare_house, HOUSE_FIELDS, House, h)
COMPARER(compare_structure, STRUCTURE_FIELDS, Structure, it)
COMPARER(compare_unit, UNIT_FIELDS, Unit, it)
COMPARER(compare_explosion, EXPLOSION_FIELDS, Explosion, e)
COMPARER(compare_team, TEAM_FIELDS, Team, t)
COMPARER(compare_reinforcement, REINFORCEMENT_FIELDS, Reinforcement, r)

#undef WITHIN
#define WITHIN(place, group, record) group##_FIELDS(record)
#undef T
#define T(name, read) #name " "

const char *dv_field_names(uint32_t part)
{
#define NAMES_OF(part) part##_FIELDS,
	static const char *const names[] = {PARTS(NAMES_OF)};
	return part < COUNT_OF(names) ? names[part] : NULL;
}

void blank_the_map(Tile tile, uint16 base)
{
	fill_map(tile);
	for (int n = 0; n < TILES_A_STRETCH; n++) memcpy(&blank.tiles[n], &tile, sizeof tile);
	for (int n = 0; n < TILES_A_STRETCH; n++) blank.bases[n] = base;
	for (size_t n = 0; n < COUNT_OF(seen_stretches); n++) {
		memcpy(&g_mapTileID[n * TILES_A_STRETCH], blank.bases, sizeof blank.bases);
		seen_stretches[n] = &blank;
	}
}

void observe_from_blank(void)
{
	memset(&seen, 0, sizeof seen);
	first_report = 1;
	ini_answer.length = seen_answer.length = saved.length = seen_save.length = 0;
	tables_wanted = 0;
	report_take();
}

void observe_tables_next(void)
{
	tables_wanted = 1;
}

static void observe_tile(const Tile *map, uint32_t n)
{
	Record old, now;
	uint32_t stretch = n / TILES_A_STRETCH, at = n % TILES_A_STRETCH;
	Stretch *copy = &stretch_copies[stretch];
	if (seen_stretches[stretch] != copy) *(seen_stretches[stretch] = copy) = blank;
	read_tile(old, &copy->tiles[at], &copy->bases[at]);
	report_record(PART_TILE, n, old, now, read_tile(now, &map[n], &g_mapTileID[n]));
	copy->tiles[at] = map[n];
	copy->bases[at] = g_mapTileID[n];
}

static void observe_tiles(const Tile *map)
{
	Record now;
	if (first_report) report_record(PART_DEFAULT_TILE, 0, ZEROS, now, read_tile(now, blank.tiles, blank.bases));
	for (uint32_t start = 0; start < TILE_COUNT; start += TILES_A_STRETCH) {
		const Stretch *old = seen_stretches[start / TILES_A_STRETCH];
		const Tile *tiles = &map[start];
		const uint16 *bases = &g_mapTileID[start];
		/* Most of the map is as it was, so long runs are tried before short ones. */
		if (memcmp(tiles, old->tiles, sizeof old->tiles) == 0 && memcmp(bases, old->bases, sizeof old->bases) == 0) continue;
#define ARE_SAME(n, count) \
	(is_same(&tiles[n], &old->tiles[n], count * sizeof *tiles) & is_same(&bases[n], &old->bases[n], count * sizeof *bases))
		for (uint32_t run = 0; run < TILES_A_STRETCH; run += TILES_A_RUN) {
			if (ARE_SAME(run, TILES_A_RUN)) continue;
			for (uint32_t n = run; n < run + TILES_A_RUN; n++) {
				if (!ARE_SAME(n, 1)) observe_tile(map, start + n);
			}
		}
	}
}

/* Every slot is looked at, used or not: the game reads freed ones through stale references.
 * Where a pool is one whole array, a block that is as it was is passed over at once.
 * A block has no copy until it first differs from zeros, which spares clearing and reading it. */
#define OBSERVE_SLOTS(part, name, get, compare) { \
	enum { COUNT = COUNT_OF(slot_copies.name), SIZE = sizeof slot_copies.name[0] }; \
	const __typeof__(slot_copies.name[0]) *first = get(0); \
	int is_whole = get(COUNT - 1) == first + COUNT - 1; \
	for (uint32_t start = 0; start < COUNT; start += SLOTS_A_BLOCK) { \
		uint32_t count = COUNT - start < SLOTS_A_BLOCK ? COUNT - start : SLOTS_A_BLOCK; \
		__typeof__(slot_copies.name[0]) *copies = slot_copies.name; \
		char *has_copy = &seen.has_copy[part][start / SLOTS_A_BLOCK]; \
		if (is_whole && memcmp(first + start, *has_copy ? &copies[start] : (const void *)&zero_block, count * SIZE) == 0) continue; \
		if (!*has_copy) memset(&copies[start], 0, count * SIZE); \
		*has_copy = 1; \
		for (uint32_t n = start; n < start + count; n++) { \
			const __typeof__(*first) *now = is_whole ? first + n : get(n); \
			if (is_same(now, &copies[n], SIZE)) continue; \
			compare(part << 24 | n << 8, &copies[n], now); \
			memcpy(&copies[n], now, SIZE); \
		} \
	} \
}

static void observe_order(uint32_t part, int32_t *old, const int32_t *now, uint32_t count)
{
	for (uint32_t n = 0; n < count && (old[n] != 0 || now[n] != 0); n++) {
		if (old[n] != now[n]) report_record(part, n, &old[n], &now[n], 1);
		old[n] = now[n];
	}
}

uint32_t list_structures(int32_t *order)
{
	PoolFindStruct find = FIND_ALL;
	uint32_t count = 0;
	/* Only a lenient walk includes what is off the map. */
	g_validateStrictIfZero++;
	for (Structure *s; (s = Structure_Find(&find)) != NULL;) {
		if (s->o.index < STRUCTURE_INDEX_MAX_SOFT) order[count++] = s->o.index + 1;
	}
	g_validateStrictIfZero--;
	return count;
}

static void observe_structure_order(void)
{
	int32_t order[STRUCTURE_INDEX_MAX_HARD] = {0};
	list_structures(order);
	observe_order(PART_STRUCTURE_ORDER, seen.structure_order, order, COUNT_OF(order));
}

static void observe_unit_order(void)
{
	int32_t order[UNIT_INDEX_MAX] = {0};
	for (uint32_t n = 0; n < g_unitFindCount && n < UNIT_INDEX_MAX; n++) order[n] = g_unitFindArray[n]->o.index + 1;
	observe_order(PART_UNIT_ORDER, seen.unit_order, order, COUNT_OF(order));
}

static void observe_catalogue(void)
{
	static const int16 no_stock = 0;
	Listing now[ITEM_COUNT];
	for (uint32_t n = 0; n < STRUCTURE_MAX; n++) read_listing(now[n], &g_table_structureInfo[n].o, &no_stock);
	for (uint32_t n = 0; n < UNIT_MAX; n++) read_listing(now[STRUCTURE_MAX + n], &g_table_unitInfo[n].o, &g_starportAvailable[n]);
	if (is_same(now, seen.catalogue, sizeof now)) return;
	for (uint32_t n = 0; n < ITEM_COUNT; n++) report_record(PART_CATALOGUE, n, seen.catalogue[n], now[n], COUNT_OF(now[n]));
	memcpy(seen.catalogue, now, sizeof now);
}

static void observe_tables(void)
{
	Record now;
#define TABLE(part, count, read) for (uint32_t n = 0; n < (count); n++) report_record(part, n, ZEROS, now, read);
	TABLE(PART_STRUCTURE_TABLE, STRUCTURE_MAX, read_structure_type(now, &g_table_structureInfo[n]))
	TABLE(PART_UNIT_TABLE, UNIT_MAX, read_unit_type(now, &g_table_unitInfo[n]))
	TABLE(PART_HOUSE_TABLE, HOUSE_MAX, read_house_type(now, n))
	TABLE(PART_TERRAIN_TABLE, LST_MAX, read_terrain(now, n))
	TABLE(PART_LAYOUT_TABLE, STRUCTURE_MAX * 16, read_layout(now, n))
	TABLE(PART_MAP_TABLE, COUNT_OF(g_mapInfos), read_map_size(now, n))
}

/* These parts come after the scenario's. A list of steps ends at its first stop. */
static void observe_later_tables(void) {
	enum { EXPLOSION_ROOM = 100, ANIMATION_ROOM = 16, WRECKS = 8, PROBED_WIDTHS = 17 };
	Record now;
	uint32_t row = 0;
	TABLE(PART_ORDER_TABLE, ACTION_MAX, read_order(now, n))
#define STEPS(part, room, steps, read) \
	for (uint32_t n = 0; n < COUNT_OF(steps) && steps[n].command != 0; n++) report_record(part, row * room + n, ZEROS, now, read(now, &steps[n]));
	for (; row < EXPLOSIONTYPE_MAX; row++) {
		STEPS(PART_EXPLOSION_TABLE, EXPLOSION_ROOM, (*(const ExplosionCommandStruct (*)[EXPLOSION_ROOM])g_table_explosion[row]), read_explosion_step)
	}
#define ANIMATIONS(table, count) \
	for (uint32_t k = 0; k < (count); k++, row++) STEPS(PART_ANIMATION_TABLE, ANIMATION_ROOM, table[k], read_animation_step)
	row = 0;
	ANIMATIONS(g_table_animation_unitMove, COUNT_OF(g_table_animation_unitMove))
	ANIMATIONS(g_table_animation_unitScript1, COUNT_OF(g_table_animation_unitScript1))
	ANIMATIONS(g_table_animation_unitScript2, COUNT_OF(g_table_animation_unitScript2))
	ANIMATIONS(g_table_animation_map, WRECKS)
	ANIMATIONS(g_table_animation_structure, COUNT_OF(g_table_animation_structure))
	TABLE(PART_PROBE_TABLE, PROBED_WIDTHS * 8, read_probe(now, n))
	TABLE(PART_SIDE_TABLE, COUNT_OF(g_table_mapDiff), read_side(now, n))
}

static void observe_byte(uint32_t part, uint32_t n, char old, char now)
{
	if (old != now) report_record(part, n, &(int32_t){(uint8)old}, &(int32_t){(uint8)now}, 1);
}

/* What lies after the end of a name is left over from its default, and is never read. */
static void observe_pictures(void)
{
	char now[sizeof seen.pictures];
	for (uint32_t n = 0; n < sizeof now; n += PICTURE_ROOM) strncpy(&now[n], PICTURE(n), PICTURE_ROOM);
	if (is_same(now, seen.pictures, sizeof now)) return;
	for (uint32_t n = 0; n < sizeof now; n++) observe_byte(PART_PICTURES, n, seen.pictures[n], now[n]);
	memcpy(seen.pictures, now, sizeof now);
}

static const Reinforcement *reinforcement(uint32_t n)
{
	return &g_scenario.reinforcement[n];
}

static inline void observe_whole(uint32_t part, int32_t *before, size_t (*read)(int32_t *restrict)) {
	Record now;
	size_t count = read(now);
	report_record(part, 0, before, now, count);
	memcpy(before, now, count * sizeof now[0]);
}

static void observe_scenario(void)
{
	observe_whole(PART_SCENARIO, seen.scenario, read_scenario);
	int changed = memcmp(&g_scenario, &seen.whole_scenario, sizeof g_scenario) != 0;
	if (changed) memcpy(&seen.whole_scenario, &g_scenario, sizeof g_scenario);
	if (changed) observe_pictures();
	OBSERVE_SLOTS(PART_TEAM, teams, Team_Get_ByIndex, compare_team)
	if (changed) OBSERVE_SLOTS(PART_REINFORCEMENT, reinforcements, reinforcement, compare_reinforcement)
}

static void observe_bytes(uint32_t part, Bytes *before, Bytes *now)
{
	for (uint32_t n = 0; now->is_new && (n < before->length || n < now->length); n++) {
		char byte = n < now->length ? now->bytes[n] : '\0';
		observe_byte(part, n, n < before->length ? before->bytes[n] : '\0', byte);
		before->bytes[n] = byte;
	}
	before->length = now->length;
	now->is_new = 0;
}

dv_report dv_observe(void)
{
	const Tile *map = look_at_world();
	observe_whole(PART_GAME, seen.game, read_game);
	observe_tiles(map);
	OBSERVE_SLOTS(PART_HOUSE, houses, House_Get_ByIndex, compare_house)
	OBSERVE_SLOTS(PART_STRUCTURE, structures, Structure_Get_ByIndex, compare_structure)
	observe_structure_order();
	OBSERVE_SLOTS(PART_UNIT, units, Unit_Get_ByIndex, compare_unit)
	observe_unit_order();
	OBSERVE_SLOTS(PART_EXPLOSION, explosions, Explosion_Get_ByIndex, compare_explosion)
	observe_catalogue();
	if (tables_wanted) observe_tables();
	observe_scenario();
	observe_bytes(PART_INI_ANSWER, &seen_answer, &ini_answer);
	if (tables_wanted) observe_later_tables();
	if (has_main_loop) observe_whole(PART_INTERFACE, seen.interface, read_interface);
#if HAS_SCREEN
	if (is_real_time()) observe_whole(PART_SCREEN, seen.screen, read_screen);
#endif
	observe_bytes(PART_SAVED, &seen_save, &saved);
	first_report = tables_wanted = 0;
	return report_take();
}
