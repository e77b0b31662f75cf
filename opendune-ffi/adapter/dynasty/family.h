/* Dune Dynasty's headers, and OpenDUNE's names for what it has renamed, moved or dropped. */
#include "types.h"

#include "ai.h"
#include "animation.h"
#include "config.h"
#include "enum_string.h"
#include "explosion.h"
#include "gui/gui.h"
#include "house.h"
#include "map.h"
#include "opendune.h"
#include "pool/pool.h"
#include "pool/pool_house.h"
#include "pool/pool_structure.h"
#include "pool/pool_team.h"
#include "pool/pool_unit.h"
#include "scenario.h"
#include "script/script.h"
#include "sprites.h"
#include "structure.h"
#include "team.h"
#include "tile.h"
#include "timer/timer.h"
#include "tools/coord.h"
#include "tools/encoded_index.h"
#include "tools/random_general.h"
#include "tools/random_lcg.h"
#include "unit.h"

enum { TEAM_INDEX_MAX = 16, EXPLOSION_MAX = 32 };
extern const ExplosionCommandStruct *const g_table_explosion[EXPLOSIONTYPE_MAX];

/* What has no one place in its memory, as OpenDUNE would hold it. */
typedef struct View {
	Tile map[TILE_COUNT];
	/* The first of its heap. */
	Explosion explosions[EXPLOSION_MAX];
	OldScenarioStats tallies;
	Unit *selected, *missile;
	uint32 second_clock;
	/* Its own is a constant, and it is given no world in the other mode. */
	bool is_enhanced;
	/* Stands for each variable that it lacks. */
	uint16 lacking;
} View;

#pragma GCC visibility push(hidden)
extern View view;
void begin_world(void);
void update_fog(void);
/* Brings the view up to date, and gives its map. */
const Tile *look_at_world(void);
Tile get_tile(uint32_t n);
void put_tile(uint32_t n, Tile tile);
void set_switches(void);
void set_tally(size_t offset, int32_t value);
uint32 offers_of(const Structure *s);
void run_teams(void);
void make_terrain(uint32 seed);
#pragma GCC visibility pop

/* Its own files need the game's names as they are. */
#ifndef IS_FAMILY_FILE
#define groundTileID groundSpriteID
#define overlayTileID overlaySpriteID
#define isUnveiled isUnveiled_
#define g_mapTileID g_mapSpriteID
#define g_wallTileID g_wallSpriteID
#define g_veiledTileID g_veiledSpriteID
#define g_builtSlabTileID g_builtSlabSpriteID
#define g_landscapeTileID g_landscapeSpriteID
#define g_bloomTileID g_bloomSpriteID
#define g_playerCreditsNoSilo House_Get_ByIndex(g_playerHouseID)->creditsStorageNoSilo
#define g_houseMissileCountdown House_Get_ByIndex(g_playerHouseID)->houseMissileCountdown
#define g_dune2_enhanced view.is_enhanced
#define g_timerGUI view.second_clock
#define g_unitSelected view.selected
#define g_unitHouseMissile view.missile
#define g_structureIndex view.lacking
#define g_minimapPosition view.lacking
/* It counts a seventh house, which no object has. */
#define HOUSE_MAX HOUSE_NEUTRAL

#define Explosion_Get_ByIndex(n) (&view.explosions[n])
#define FIND_ALL {HOUSE_INVALID, 0xFFFF, 0xFFFF}
#define GameLoop_Team run_teams
#define Map_CreateLandscape make_terrain
#define Structure_AI_PickNextToBuild StructureAI_PickNextToBuild
#define Structure_BuildObject Structure_Server_BuildObject
#define Structure_Find Structure_FindNext
#define Structure_GetBuildable offers_of
#define Structure_IsValidBuildLocation(tile, kind) Structure_IsValidBuildLocation(g_playerHouseID, tile, kind)
#define Structure_Place(s, tile) Structure_Place(s, tile, (s)->o.houseID)
#define Structure_SetRepairingState(s, state, button) Structure_Server_SetRepairingState(s, state)
#define Structure_SetState Structure_Server_SetState
#define Structure_SetUpgradingState(s, state, button) Structure_Server_SetUpgradingState(s, state)

/* A figure is read for the player's house, and written for all. */
#define TALLY(name, member) D(name, (uint16)view.tallies.member, set_tally(offsetof(OldScenarioStats, member), value))
#define FIGURE(name, place) D(name, place[g_playerHouseID], for (int house = 0; house < HOUSE_MAX; house++) place[house] = value)
#define FIXED_FIGURE(name, place) T(name, place[g_playerHouseID])

/* No case that needs one of these is given to it. */
#define HAS_SCREEN 0
#define is_window_closed 0
#define click(...) (reject(), 0)
#define load_game(...) (reject(), 0)
#define load_profile() (reject(), 0)
#define save_game() (reject(), 0)
#define start_whole_game(...) reject()
#endif
