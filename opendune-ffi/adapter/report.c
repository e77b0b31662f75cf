#include "report.h"

#include <stdio.h>
#include <stdlib.h>

static dv_change *changes;
static dv_event *events;
static uint32_t change_count, change_room, event_count, event_room;

static void *with_room(void *items, size_t size, size_t needed, uint32_t *room)
{
	if (needed <= *room) return items;
	*room = (uint32_t)needed * 2;
	items = realloc(items, *room * size);
	if (items == NULL) abort();
	return items;
}

void report_event(dv_event event)
{
	events = with_room(events, sizeof *events, event_count + 1, &event_room);
	events[event_count++] = event;
}

void report_record(uint32_t part, uint32_t index, const int32_t *old, const int32_t *now, size_t count)
{
	changes = with_room(changes, sizeof *changes, change_count + count, &change_room);
	dv_change *next = changes + change_count;
	for (uint32_t n = 0; n < count; n++) {
		/* Always written and only then kept: a branch here is mispredicted for most fields. */
		*next = (dv_change){part << 24 | index << 8 | n, now[n]};
		next += old[n] != now[n];
	}
	change_count = (uint32_t)(next - changes);
}

dv_report report_take(void)
{
	dv_report report = {changes, change_count, events, event_count};
	change_count = event_count = 0;
	return report;
}

void report_missing(const char *name)
{
	printf("\nlacks %s\n", name);
	fflush(stdout);
	_Exit(1);
}
