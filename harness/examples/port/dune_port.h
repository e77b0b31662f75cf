/* Speaks version 2 of dune-verify's port protocol for a remake in C or C++.
 *
 * You say how to set a field, get a field and do an action, and call dune_port_serve. It keeps your
 * game's state equal to the oracle's, and reports what each action changes. toy.c is an example.
 * The protocol has standard output to itself, so print anything else to standard error.
 *
 * Licence: GPL-2.0-or-later, as dune-verify's. */
#ifndef DUNE_PORT_H
#define DUNE_PORT_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct dune_field {
	/* In full, such as "unit.load" or "random.bytes". */
	const char *name;
	/* Whether what your game does to it is compared. Otherwise it is only set. */
	int is_compared;
} dune_field;

typedef struct dune_port {
	/* Names with spaces between them. Null actions or modes are all of them. */
	const char *rules, *actions, *modes;
	/* "reply", "event", both or neither. */
	const char *results;
	/* The functions below know a field by its place in this list. */
	const dune_field *fields;
	int field_count;
	void (*set)(int field, int index, int32_t value);
	int64_t (*get)(int field, int index);
	/* Returns the reply. */
	int64_t (*act)(const char *action);
	/* May be null. It is called before any field is set, when the icon map or the scripts have changed. */
	void (*load_files)(void);
} dune_port;

/* A list of numbers. It lasts until you ask for another, and has no items if it was not sent. */
typedef struct dune_list {
	const int32_t *items;
	size_t count;
} dune_list;

/* One sort of field: what the game is to hold, what it holds, and where a case starts. */
typedef struct dune_column {
	int field, count, is_table;
	int32_t *wanted, *held, *start;
} dune_column;

static struct {
	char *line;
	int32_t *numbers, *events;
	size_t line_room, number_room, event_room, event_count;
	const char *decline;
	int declines_case;
} dune_state;

static inline void *dune_grow(void *memory, size_t *room, size_t needed, size_t size) {
	if (needed <= *room) return memory;
	*room = 2 * needed;
	memory = realloc(memory, *room * size);
	if (memory == NULL) abort();
	return memory;
}

static inline int dune_read_line(void) {
	size_t length = 0;
	do {
		dune_state.line = (char *)dune_grow(dune_state.line, &dune_state.line_room, length + 4096, 1);
		if (fgets(dune_state.line + length, 4096, stdin) == NULL) return 0;
		length += strlen(dune_state.line + length);
	} while (dune_state.line[length - 1] != '\n');
	return 1;
}

/* What follows the next such key. The harness writes no spaces, and no text that could pass for a key. */
static inline const char *dune_after(const char *from, const char *key) {
	char quoted[64];
	snprintf(quoted, sizeof quoted, "\"%s\":", key);
	const char *found = from != NULL ? strstr(from, quoted) : NULL;
	return found != NULL ? found + strlen(quoted) : NULL;
}

static inline dune_list dune_list_at(const char *at) {
	size_t count = 0;
	int is_list = at != NULL && at[0] == '[';
	for (char *end; is_list && at[0] != ']' && at[1] != ']'; at = end) {
		dune_state.numbers = (int32_t *)dune_grow(dune_state.numbers, &dune_state.number_room, count + 1, sizeof(int32_t));
		dune_state.numbers[count++] = (int32_t)strtol(at + 1, &end, 10);
	}
	static const int32_t empty[1] = {0};
	dune_list list = {count > 0 ? dune_state.numbers : is_list ? empty : NULL, count};
	return list;
}

/* ---- For `act` and `load_files` to call ---- */

/* An operand of the action, such as "unit". */
static inline int32_t dune_operand(const char *name) {
	const char *at = dune_after(dune_after(dune_state.line, "action"), name);
	if (at == NULL) fprintf(stderr, "this action has no operand `%s`\n", name), abort();
	return (int32_t)strtol(at, NULL, 10);
}

/* An operand that is a text or a file. */
static inline dune_list dune_bytes(const char *name) {
	return dune_list_at(dune_after(dune_after(dune_state.line, "action"), name));
}

