/* Stands in for Dune Dynasty's data files, screen, speakers and timers. */
#define IS_FAMILY_FILE
#include "game.h"

#include "stand_ins.h"
#include "shared_stand_ins.h"

/* Loading a campaign resets some switches, and then looks for its files before it uses them. */
static bool has_file(void) {
	if (is_starting_up) set_switches();
	return !is_starting_up;
}

static void *read_file(int folder, const char *name) {
	(void)folder;
	return read_whole_file(name);
}

/* The game shows only the player's, and each only once. */
static void show_hint(enum HouseType house, uint16 id) {
	report_event((dv_event){{EVENT_HINT, id, house != g_playerHouseID}});
}

static uint16 show_message(const char *text) {
	report_message(text);
	return 0;
}

static void show_ending(bool has_won) {
	report_event((dv_event){{EVENT_HINT, has_won ? STR_YOU_HAVE_SUCCESSFULLY_COMPLETED_YOUR_MISSION : STR_YOU_HAVE_FAILED_YOUR_MISSION}});
	ending = has_won ? WON : LOST;
}

dv_landmarks dv_get_landmarks(void) {
	return (dv_landmarks){
		NAME_OF(House_Get_ByIndex),
		"A5_ Audio_ AudioA5_ File_ Font_ GFX_ GUI_Draw GUI_Widget_ Input_ InputA5_ MenuBar_ Mouse_ Prim_ Shape_ "
		"Sprites_ Timer_Sleep Video_ VideoA5_ Viewport_Draw WSA_",
	};
}

dv_picture dv_get_picture(void) {
	reject();
}

const dv_intercept *dv_intercepts(void) {
#define DRAWS(name) MAY_USE(nothing, name)
	static const dv_intercept all[] = {
		LISTED_HEAP, USE(complain, Error), USE(complain, Warning),
		USE(has_file, File_Exists_Ex), USE(read_file, File_ReadWholeFile_Ex), USE(nothing, Sprites_LoadTiles),
		USE(line_of_text, String_Get_ByIndex), MAY_USE(nothing, String_ReloadCampaignStrings),

		USE(show_text, GUI_DisplayText), USE(show_hint, GUI_DisplayHint), USE(show_message, GUI_DisplayModalMessage),
		USE(show_ending, MenuBar_DisplayWinLose), USE(play_on_map, Audio_PlaySoundAtTile), USE(play, Audio_PlaySound),
		USE(speak, Audio_PlayVoice), USE(speak, Audio_PlayVoiceAtTile), MAY_USE(nothing, Audio_PlaySample),
		MAY_USE(nothing, Audio_PlayEffect), MAY_USE(nothing, Audio_Poll),

		USE(read_timer, Timer_GetTimer), USE(next_event, Timer_WaitForEvent), USE(is_last_event, Timer_QueueIsEmpty),
		USE(nothing, Timer_SetTimer), MAY_USE(nothing, InputA5_Tick), MAY_USE(nothing, Input_IsInputAvailable),
		MAY_USE(nothing, Input_Test), MAY_USE(nothing, GUI_Widget_HandleEventsKey),

		DRAWS(A5_InitTransform), DRAWS(A5_SaveTransform), DRAWS(A5_UseTransform), DRAWS(ChatBox_DrawInGame),
		DRAWS(GUI_DrawStatusBarText), DRAWS(GUI_Palette_CreateRemap), DRAWS(GUI_PaletteAnimate),
		DRAWS(GUI_Widget_ActionPanel_Draw), DRAWS(GUI_Widget_Draw), DRAWS(GUI_Widget_DrawAll),
		DRAWS(GUI_Widget_DrawBorder), DRAWS(GUI_Widget_Viewport_Draw), DRAWS(GUI_Widget_Viewport_RedrawMap),
		DRAWS(MenuBar_DrawCredits), DRAWS(MenuBar_StartRadarAnimation), DRAWS(Prim_FillRect_i),
		DRAWS(Shape_DrawRemap), DRAWS(VideoA5_DrawCPSSpecial), DRAWS(Video_SetClippingArea),
		DRAWS(Video_SetCursor), DRAWS(VideoA5_Tick),
		{NULL, NULL, 0, 0},
	};
	return all;
}
