/* Stands in for the game's data files, screen and speakers.
 *
 * A stand-in catches every call from another C file. Within a file, a compiler may inline or copy the
 * function, and the game's own code then runs. So what that code calls in other files has a stand-in too. */
#include <stdarg.h>

#include "game.h"

int menu_choice;
uint64_t *frames_run;

void dv_start(uint64_t *frames) {
	static uint8 palette[768], read_buffer[READ_ROOM];
	g_palette1 = palette;
	g_readBuffer = read_buffer;
	g_readBufferSize = sizeof read_buffer;
	frames_run = frames;
	supply_idle_scripts();
	supply_made_up_pictures();
}

/* A line of text is "#" and its number, and a load is "=" and its value. */
static char *line_of_text(uint16 id)
{
	static char lines[4][16];
	static unsigned next;
	char *line = lines[next++ % COUNT_OF(lines)];
	int has_load = id >= STR_IS_D_PERCENT_FULL && id <= STR_IS_EMPTY_AND_AWAITING_PICKUP;
	const char *gaps = has_load ? "=%d" : id == STR_PRODUCTION_OF_S_HAS_STARTED || id == STR_CAN_NOT_PLACE_S_HERE ? "%s" : id == STR_S_S_DESTROYED ? "%s%s" : "";
	snprintf(line, sizeof lines[0], "#%u%s", id, gaps);
	return line;
}

static void show_text(const char *format, int urgency, ...)
{
	char text[200];
	va_list rest;
	if (format == NULL) return;
	va_start(rest, urgency);
	if (script_text_number(format) >= 0) {
		dv_event shown = {{EVENT_SCRIPT_TEXT, script_text_number(format)}};
		for (int n = 2; n < 5; n++) shown.code[n] = va_arg(rest, int);
		va_end(rest);
		report_event(shown);
		return;
	}
	vsnprintf(text, sizeof text, format, rest);
	va_end(rest);

	dv_event event = {{EVENT_TEXT, urgency}};
	for (int house = 0; house < HOUSE_MAX; house++) {
		if (strstr(text, g_table_houseInfo[house].name) != NULL) event.code[2] = house + 1;
	}
	int line = 3;
	for (const char *at = text; *at != '\0'; at++) {
		if (*at == '#' && line < 5) event.code[line++] = atoi(at + 1);
		if (*at == '=') event.code[5] = atoi(at + 1);
	}
	report_event(event);
}

uint16 message_key;

