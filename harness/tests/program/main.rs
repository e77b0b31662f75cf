//! Tests of the program and the library, as users meet them. They are one executable, which links once.

mod claims;
mod cli;
mod dynasty;
mod false_alarms;
mod false_passes;
mod inspect;
mod library;
mod measure;
mod missions;
mod own_files;
mod ports;
mod replays;
mod sandbox;
mod saves;
mod scorecard;
mod scripts;
mod study;
mod user_files;
mod verdicts;
