//! A game in a real window: its clock is the wall's, its input a person's, and both go into a replay.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, process, thread};

use dune_engine::Action;
use dune_engine::screen::{Input, KeyCode};
use opendune_ffi::{Device, Machine, Mode, Signal, Waiting};

use super::loaded::Loaded;
use super::machine::ListedInput;
use crate::cases::replay::{Entry, FileDigests, ReplayWriter};
use crate::cases::{Case, OutcomeHasher, field};
use crate::sides::side::Side;

const CALL: Duration = Duration::from_nanos(1_000_000_000 / 120);
const PASSES_TO_A_DIGEST: usize = 240;

pub struct Window {
    replay: ReplayWriter<File>,
    /// The first error in writing it.
    error: io::Result<()>,
    input: ListedInput,
    /// What happens at the mentat's is not recorded, but for how long it takes.
    visit: Option<(ListedInput, u16)>,
    buttons: [bool; 2],
    opened: Instant,
    ticks: u64,
    signals: Vec<Signal>,
    parent: u32,
}

fn parent() -> u32 {
    #[cfg(unix)]
    return std::os::unix::process::parent_id();
    #[cfg(not(unix))]
    0
}

impl Window {
    /// The case must begin a mission, and do nothing else.
    pub fn open(
        side: &mut Loaded,
        case: &Case,
        files: FileDigests,
        path: &Path,
    ) -> io::Result<Self> {
        side.load_world_as(&case.world, Mode::DV_WINDOW);
        side.observe(None);
        case.actions.iter().for_each(|begin| _ = side.act(begin));
        Ok(Self {
            replay: ReplayWriter::new(
                File::options().append(true).open(path)?,
                case.clone(),
                files,
            )?,
            error: Ok(()),
            input: std::mem::take(&mut side.around.input),
            visit: None,
            buttons: [false; 2],
            opened: Instant::now(),
            ticks: 0,
            signals: Vec::new(),
            parent: parent(),
        })
    }

    /// Plays for a while. Says whether the game goes on.
    pub fn play_on(&mut self, side: &mut Loaded) -> io::Result<bool> {
        let (mut passes, mut goes_on) = (OutcomeHasher::default(), true);
        for _ in 0..PASSES_TO_A_DIGEST {
            self.input.queue.take_calls();
            // The window was closed in the middle of this pass.
            if side.run(&Action::Pass { input: Vec::new() }, Some(self)).is_none() {
                return Ok(false);
            }
            let step = side.observe(Some(self.input.queue.take_calls() as i32));
            passes.add(&step);
            goes_on = !step.alters(field!(Interface, ending)) && !step.alters(field!(Screen, left));
            if !goes_on {
                break;
            }
        }
        self.write(&Entry::Digest(passes.finish()));
        std::mem::replace(&mut self.error, Ok(())).map(|()| goes_on)
    }

    pub fn close(mut self) -> io::Result<()> {
        self.write(&Entry::End);
        self.error
    }

    fn write(&mut self, entry: &Entry) {
        if self.error.is_ok() {
            self.error = self.replay.add(entry);
        }
    }

    /// Sleeps until the next call is due, and gives the ticks since the last.
    fn await_call(&mut self) -> u16 {
        let calls = |time: Duration| time.as_nanos() / CALL.as_nanos();
        let now = self.opened.elapsed();
        thread::sleep((CALL * (calls(now) as u32 + 1)).saturating_sub(now));
        let due = calls(self.opened.elapsed()) as u64 / 2;
        (due - std::mem::replace(&mut self.ticks, due)).try_into().unwrap_or(u16::MAX)
    }

    fn input_of(&mut self, seen: &[Signal]) -> Vec<Input> {
        let stroke = |key, is_down| if is_down { Input::Down(key) } else { Input::Up(key) };
        let mut input = Vec::new();
        for &Signal { sort, values: [first, second, left, right] } in seen {
            if sort == Device::DV_KEY {
                input.extend(
                    KeyCode::from_scan_code(first as u8).map(|key| stroke(key, second != 0)),
                );
                continue;
            }
            input.push(Input::Mouse([first as u16, second as u16]));
            let now = [left != 0, right != 0];
            let before = std::mem::replace(&mut self.buttons, now);
            let changed = (0..2).filter(|&side| before[side] != now[side]);
            input.extend(
                changed.map(|side| {
                    stroke([KeyCode::LeftButton, KeyCode::RightButton][side], now[side])
                }),
            );
        }
        input
    }
}

impl Machine for Window {
    fn idle(&mut self, waiting: Waiting, seen: &[Signal]) -> (u32, &[Signal]) {
        // Ctrl-C ends the parent. The game may then be in a menu, from which it need never return.
        if parent() != self.parent {
            self.write(&Entry::End);
            process::exit(0);
        }
        let mut input = self.input_of(seen);
        if waiting == Waiting::DV_RETURN {
            let (mut visit, ticks) = self.visit.take().unwrap_or_default();
            self.write(&Entry::Input(Input::Mentat(ticks)));
            self.signals = [visit.idle(waiting, &[]).1, self.input.idle(waiting, &[]).1].concat();
            return (0, &self.signals);
        }
        let ticks = self.await_call();
        if waiting == Waiting::DV_MENTAT {
            let (visit, so_far) = self.visit.get_or_insert_default();
            let ticks = ticks.min(u16::MAX - *so_far);
            *so_far += ticks;
            input.push(Input::Ticks(ticks));
            visit.queue.extend(&input);
            return visit.idle(Waiting::DV_TIME, &[]);
        }
        input.push(Input::Ticks(ticks));
        input.iter().for_each(|&it| self.write(&Entry::Input(it)));
        self.input.queue.extend(&input);
        self.input.idle(waiting, &[])
    }
}
