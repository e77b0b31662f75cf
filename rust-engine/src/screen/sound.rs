//! Speech and music, as far as they draw random numbers.
//!
//! An announcement is up to five words, and is dropped while another is being said. Each turn of a
//! loop starts the next word, unless a voice is playing. The music is looked after only in silence:
//! a sighting then picks a battle tune, even with no device to play it. With one, the end of a tune
//! picks another, at most every 301 ticks.

use crate::state::{Event, Screen, Speech, World};

const TICKS_BETWEEN_TUNES: u32 = 300;
const BATTLE_TUNES: u16 = 6;
const CALM_TUNES: u16 = 9;
const HALF_BLINKS_OF_A_CAPTION: u8 = 4;

/// The words in each English announcement, by its number.
const WORDS: [u8; 74] = [
    1, 4, 5, 5, 5, 5, 4, 4, 4, 4, 3, 4, 3, 3, 3, 3, 3, 3, 2, 3, 2, 3, 3, 3, 3, 3, 2, 3, 2, 2, 3, 3,
    3, 3, 2, 3, 2, 2, 2, 3, 1, 1, 2, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 2, 1, 1,
    1, 1, 1, 1, 3, 3, 3, 3, 3, 3,
];

impl Screen {
    /// Says whether anything is being said.
    pub(super) fn speak_on(&mut self) -> bool {
        let sound = &mut self.sound;
        let starts_word = self.sounds && !sound.is_speaking && sound.words_left > 0;
        sound.words_left -= u8::from(starts_word);
        starts_word || sound.is_speaking
    }

    fn show_caption(&mut self, half_blinks: u8) {
        self.view.needs_whole_redraw |= self.view.caption % 2 == 1;
        self.view.caption = half_blinks;
    }
}

impl World {
    pub(crate) fn announce(&mut self, speech: Speech) {
        self.events.push(Event::speech(speech));
        self.on_screen(|screen| match WORDS.get(speech.id() as usize) {
            None if speech == Speech::Hush => {
                screen.sound.words_left = 0;
                // A caption that is dark just now goes on counting.
                if screen.view.caption % 2 == 1 {
                    screen.show_caption(0);
                }
            }
            None => {}
            Some(_) if !screen.sound.has_voices || !screen.sounds => {
                screen.show_caption(HALF_BLINKS_OF_A_CAPTION)
            }
            Some(&words) => {
                if screen.sound.words_left == 0 {
                    screen.sound.words_left = words;
                }
                screen.speak_on();
            }
        });
    }

    pub(crate) fn has_voices(&self) -> bool {
        self.screen.as_ref().is_none_or(|it| it.sound.has_voices)
    }

    /// It is not asked for again in the pass in which it starts.
    pub(crate) fn ask_for_battle_music(&mut self) {
        self.battle_music |= !self.screen.as_ref().is_some_and(|it| it.sound.is_battle_tune);
    }

    pub(super) fn look_after_music(&mut self) {
        if self.screen().speak_on() {
            return;
        }
        let (now, is_asked_for) = (self.second_clock, std::mem::take(&mut self.battle_music));
        let Screen { music, sound, .. } = self.screen();
        sound.is_battle_tune = *music && is_asked_for;
        if sound.is_battle_tune {
            self.pick_tune(BATTLE_TUNES);
        } else if *music && sound.has_music && now > sound.next_tune && !sound.is_tune_playing {
            self.pick_calm_tune();
        }
    }

    pub(crate) fn pick_calm_tune(&mut self) {
        self.pick_tune(CALM_TUNES);
    }

    fn pick_tune(&mut self, choices: u16) {
        self.ranges.between(0, choices - 1);
        let next_tune = self.second_clock.wrapping_add(TICKS_BETWEEN_TUNES);
        self.on_screen(|it| it.sound.next_tune = next_tune);
    }
}
