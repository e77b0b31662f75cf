/* Stands in for OpenDUNE's data files, screen and speakers. */
#include "game.h"

#include "audio/sound.h"
#include "shared_stand_ins.h"

/* The player closes it at once. A hint and the end of a mission are shown this way too. */
static uint16 show_message(const char *text) {
	int id = report_message(text);
	if (id == STR_YOU_HAVE_SUCCESSFULLY_COMPLETED_YOUR_MISSION) end_mission(WON);
	if (id == STR_YOU_HAVE_FAILED_YOUR_MISSION) end_mission(LOST);
	return message_key;
}

/* In real time these three only listen, and the game's own function runs. */
static uint16 hear_message(const char *text, unsigned sprite) {
	uint16 key;
	report_message(text);
	CALL_OWN(hear_message, key = GUI_DisplayModalMessage("%s", sprite, text));
	return key;
}

static void hear_speech(uint16 id) {
	report_event((dv_event){{EVENT_SPEECH, id}});
	CALL_OWN(hear_speech, Sound_Output_Feedback(id));
}

static FactoryResult hear_menu(bool of_yard, bool of_starport, uint16 upgrade_price) {
	FactoryResult result;
	CALL_OWN(hear_menu, result = GUI_DisplayFactoryWindow(of_yard, of_starport, upgrade_price));
	report_menu();
	return result;
}

static void win(void) {
	end_mission(WON);
}

static void lose(void) {
	end_mission(LOST);
}

/* As if Cancel were pressed in the window that asks for a save's name. */
static uint16 cancel_saving(void) {
	return 0x801F;
}

/* Where the main loop would read the mouse, a frame ends. Any other widgets are a menu's. */
static uint16 handle_events(Widget *widgets) {
	if (widgets == g_widgetLinkedListHead) leave_game_stack();
	else answer_menu();
	return 0;
}

static uint16 test_key(void) {
	return (uint16)shift_is_held;
}

static uint16 show_hint(uint16 id)
{
	report_event((dv_event){{EVENT_HINT, id}});
	return 0;
}

/* The words of an announcement come this way too, unless the compiler has inlined that call. */
static void play_voice(int16 id)
{
	enum { FIRST_WORD = 29 };
	if (id < FIRST_WORD) play(id);
}

static FactoryResult show_menu(bool of_yard, bool of_starport, uint16 upgrade_price)
{
	(void)of_starport;
	report_event((dv_event){{EVENT_MENU, of_yard, upgrade_price}});
	g_factoryWindowItems[0] = (FactoryWindowItem){.objectType = (uint16)menu_choice, .amount = menu_choice != NO_ITEM};
	return FACTORY_BUY;
}

/* Lets a wait come to its end at once. No rule reads these two timers. */
static void pass_a_tick_asleep(void)
{
	g_timerSleep++;
	if (g_timerTimeout != 0) g_timerTimeout--;
}

dv_landmarks dv_get_landmarks(void)
{
	return (dv_landmarks){
		NAME_OF(House_Get_ByIndex),
		"GFX_ Video_ Font_ Sprite_ Sprites_ WSA_ GUI_Draw GUI_Mouse_ GUI_Palette GUI_Screen_ GUI_Widget_Draw "
		"Driver_ Drivers_ DSP_ MPU_ Music_ Sound_ Voice_ File_ ChunkFile_ Input_ Mouse_ Timer_",
	};
}

