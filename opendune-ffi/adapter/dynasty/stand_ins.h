/* What Dune Dynasty's stand-ins share with its start-up and its main loop. */
#include "timer/timer.h"

#pragma GCC visibility push(hidden)
/* The start-up finds none of a campaign's files. */
extern int is_starting_up;

int64_t read_timer(enum TimerType timer);
enum TimerType next_event(void);
bool is_last_event(void);
#pragma GCC visibility pop
