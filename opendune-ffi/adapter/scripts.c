/* Gives the game its programs, and calls its natives. */
#include "game.h"

enum { MOST_WORDS = 0x7FFF, MOST_ENTRIES = 256, MOST_TEXTS = 1000, STACK_WORDS = 15 };

static const ScriptFunction *const NATIVES[ROLE_COUNT] = {g_scriptFunctionsUnit, g_scriptFunctionsStructure, g_scriptFunctionsTeam};

/* As an EMC file's TEXT chunk is laid out. Every text is empty, and known by where it is. */
static struct {
	uint16 starts[MOST_TEXTS];
	char texts[MOST_TEXTS];
} text_chunk;

static ScriptInfo *program_of(int32_t role) {
	return (ScriptInfo *[]){g_scriptUnit, g_scriptStructure, g_scriptTeam}[below(ROLE_COUNT, role)];
}

void supply_idle_scripts(void) {
	/* Every type's script is one big-endian instruction, which jumps to itself. */
	static uint16 code[] = {0x0080}, entries[UNIT_MAX];
	for (int32_t role = 0; role < ROLE_COUNT; role++) {
		*program_of(role) = (ScriptInfo){.start = code, .startCount = 1, .offsets = entries, .offsetsCount = UNIT_MAX, .functions = NATIVES[role]};
	}
}

void supply_program(int32_t role, int32_t entries, int32_t texts) {
	static uint16 memory[ROLE_COUNT][MOST_ENTRIES + MOST_WORDS];
	ScriptInfo *program = program_of(role);
	size_t length;
	const char *bytes = take_text(&length);
	memcpy(memory[role], bytes, (size_t)below(sizeof memory[role] + 1, (int32_t)length));
	program->offsets = memory[role];
	program->offsetsCount = (uint16)below(length / 2, entries);
	program->start = memory[role] + entries;
	program->startCount = (uint16)(length / 2 - program->offsetsCount);
	program->text = text_chunk.starts;
	for (int32_t n = below(MOST_TEXTS + 1, texts) - 1; n >= 0; n--) {
		text_chunk.starts[n] = __builtin_bswap16((uint16)(sizeof text_chunk.starts + (size_t)n));
	}
}

int script_text_number(const char *text) {
	uintptr_t number = (uintptr_t)text - (uintptr_t)text_chunk.texts;
	if (!is_real_time()) return number < MOST_TEXTS ? (int)number : -1;
	/* The game has read these by itself. */
	for (int32_t role = 0; role < ROLE_COUNT; role++) {
		const uint16 *starts = program_of(role)->text;
		for (int n = 0; starts != NULL && n < __builtin_bswap16(starts[0]) / 2; n++) {
			if ((const char *)starts + __builtin_bswap16(starts[n]) == text) return n;
		}
	}
	return -1;
}

static void make_current(Object *object, Unit *unit, Structure *structure, Team *team) {
	g_scriptCurrentObject = object;
	g_scriptCurrentUnit = unit;
	g_scriptCurrentStructure = structure;
	g_scriptCurrentTeam = team;
}

ScriptEngine *script_of_unit(Unit *unit) {
	make_current(&unit->o, unit, NULL, NULL);
	return &unit->o.script;
}

ScriptEngine *script_of_structure(Structure *s) {
	make_current(&s->o, NULL, s, NULL);
	return &s->o.script;
}

ScriptEngine *script_of_team(Team *team) {
	make_current(NULL, NULL, NULL, team);
	return &team->script;
}

int32_t call_native(ScriptEngine *script, int32_t role, int32_t number, const uint16 *arguments, int count) {
	ScriptFunction native = NATIVES[below(ROLE_COUNT, role)][below(SCRIPT_FUNCTIONS_COUNT, number)];
	uint16 *counter = script->script;
	uint8 top = script->stackPointer;
	if (native == NULL) reject();
	if (top < count || top > STACK_WORDS) return -1;
	script->stackPointer -= count;
	for (int n = 0; n < count; n++) script->stack[script->stackPointer + n] = arguments[n];

	uint16 result = native(script);

	/* A native that restarts the script has emptied its stack already. */
	if (script->stackPointer == top - count) script->stackPointer = top;
	/* One native steps back to be called again, but no instruction has called it. */
	if ((uintptr_t)script->script == (uintptr_t)counter - sizeof *counter) script->script = counter;
	return result;
}