static inline dune_list dune_icon_map(void) {
	return dune_list_at(dune_after(dune_state.line, "icon_map"));
}

static inline const char *dune_of_script(int role, const char *key) {
	const char *at = dune_after(dune_state.line, "scripts");
	for (int n = 0; n <= role; n++) at = dune_after(at, key);
	return at;
}

/* The "entries" or the "words" of the units' script (0), the structures' (1) or the teams' (2). */
static inline dune_list dune_script(int role, const char *key) {
	return dune_list_at(dune_of_script(role, key));
}

static inline dune_list dune_script_text(int role, int number) {
	const char *at = dune_of_script(role, "texts");
	if (at == NULL || *++at == ']') return dune_list_at(NULL);
	for (; number > 0 && at != NULL; number--) at = strchr(at, ']')[1] == ',' ? strchr(at, ']') + 2 : NULL;
	return dune_list_at(at);
}

/* Tells the player something, as six numbers. */
static inline void dune_event(const int32_t code[6]) {
	dune_state.events = (int32_t *)dune_grow(dune_state.events, &dune_state.event_room, 6 * ++dune_state.event_count, sizeof(int32_t));
	memcpy(dune_state.events + 6 * (dune_state.event_count - 1), code, 6 * sizeof(int32_t));
}

/* Gives no answer to this action, or to the rest of this case. The reason must outlast the case. */
static inline void dune_decline(const char *reason, int whole_case) {
	dune_state.decline = reason;
	dune_state.declines_case = whole_case;
}

/* ---- The protocol ---- */

/* As JSON strings, each followed by a comma if more is to come. */
static inline void dune_print_names(const char *names, int has_more) {
	for (size_t length; (length = strcspn(names += strspn(names, " "), " ")) > 0; names += length) {
		int is_last = names[length + strspn(names + length, " ")] == '\0';
		printf("\"%.*s\"%s", (int)length, names, is_last && !has_more ? "" : ",");
	}
}

static inline void dune_print_offer(const dune_port *port) {
	const char *keys[] = {"rules", "actions", "modes"}, *lists[] = {port->rules, port->actions, port->modes};
	int compared = 0;
	printf("{\"protocol\":2");
	for (int n = 0; n < 3; n++) {
		if (lists[n] != NULL) printf(",\"%s\":[", keys[n]), dune_print_names(lists[n], 0), printf("]");
	}
	printf(",\"reads\":[");
	dune_print_names(port->load_files != NULL ? "icon-map scripts" : "", port->field_count > 0);
	for (int n = 0; n < port->field_count; n++) {
		dune_print_names(port->fields[n].name, n + 1 < port->field_count);
		compared += port->fields[n].is_compared != 0;
	}
	printf("],\"fields\":[");
	dune_print_names(port->results != NULL ? port->results : "", compared > 0);
	for (int n = 0; n < port->field_count; n++) {
		if (port->fields[n].is_compared) dune_print_names(port->fields[n].name, --compared > 0);
	}
	printf("]}\n");
	fflush(stdout);
}

/* Reads the list of fields, and returns their number. */
static inline int dune_read_columns(const dune_port *port, dune_column *columns) {
	int count = 0;
	for (const char *at = dune_state.line; (at = dune_after(at, "name")) != NULL; count++) {
		size_t length = strcspn(++at, "\"");
		int field = 0;
		while (field < port->field_count && (strncmp(port->fields[field].name, at, length) != 0 || port->fields[field].name[length] != '\0')) field++;
		if (field == port->field_count) fprintf(stderr, "list each field in full, as %.*s is not\n", (int)length, at), exit(1);
		dune_column *it = &columns[count];
		it->field = field;
		it->count = atoi(dune_after(at, "count"));
		it->is_table = strstr(port->fields[field].name, "-table.") != NULL;
		it->wanted = (int32_t *)calloc(3 * (size_t)it->count, sizeof(int32_t));
		if (it->wanted == NULL) abort();
		it->held = it->wanted + it->count;
		it->start = it->held + it->count;
		for (int n = 0; n < it->count; n++) it->held[n] = (int32_t)port->get(field, n);
		if (it->is_table) memcpy(it->start, it->held, (size_t)it->count * sizeof(int32_t));
	}
	return count;
}