const dv_intercept *dv_intercepts(void)
{
/* The main loop runs the game's own. */
#define INTERFACE(replacement, name) ENTRY(replacement, name, 0, MODES(DV_RULES, DV_RULES))
/* It tells the player something, or only draws. It runs only with a screen. */
#define TELLS(replacement, name) ENTRY(replacement, name, 0, MODES(DV_RULES, DV_REAL_TIME))
#define DRAWS(name) ENTRY(nothing, name, 1, MODES(DV_RULES, DV_REAL_TIME))
#define LISTEN(replacement, name) ENTRY(replacement, name, 0, MODES(DV_REAL_TIME, DV_REAL_TIME))
/* The machine, which runs only in a window or not at all. */
#define DISPLAY(replacement, name) ENTRY(replacement, name, 1, MODES(DV_RULES, DV_SCREEN))
#define MACHINE(replacement, name) ENTRY(replacement, name, 1, MODES(DV_REAL_TIME, DV_WINDOW))
#define WINDOW(replacement, name) ENTRY(replacement, name, 1, MODES(DV_WINDOW, DV_WINDOW))
	static const dv_intercept all[] = {
		/* With a screen, this is all that is not the game's own. */
		ENTRY(complain, Error, 0, MODES(DV_RULES, DV_WINDOW)), ENTRY(nothing, CrashLog_Init, 1, MODES(DV_RULES, DV_WINDOW)),
		MACHINE(nothing, Warning), MACHINE(await_key, Input_WaitForValidInput),
		MACHINE(open_speakers, Drivers_All_Init), MACHINE(is_speaking, Driver_Voice_IsPlaying),
		MACHINE(is_tune_playing, Driver_Music_IsPlaying), MACHINE(play_effect, Driver_Sound_Play),
		MACHINE(nothing, DSP_Stop), MACHINE(nothing, Drivers_All_Uninit),
		MACHINE(win, GUI_Mentat_ShowWin), MACHINE(lose, GUI_Mentat_ShowLose), MACHINE(cancel_saving, GUI_EditBox),
		DISPLAY(yes, Video_Init), DISPLAY(nothing, Video_Tick), DISPLAY(nothing, Video_SetPalette),
		DISPLAY(nothing, Video_SetOffset), DISPLAY(give_frame_buffer, Video_GetFrameBuffer),
		DISPLAY(nothing, Video_Mouse_SetPosition), DISPLAY(nothing, Video_Mouse_SetRegion),
		WINDOW(see_mouse, Mouse_EventHandler), WINDOW(see_key, Input_EventHandler),
		LIBRARY(sleep_until_alarm, pause), LIBRARY(tell_time, gettimeofday), LIBRARY(take_alarm, sigaction),
		LIBRARY(nothing, setitimer), LIBRARY(tell_home, getenv), LIBRARY(leave_program, exit),
		LISTED_HEAP, LIBRARY(open_file, fopen), LIBRARY(open_file, fopen64), LIBRARY(listed_fclose, fclose),

		TELLS(line_of_text, String_Get_ByIndex), TELLS(show_text, GUI_DisplayText),
		TELLS(play_on_map, Voice_PlayAtTile), TELLS(play, Voice_Play), TELLS(play_voice, Sound_StartSound),
		LISTEN(hear_message, GUI_DisplayModalMessage), LISTEN(hear_speech, Sound_Output_Feedback),
		LISTEN(hear_menu, GUI_DisplayFactoryWindow),
		DRAWS(GUI_DrawSprite), DRAWS(GUI_DrawText_Wrapper), DRAWS(GUI_Screen_Copy), DRAWS(GFX_Screen_Copy),
		DRAWS(GFX_Screen_Copy2), DRAWS(GFX_GetPixel), DRAWS(GFX_PutPixel), DRAWS(GFX_DrawTile),
		DRAWS(GUI_DrawFilledRectangle), DRAWS(GUI_DrawWiredRectangle), DRAWS(GUI_DrawLine),
		DRAWS(GUI_DrawProgressbar), DRAWS(GUI_Widget_DrawBorder), DRAWS(GUI_Palette_RemapScreen),
		DRAWS(GUI_Palette_CreateMapping), DRAWS(GUI_ClearScreen), DRAWS(Sprites_LoadImage),
		DRAWS(Sprites_SetMouseSprite), DRAWS(GUI_Mouse_Hide_InWidget), DRAWS(GUI_Mouse_Show_InWidget),
		DRAWS(GUI_Mouse_Hide_Safe), DRAWS(GUI_Mouse_Show_Safe), DRAWS(Map_UpdateMinimapPosition),
		DRAWS(GUI_Widget_Viewport_RedrawMap), DRAWS(GUI_FactoryWindow_DrawDetails),
		DRAWS(GUI_FactoryWindow_DrawCaption), DRAWS(GUI_FactoryWindow_UpdateDetails),
		DRAWS(GUI_FactoryWindow_UpdateSelection), DRAWS(GUI_FactoryWindow_PrepareScrollList),
		DRAWS(WSA_DisplayFrame),

		INTERFACE(show_hint, GUI_DisplayHint), INTERFACE(show_menu, GUI_DisplayFactoryWindow),
		INTERFACE(nothing, GUI_Widget_ActionPanel_Draw), INTERFACE(nothing, GUI_ChangeSelectionType),
		INTERFACE(nothing, Unit_Select),
		USE(speak, Sound_Output_Feedback), USE(show_message, GUI_DisplayModalMessage),
		USE(pass_a_tick_asleep, SleepAndProcessBackgroundTasks), USE(nothing, GUI_Widget_MakeNormal),
		USE(nothing, GUI_Widget_MakeSelected), USE(nothing, WSA_LoadFile), USE(nothing, WSA_GetFrameCount),
		USE(nothing, WSA_Unload), USE(screen, GFX_Screen_Get_ByIndex), USE(screen_size, GFX_Screen_GetSize_ByIndex),
		USE(nothing, GUI_PaletteAnimate), USE(nothing, Driver_Voice_IsPlaying), USE(nothing, Timer_Sleep),
		USE(nothing, Sprites_LoadTiles), USE(nothing, Sprites_UnloadTiles), USE(nothing, GFX_SetPalette),
		USE(nothing, Timer_SetTimer), USE(yes, File_Exists_Ex), USE(read_whole_file, File_ReadWholeFile),
		USE(nothing, Voice_LoadVoices),
		MAY_USE(nothing, Load_IniFile), MAY_USE(yes, File_Init), MAY_USE(yes, Config_Read),
		MAY_USE(nothing, Drivers_All_Init), MAY_USE(yes, Font_Init), MAY_USE(nothing, Timer_Init),
		MAY_USE(nothing, Mouse_Init), MAY_USE(nothing, Timer_Add), MAY_USE(nothing, GFX_Init),
		MAY_USE(nothing, GFX_ClearScreen), MAY_USE(nothing, Font_Select), MAY_USE(nothing, String_Init),
		MAY_USE(nothing, Sprites_Init), MAY_USE(read_block, File_ReadBlockFile_Ex),
		MAY_USE(handle_events, GUI_Widget_HandleEvents), MAY_USE(test_key, Input_Test),
		MAY_USE(nothing, GUI_Widget_Draw), MAY_USE(nothing, GUI_Widget_DrawAll),
		MAY_USE(nothing, GUI_Widget_Viewport_Draw), MAY_USE(nothing, GUI_SetPaletteAnimated),
		MAY_USE(nothing, GUI_Mentat_ShowBriefing), MAY_USE(nothing, Music_Play), MAY_USE(nothing, Sound_StartSpeech),
		MAY_USE(nothing, Driver_Sound_Play), MAY_USE(nothing, GameOptions_Load),
		MAY_USE(nothing, Script_LoadFromFile), MAY_USE(nothing, Input_History_Clear),
		MAY_USE(nothing, File_Open_Ex), MAY_USE(nothing, File_Read), MAY_USE(nothing, File_Close),
		MAY_USE(screen, GFX_Screen_GetActive), MAY_USE(nothing, GUI_Widget_SpriteButton_Draw),
		MAY_USE(nothing, GUI_Widget_SpriteTextButton_Draw), MAY_USE(nothing, GUI_Widget_TextButton2_Draw),
		{NULL, NULL, 0, 0},
	};
	return all;
}
