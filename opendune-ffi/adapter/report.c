#include "report.h"

#include <emmintrin.h>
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

/* A bit for each of sixteen numbers that differs. */
static inline uint32_t differing(const int32_t *old, const int32_t *now)
{
	__m128i same[4];
	for (int n = 0; n < 4; n++) {
		same[n] = _mm_cmpeq_epi32(_mm_loadu_si128((const __m128i *)old + n), _mm_loadu_si128((const __m128i *)now + n));
	}
	__m128i bytes = _mm_packs_epi16(_mm_packs_epi32(same[0], same[1]), _mm_packs_epi32(same[2], same[3]));
	return (uint32_t)_mm_movemask_epi8(bytes) ^ 0xFFFF;
}

void report_change(uint32_t field, int32_t value)
{
	changes = with_room(changes, sizeof *changes, change_count + 1, &change_room);
	changes[change_count++] = (dv_change){field, value};
}

void report_record(uint32_t part, uint32_t index, const int32_t *old, const int32_t *now, size_t count)
{
	changes = with_room(changes, sizeof *changes, change_count + count, &change_room);
	dv_change *next = changes + change_count;
	uint32_t n = 0, first_field = part << 24 | index << 8;
	/* Most fields are as they were, so sixteen are compared at once. */
	for (; n + 16 <= count; n += 16) {
		for (uint32_t bits = differing(old + n, now + n); bits != 0; bits &= bits - 1) {
			uint32_t number = n + (uint32_t)__builtin_ctz(bits);
			*next++ = (dv_change){first_field | number, now[number]};
		}
	}
	for (; n < count; n++) {
		/* Always written and only then kept: a branch here is mispredicted for most fields. */
		*next = (dv_change){first_field | n, now[n]};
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
