//! Gives a game in real time the input that a case lists.

use dune_engine::internal::{InputQueue, Report, Waiting};
use opendune_ffi::{Device, Machine, Signal};

#[derive(Default)]
pub struct ListedInput {
    pub queue: InputQueue,
    signals: Vec<Signal>,
}

fn signal(report: &Report) -> Signal {
    let (sort, values) = match *report {
        Report::Mouse([x, y], [left, right]) => {
            (Device::DV_MOUSE, [x, y, left.into(), right.into()])
        }
        Report::Key(key, is_down) => {
            (Device::DV_KEY, [key.scan_code().unwrap_or(0).into(), is_down.into(), 0, 0])
        }
        Report::Speaking(is_playing) => (Device::DV_SPEAKING, [is_playing.into(), 0, 0, 0]),
        Report::Tune(is_playing) => (Device::DV_TUNE, [is_playing.into(), 0, 0, 0]),
    };
    Signal { sort, values: values.map(i32::from) }
}

impl Machine for ListedInput {
    fn idle(&mut self, waiting: opendune_ffi::Waiting, _: &[Signal]) -> (u32, &[Signal]) {
        let ticks =
            self.queue.next(Waiting::from_repr(waiting as usize).expect("the two lists are alike"));
        self.signals.clear();
        self.signals.extend(self.queue.reports().iter().map(signal));
        (ticks.into(), &self.signals)
    }
}
