/* The stand-ins that every family uses. Most turn what the player is told into an event. */
#include <ctype.h>
#include <stdarg.h>

#include "game.h"

#include "shared_stand_ins.h"

char initials[STR_LOAD_GAME];
uint16 message_key;

/* A line of text is its first letter, "#" and its number, and a load is "=" and its value. */
char *line_of_text(uint16 id)
{
	static char lines[4][16];
	static unsigned next;
	char *line = lines[next++ % COUNT_OF(lines)];
	int has_load = id >= STR_IS_D_PERCENT_FULL && id <= STR_IS_EMPTY_AND_AWAITING_PICKUP;
	const char *gaps = has_load ? "=%d" : id == STR_PRODUCTION_OF_S_HAS_STARTED || id == STR_CAN_NOT_PLACE_S_HERE ? "%s" : id == STR_S_S_DESTROYED ? "%s%s" : "";
	char initial = id < COUNT_OF(initials) && (isalpha(initials[id]) || initials[id] == '[') ? initials[id] : ' ';
	snprintf(line, sizeof lines[0], "%c#%u%s", initial, id, gaps);
	return line;
}

void show_text(const char *format, int urgency, ...)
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

/* Returns the number of the game's text, or 0 for a script's. */
int report_message(const char *text) {
	int script_text = script_text_number(text), id = script_text < 0 ? atoi(text + 2) : 0;
	report_event(script_text < 0 ? (dv_event){{EVENT_HINT, id}} : (dv_event){{EVENT_SCRIPT_MESSAGE, script_text}});
	return id;
}

/* The game goes on after a script's error, and after a save's chunk that it skips. After any other it can't. */
void complain(const char *format, ...) {
	va_list rest;
	if (strncmp(format, "Unknown chunk", 13) == 0) return;
	va_start(rest, format);
	if (strncmp(format, "[SCRIPT]", 8) != 0) vfprintf(stderr, format, rest), abort();
	int is_unknown = strncmp(va_arg(rest, const char *), "Stack", 5) != 0;
	int is_unit = strcmp(va_arg(rest, const char *), "Unit") == 0;
	report_event((dv_event){{EVENT_SCRIPT_ERROR, is_unknown, is_unit, va_arg(rest, int)}});
	va_end(rest);
}

void speak(uint16 id)
{
	report_event((dv_event){{EVENT_SPEECH, id}});
}

void play_on_map(int16 id, tile32 at)
{
	report_event((dv_event){{EVENT_SOUND, id, at.x, at.y}});
}

void play(int16 id)
{
	report_event((dv_event){{EVENT_INTERFACE_SOUND, id}});
}

/* On x86-64 one function can ignore any arguments and answer no, null or 0 to any caller. */
long nothing(void)
{
	return 0;
}

long yes(void)
{
	return 1;
}
