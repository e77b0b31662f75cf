/* Gives the game its picture numbers: a table of where each group starts, then the groups. */
#include "game.h"

enum { GROUPS = ICM_ICONGROUP_EOF, GROUP_SIZE = 90, PICTURE_COUNT = 512 };
typedef uint16 IconMap[GROUPS + GROUPS * GROUP_SIZE];

static void use(uint16 *map) {
	g_iconMap = map;
	g_wallTileID = map[map[ICM_ICONGROUP_WALLS]];
	g_veiledTileID = map[map[ICM_ICONGROUP_FOG_OF_WAR] + 16];
	g_builtSlabTileID = map[map[ICM_ICONGROUP_CONCRETE_SLAB] + 2];
	g_landscapeTileID = map[map[ICM_ICONGROUP_LANDSCAPE]];
	g_bloomTileID = map[map[ICM_ICONGROUP_SPICE_BLOOM]];
}

void supply_made_up_pictures(void) {
	static IconMap map;
	static const uint16 first[ICM_ICONGROUP_HOUSE_PALACE] = {0, 1, 12, 23, 40, 50, 33, 108, 124, 127, 208};
	for (uint16 group = 0; group < GROUPS; group++) {
		uint16 start = group < COUNT_OF(first) ? first[group] : 210 + 16 * (group - COUNT_OF(first));
		map[group] = GROUPS + group * GROUP_SIZE;
		for (uint16 n = 0; n < GROUP_SIZE; n++) map[map[group] + n] = (start + n) % PICTURE_COUNT;
	}
	use(map);
}

void supply_pictures(void) {
	static IconMap map;
	size_t length;
	const char *file = take_text(&length);
	memcpy(map, file, (size_t)below(sizeof map + 1, (int32_t)length));
	for (int group = 0; group < GROUPS; group++) below(COUNT_OF(map) - GROUP_SIZE + 1, map[group]);
	use(map);
}
