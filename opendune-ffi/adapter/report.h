/* Collects changes and events for the next report. */
#ifndef DV_REPORT_H
#define DV_REPORT_H

#include <stddef.h>

#include "adapter.h"

#pragma GCC visibility push(hidden)
enum {
	EVENT_TEXT, EVENT_HINT, EVENT_SPEECH, EVENT_SOUND, EVENT_INTERFACE_SOUND, EVENT_MENU,
	EVENT_SCRIPT_ERROR, EVENT_SCRIPT_TEXT, EVENT_SCRIPT_MESSAGE, EVENT_WARE
};

void report_event(dv_event event);
void report_change(uint32_t field, int32_t value);
/* Reports each of a record's fields that differs. */
void report_record(uint32_t part, uint32_t index, const int32_t *old, const int32_t *now, size_t count);
/* Hands over what has been collected, and starts afresh. */
dv_report report_take(void);
#pragma GCC visibility pop

#endif
