/* The stand-ins that every family uses, and how a family lists what it replaces.
 *
 * A stand-in catches every call from another C file. Within a file, a compiler may inline or copy the
 * function, and the game's own code then runs. So what that code calls in other files has a stand-in too. */
#ifndef DV_SHARED_STAND_INS_H
#define DV_SHARED_STAND_INS_H

/* In two steps, so that a new name takes the place of the old. */
#define TEXT_OF(name) #name
#define NAME_OF(name) TEXT_OF(name)

#define MODES(first, last) ((2u << last) - (1u << first))
#define ENTRY(replacement, name, optional, modes) {TEXT_OF(name), (void (*)(void))replacement, optional, modes}
/* Wherever there is no real time. */
#define USE(replacement, name) ENTRY(replacement, name, 0, MODES(DV_RULES, DV_LOOP))
/* Likewise, but only the start-up or the main loop needs it, or only an inlined function reaches it. */
#define MAY_USE(replacement, name) ENTRY(replacement, name, 1, MODES(DV_RULES, DV_LOOP))
#define LIBRARY(replacement, name) ENTRY(replacement, name, 1, 0)
/* So that a reset can free the game's heap. */
#define LISTED_HEAP \
	LIBRARY(listed_malloc, malloc), LIBRARY(listed_calloc, calloc), LIBRARY(listed_realloc, realloc), \
	LIBRARY(listed_strdup, strdup), LIBRARY(listed_free, free)

#pragma GCC visibility push(hidden)
/* The first letters of the game's texts, where they are known, as they are keys. */
extern char initials[STR_LOAD_GAME];

char *line_of_text(uint16 id);
void show_text(const char *format, int urgency, ...);
int report_message(const char *text);
void complain(const char *format, ...);
void speak(uint16 id);
void play_on_map(int16 id, tile32 at);
void play(int16 id);
long nothing(void);
long yes(void);
#pragma GCC visibility pop

#endif
