/* A toy remake with a state of its own, as a port:
 *
 *   cc toy.c -o toy && dune-verify verify --port ./toy */
#include "dune_port.h"

/* ---- The game ---- */

enum { HARVESTER = 16, WALLS = 6, LANDSCAPE = 9, FIRST_SPICE = 49, SPICE_SHAPES = 32 };

static struct { uint8_t kind, load; uint16_t x, y; } units[102];
static struct { uint16_t ground; uint8_t overlay, has_structure; } tiles[64 * 64];
static uint16_t rubble, sand;
static uint32_t byte_seed, range_seed;

static int draw_byte(void) {
	uint32_t feedback = byte_seed & 255, history = (byte_seed & 0xFF00) | (byte_seed >> 16 & 255);
	uint32_t fresh = (feedback ^ feedback >> 2 ^ ~history >> 15) & 1;
	history = (history << 1 | (feedback >> 1 & 1)) & 0xFFFF;
	feedback = fresh << 7 | feedback >> 1;
	byte_seed = feedback | (history & 0xFF00) | (history & 255) << 16;
	return (int)(feedback ^ history >> 8);
}

static int draw_between(int low, int high) {
	if (low > high) return draw_between(high, low);
	range_seed = range_seed * 22695477u + 1;
	return low + (int)((range_seed >> 16) % 32768 * (uint32_t)(high - low + 1) / 32768);
}

static int harvest(int slot) {
	int at = units[slot].y / 256 * 64 + units[slot].x / 256;
	int is_bare = tiles[at].overlay != rubble && !tiles[at].has_structure;
	int on_spice = is_bare && (unsigned)(tiles[at].ground - sand - FIRST_SPICE) < SPICE_SHAPES;
	if (units[slot].kind != HARVESTER || units[slot].load >= 100 || !on_spice) return 0;
	units[slot].load += draw_byte() % 2;
	return draw_byte() % 32 != 0;
}

/* ---- The port ---- */

/* Each field's name, whether it is compared, and where the game keeps it for index i. */
#define FIELDS(X) \
	X("unit.kind", 0, units[i].kind) X("unit.load", 1, units[i].load) \
	X("unit.x", 0, units[i].x) X("unit.y", 0, units[i].y) \
	X("tile.ground", 0, tiles[i].ground) X("tile.overlay", 0, tiles[i].overlay) \
	X("tile.has_structure", 0, tiles[i].has_structure) \
	X("random.bytes", 1, byte_seed) X("random.ranges", 1, range_seed)

#define LISTED(name, is_compared, place) {name, is_compared},
static const dune_field fields[] = {FIELDS(LISTED)};

static void set(int field, int i, int32_t value) {
#define SET(name, is_compared, place) if (field-- == 0) place = value;
	FIELDS(SET)
}

static int64_t get(int field, int i) {
#define GET(name, is_compared, place) if (field-- == 0) return place;
	FIELDS(GET)
	return 0;
}

static void load_files(void) {
	dune_list map = dune_icon_map();
	if (map.items == NULL) return;
	rubble = (uint16_t)map.items[map.items[WALLS]];
	sand = (uint16_t)map.items[map.items[LANDSCAPE]];
}

static int64_t act(const char *action) {
	if (strcmp(action, "harvest") == 0) return harvest(dune_operand("unit"));
	if (strcmp(action, "draw-byte") == 0) return draw_byte();
	if (strcmp(action, "draw-range") == 0) return draw_between(dune_operand("min"), dune_operand("max"));
	dune_decline("the toy has no status line", 0);
	return 0;
}

int main(void) {
	static const dune_port port = {
		"harvest rng", "harvest status draw-byte draw-range", NULL, "reply",
		fields, sizeof fields / sizeof *fields, set, get, act, load_files,
	};
	return dune_port_serve(&port);
}