/* The player closes it at once. A hint and the end of a mission are shown this way too. */
static uint16 show_message(const char *text) {
	int script_text = script_text_number(text), id = script_text < 0 ? atoi(text + 1) : 0;
	report_event(script_text < 0 ? (dv_event){{EVENT_HINT, id}} : (dv_event){{EVENT_SCRIPT_MESSAGE, script_text}});
	if (id == STR_YOU_HAVE_SUCCESSFULLY_COMPLETED_YOUR_MISSION) end_mission(WON);
	if (id == STR_YOU_HAVE_FAILED_YOUR_MISSION) end_mission(LOST);
	return message_key;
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

/* The game goes on after a script's error. After any other it can't. */
static void complain(const char *format, ...) {
	va_list rest;
	if (strncmp(format, "[SCRIPT]", 8) != 0) abort();
	va_start(rest, format);
	int is_unknown = strncmp(va_arg(rest, const char *), "Stack", 5) != 0;
	int is_unit = strcmp(va_arg(rest, const char *), "Unit") == 0;
	report_event((dv_event){{EVENT_SCRIPT_ERROR, is_unknown, is_unit, va_arg(rest, int)}});
	va_end(rest);
}

static uint16 show_hint(uint16 id)
{
	report_event((dv_event){{EVENT_HINT, id}});
	return 0;
}

static void speak(uint16 id)
{
	report_event((dv_event){{EVENT_SPEECH, id}});
}

static void play_on_map(int16 id, tile32 at)
{
	report_event((dv_event){{EVENT_SOUND, id, at.x, at.y}});
}

static void play(int16 id)
{
	report_event((dv_event){{EVENT_INTERFACE_SOUND, id}});
}

static FactoryResult show_menu(bool of_yard, bool of_starport, uint16 upgrade_price)
{
	(void)of_starport;
	report_event((dv_event){{EVENT_MENU, of_yard, upgrade_price}});
	g_factoryWindowItems[0] = (FactoryWindowItem){.objectType = (uint16)menu_choice, .amount = menu_choice != NO_ITEM};
	return FACTORY_BUY;
}

/* On x86-64 one function can ignore any arguments and answer no, null or 0 to any caller. */
static long nothing(void)
{
	return 0;
}

static long yes(void)
{
	return 1;
}

/* Lets a wait come to its end at once. No rule reads these two timers. */
static void pass_a_tick_asleep(void)
{
	g_timerSleep++;
	if (g_timerTimeout != 0) g_timerTimeout--;
}

/* In two steps, so that a new name takes the place of the old. */
#define TEXT_OF(name) #name
#define NAME_OF(name) TEXT_OF(name)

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
#define USE(replacement, name) {TEXT_OF(name), (void (*)(void))replacement, 0, 0}
#define AT_START(replacement, name) {TEXT_OF(name), (void (*)(void))replacement, 1, 0}
/* The main loop runs the game's own. */
#define INTERFACE(replacement, name) {TEXT_OF(name), (void (*)(void))replacement, 0, 1}
/* Only the main loop needs it. */
#define IN_LOOP(replacement, name) AT_START(replacement, name)
/* Only an inlined or copied function reaches it. */
#define BEHIND(replacement, name) AT_START(replacement, name)
	static const dv_intercept all[] = {
		USE(line_of_text, String_Get_ByIndex), USE(show_text, GUI_DisplayText),
		INTERFACE(show_hint, GUI_DisplayHint), USE(speak, Sound_Output_Feedback),
		USE(play_on_map, Voice_PlayAtTile), USE(play, Voice_Play), USE(play, Sound_StartSound),
		INTERFACE(show_menu, GUI_DisplayFactoryWindow), USE(complain, Error),
		USE(show_message, GUI_DisplayModalMessage), USE(pass_a_tick_asleep, SleepAndProcessBackgroundTasks),
		USE(nothing, Video_SetOffset),
		INTERFACE(nothing, GUI_Widget_ActionPanel_Draw), USE(nothing, GUI_Widget_MakeNormal),
		USE(nothing, GUI_Widget_MakeSelected), INTERFACE(nothing, GUI_ChangeSelectionType),
		USE(nothing, WSA_LoadFile), USE(nothing, WSA_GetFrameCount), USE(nothing, WSA_DisplayFrame),
		USE(nothing, WSA_Unload), USE(screen, GFX_Screen_Get_ByIndex),
		USE(screen_size, GFX_Screen_GetSize_ByIndex), USE(nothing, GUI_Mouse_Hide_Safe),
		USE(nothing, GUI_Mouse_Show_Safe), USE(nothing, GUI_PaletteAnimate),
		USE(nothing, GUI_Widget_Viewport_RedrawMap), USE(nothing, Driver_Voice_IsPlaying),
		USE(nothing, Timer_Sleep), USE(nothing, Sprites_LoadTiles), USE(nothing, Sprites_UnloadTiles),
		USE(nothing, GFX_SetPalette), USE(nothing, Timer_SetTimer), USE(yes, File_Exists_Ex),
		USE(read_whole_file, File_ReadWholeFile), USE(nothing, Voice_LoadVoices),
		INTERFACE(nothing, Unit_Select),
		AT_START(nothing, CrashLog_Init), AT_START(nothing, Load_IniFile), AT_START(yes, File_Init),
		AT_START(yes, Config_Read), AT_START(nothing, Drivers_All_Init), AT_START(yes, Font_Init),
		AT_START(nothing, Timer_Init), AT_START(yes, Video_Init), AT_START(nothing, Mouse_Init),
		AT_START(nothing, Timer_Add), AT_START(nothing, GFX_Init), AT_START(nothing, GFX_ClearScreen),
		AT_START(nothing, Font_Select), AT_START(nothing, String_Init), AT_START(nothing, Sprites_Init),
		AT_START(read_block, File_ReadBlockFile_Ex),
		IN_LOOP(handle_events, GUI_Widget_HandleEvents), IN_LOOP(test_key, Input_Test),
		IN_LOOP(nothing, GUI_DrawSprite), IN_LOOP(nothing, GUI_DrawText_Wrapper),
		IN_LOOP(nothing, GUI_Screen_Copy), IN_LOOP(nothing, GFX_Screen_Copy),
		IN_LOOP(nothing, GFX_Screen_Copy2), IN_LOOP(nothing, GFX_GetPixel),
		IN_LOOP(nothing, GUI_DrawFilledRectangle), IN_LOOP(nothing, GUI_DrawWiredRectangle),
		IN_LOOP(nothing, GUI_DrawLine), IN_LOOP(nothing, GUI_DrawProgressbar),
		IN_LOOP(nothing, GUI_Widget_Draw), IN_LOOP(nothing, GUI_Widget_DrawAll),
		IN_LOOP(nothing, GUI_Widget_DrawBorder), IN_LOOP(nothing, GUI_Widget_Viewport_Draw),
		IN_LOOP(nothing, GUI_Palette_RemapScreen), IN_LOOP(nothing, GUI_Palette_CreateMapping),
		IN_LOOP(nothing, GUI_SetPaletteAnimated), IN_LOOP(nothing, GUI_ClearScreen),
		IN_LOOP(nothing, Video_SetPalette), IN_LOOP(nothing, Sprites_LoadImage),
		IN_LOOP(nothing, Sprites_SetMouseSprite), IN_LOOP(nothing, GUI_Mouse_Hide_InWidget),
		IN_LOOP(nothing, GUI_Mouse_Show_InWidget), IN_LOOP(nothing, Map_UpdateMinimapPosition),
		IN_LOOP(nothing, GUI_FactoryWindow_DrawDetails), IN_LOOP(nothing, GUI_FactoryWindow_DrawCaption),
		IN_LOOP(nothing, GUI_FactoryWindow_UpdateDetails),
		IN_LOOP(nothing, GUI_FactoryWindow_UpdateSelection),
		IN_LOOP(nothing, GUI_FactoryWindow_PrepareScrollList), IN_LOOP(nothing, GUI_Mentat_ShowBriefing),
		IN_LOOP(nothing, Music_Play), IN_LOOP(nothing, Sound_StartSpeech),
		IN_LOOP(nothing, Driver_Sound_Play), IN_LOOP(nothing, GameOptions_Load),
		IN_LOOP(nothing, Script_LoadFromFile), IN_LOOP(nothing, Input_History_Clear),
		IN_LOOP(nothing, File_Open_Ex), IN_LOOP(nothing, File_Read), IN_LOOP(nothing, File_Close),
		BEHIND(screen, GFX_Screen_GetActive), BEHIND(nothing, GFX_PutPixel), BEHIND(nothing, GFX_DrawTile),
		BEHIND(nothing, GUI_Widget_SpriteButton_Draw), BEHIND(nothing, GUI_Widget_SpriteTextButton_Draw),
		BEHIND(nothing, GUI_Widget_TextButton2_Draw),
		{NULL, NULL, 0, 0},
	};
	return all;
}
