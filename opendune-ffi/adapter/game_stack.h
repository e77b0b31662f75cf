/* A second stack, on which the game's main loop can wait between frames. */
#ifndef DV_GAME_STACK_H
#define DV_GAME_STACK_H

/* A window's graphics driver runs on it too. Only what is used takes memory. */
enum { GAME_STACK_BYTES = 8 << 20 };

#pragma GCC visibility push(hidden)
/* Forgets what was waiting there. The next entry calls `start`, which must not return. */
void reset_game_stack(void (*start)(void));
/* Runs the code on the game's stack until it leaves. */
void enter_game_stack(void);
/* Returns from `enter_game_stack`, and waits here for the next entry. */
void leave_game_stack(void);
#pragma GCC visibility pop

#endif