/* This also undoes what the game has changed and the oracle has not. */
static inline void dune_take_state(const dune_port *port, dune_column *columns, int count, int is_new) {
	dune_list told = dune_list_at(dune_after(dune_state.line, "state"));
	for (dune_column *it = columns; is_new && it < columns + count; it++) {
		memcpy(it->wanted, it->start, (size_t)it->count * sizeof(int32_t));
	}
	for (size_t entry = 0; entry < told.count; entry += 3) {
		dune_column *it = &columns[told.items[entry]];
		int32_t index = told.items[entry + 1], value = told.items[entry + 2];
		if (index >= 0) it->wanted[index] = value;
		for (int n = 0; index < 0 && n < it->count; n++) it->wanted[n] = value;
	}
	for (dune_column *it = columns; it < columns + count; it++) {
		for (int n = 0; n < it->count; n++) {
			if (it->held[n] != it->wanted[n]) port->set(it->field, n, it->held[n] = it->wanted[n]);
		}
	}
}

static inline void dune_print_changes(const dune_port *port, dune_column *columns, int count, int lists_tables) {
	const char *comma = "";
	printf(",\"changes\":[");
	for (dune_column *it = columns; it < columns + count; it++) {
		for (int n = 0; n < it->count; n++) {
			it->held[n] = (int32_t)port->get(it->field, n);
			int is_news = it->held[n] != it->wanted[n] || (it->is_table && lists_tables);
			if (!is_news || !port->fields[it->field].is_compared) continue;
			printf("%s%d,%d,%ld", comma, (int)(it - columns), n, (long)it->held[n]);
			comma = ",";
		}
	}
	printf("]");
}

static inline void dune_print_events(void) {
	printf(",\"events\":[");
	for (size_t n = 0; n < 6 * dune_state.event_count; n++) {
		printf("%s%ld%s", n == 0 ? "[" : n % 6 == 0 ? ",[" : ",", (long)dune_state.events[n], n % 6 == 5 ? "]" : "");
	}
	printf("]");
}

static inline void dune_print_decline(void) {
	printf(",\"whole_case\":%s,\"decline\":\"", dune_state.declines_case ? "true" : "false");
	for (const unsigned char *c = (const unsigned char *)dune_state.decline; *c != '\0'; c++) {
		if (*c < ' ' || *c == '"' || *c == '\\') printf("\\u%04x", *c);
		else putchar(*c);
	}
	printf("\"");
}

/* Answers until the harness has no more to ask. Returns 0, for `main` to return. */
static inline int dune_port_serve(const dune_port *port) {
	dune_column *columns = (dune_column *)calloc((size_t)port->field_count + 1, sizeof *columns);
	int count = 0;
	if (columns == NULL) abort();
	if (dune_read_line()) dune_print_offer(port);
	if (dune_read_line()) count = dune_read_columns(port, columns);
	while (dune_read_line()) {
		char action[32] = "";
		int is_new = *dune_after(dune_state.line, "new") == 't';
		int has_files = dune_after(dune_state.line, "icon_map") != NULL || dune_after(dune_state.line, "scripts") != NULL;
		if (is_new || !dune_state.declines_case) dune_decline(NULL, 0);
		if (has_files) port->load_files();
		dune_take_state(port, columns, count, is_new);
		sscanf(dune_after(dune_state.line, "do"), "\"%31[^\"]", action);
		dune_state.event_count = 0;
		int64_t reply = dune_state.decline == NULL ? port->act(action) : 0;
		printf("{\"id\":%lld,\"reply\":%ld", atoll(dune_after(dune_state.line, "id")), (long)(int32_t)reply);
		dune_print_changes(port, columns, count, strcmp(action, "read-tables") == 0 || strcmp(action, "load-profile") == 0);
		dune_print_events();
		if (dune_state.decline != NULL) dune_print_decline();
		printf("}\n");
		fflush(stdout);
	}
	for (int n = 0; n < count; n++) free(columns[n].wanted);
	free(columns);
	return 0;
}

#endif
