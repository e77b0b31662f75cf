//! Loads a toy program of our own in place of the game.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::path::Path;
use std::process::Command;
use std::{env, fs, thread};

use opendune_ffi::worker::{self, Death, Worker};
use opendune_ffi::{Build, Choices, Code, Error, Family, Game, Op};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

#[derive(Serialize, Deserialize)]
enum Request {
    Bump(i32),
    Reset,
    AskUser,
    Draw,
    Peek,
    Crash,
    Hang,
    TakeLong { working: bool },
    KillSelf,
    ForkBesideAThread,
    Hits,
    CallMissing,
    UseScreen { waiting: bool },
    BumpFromScreen(i32),
    BumpFromCopy(i32),
    FillGameStack { excess_kilobytes: i32 },
}

fn answer(game: &mut Game, request: Request) -> Vec<i32> {
    let mut run = |code, first| game.run(&[Op { code, args: [first; 8] }]).unwrap();
    match request {
        Request::Bump(index) => vec![run(Code::DV_SET, index)],
        Request::Draw => vec![run(Code::DV_ACT, 0)],
        Request::Crash => vec![run(Code::DV_BOOK, 8)],
        Request::Hang => vec![run(Code::DV_LOADING, 0)],
        Request::TakeLong { working } => vec![run(Code::DV_COUNT_UP, working.into())],
        Request::AskUser => [run(Code::DV_TEXT, 0)]
            .into_iter()
            .chain(game.observe().1.map(|event| event[1]))
            .collect(),
        Request::Peek => vec![game.random_fingerprint()[0] as i32],
        Request::ForkBesideAThread => {
            let other = thread::spawn(thread::park);
            let forked = game.in_fork(|_| true);
            other.thread().unpark();
            vec![forked.into()]
        }
        Request::Hits => {
            game.take_hits().unwrap().into_iter().map(|address| address as i32).collect()
        }
        Request::CallMissing => vec![run(Code::DV_BOARD, 0)],
        Request::FillGameStack { excess_kilobytes } => {
            vec![run(Code::DV_START_MAIN_LOOP, excess_kilobytes)]
        }
        Request::UseScreen { waiting } => vec![run(Code::DV_PICTURES, waiting.into())],
        Request::BumpFromScreen(index) => vec![run(Code::DV_SHOW_GAME, index)],
        Request::BumpFromCopy(index) => vec![run(Code::DV_PROGRAM, index)],
        Request::Reset => {
            game.reset(opendune_ffi::Mode::DV_RULES).unwrap();
            vec![]
        }
        // SAFETY: it only sends a signal.
        Request::KillSelf => vec![unsafe { libc::raise(libc::SIGKILL) }],
    }
}

struct Toy(Build, TempDir);

impl Toy {
    /// In the copy of a test that `start` runs, this serves requests and never returns.
    fn build(flags: &[&str]) -> Result<Self, Error> {
        if env::var_os("TOY_WORKER").is_some() {
            worker::serve(|game, it| serde_json::to_vec(&answer(game, it)).unwrap()).unwrap();
            std::process::exit(0);
        }
        let folder = tempfile::tempdir().unwrap();
        let (home, program) = (Path::new(env!("CARGO_MANIFEST_DIR")), folder.path().join("toy"));
        let mut compile = Command::new("cc");
        compile.args(["-O2", "-fPIE", "-pie", "-o"]).arg(&program).args(flags);
        compile.args(["program.c", "library.c"].map(|name| home.join("tests/toy").join(name)));
        assert!(compile.status().unwrap().success());
        Ok(Self(Self::prepare(folder.path(), &[])?, folder))
    }

    fn prepare(folder: &Path, renamed: &[[String; 2]]) -> Result<Build, Error> {
        let home = Path::new(env!("CARGO_MANIFEST_DIR"));
        let files = ["tests/toy/adapter.c", "adapter/report.c", "adapter/game_stack.c"]
            .map(|path| (Path::new(path).file_name().unwrap(), fs::read(home.join(path)).unwrap()));
        let sources = files.each_ref().map(|(name, text)| (Path::new(name), &text[..]));
        Build::from_parts(
            &folder.join("toy"),
            Family::OpenDune,
            &sources,
            &[home.join("adapter")],
            &folder.join("cache"),
            &Choices { renamed: renamed.to_vec(), ..Choices::default() },
        )
    }

    fn ordinary() -> Self {
        Self::build(&["-rdynamic"]).unwrap()
    }

    fn start(&self) -> Result<Worker, Error> {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", thread::current().name().unwrap()]).env("TOY_WORKER", "1");
        Worker::start(command, &self.0)
    }
}

fn ask(worker: &mut Worker, request: Request) -> Result<Vec<i32>, Death> {
    worker.ask(&request)
}

#[test]
fn a_reset_restores_every_page_that_was_written() {
    let toy = Toy::ordinary();
    let mut worker = toy.start().unwrap();
    for index in [0, 99_999, 50_000, 0] {
        assert_eq!(ask(&mut worker, Request::Bump(index)), Ok(vec![102]));
        assert_eq!(ask(&mut worker, Request::Bump(index)), Ok(vec![104]));
        ask(&mut worker, Request::Reset).unwrap();
    }
}

#[test]
fn an_intercepted_function_is_replaced_and_its_events_are_kept() {
    let toy = Toy::ordinary();
    assert_eq!(ask(&mut toy.start().unwrap(), Request::AskUser), Ok(vec![42, 21, 21]));
}

#[test]
fn a_fingerprint_leaves_the_generator_alone() {
    let toy = Toy::ordinary();
    let mut worker = toy.start().unwrap();
    let drawn = [Request::Draw, Request::Peek, Request::Peek, Request::Draw];
    assert_eq!(drawn.map(|request| ask(&mut worker, request).unwrap()[0]), [1, 6, 6, 6]);
}

#[test]
fn a_crash_a_hang_and_a_kill_are_told_apart_and_cost_one_worker() {
    let toy = Toy::ordinary();
    let death = |request| ask(&mut toy.start().unwrap(), request).unwrap_err();
    assert!(matches!(death(Request::Crash), Death::Crashed(how) if how.contains("SIGSEGV")));
    assert_eq!(death(Request::Hang), Death::Hung);
    assert_eq!(death(Request::KillSelf), Death::Killed);
    assert_eq!(ask(&mut toy.start().unwrap(), Request::Bump(0)), Ok(vec![102]));
}

#[test]
fn there_is_no_fork_while_another_thread_might_hold_a_lock() {
    let toy = Toy::ordinary();
    assert_eq!(ask(&mut toy.start().unwrap(), Request::ForkBesideAThread), Ok(vec![0]));
}

#[test]
fn a_program_that_exports_nothing_is_bound_from_its_symbol_table_unless_that_is_stripped() {
    let toy = Toy::build(&[]).unwrap();
    assert_eq!(ask(&mut toy.start().unwrap(), Request::Bump(0)), Ok(vec![102]));
    let error = Toy::build(&["-s"]).unwrap().start().err().unwrap().to_string();
    assert!(error.contains("can't be loaded") && error.contains("does not export"), "{error}");
    assert!(!error.contains("link-time"), "{error}");
}

#[test]
fn link_time_optimisation_is_refused_by_name() {
    for flags in [&["-flto"][..], &["-flto", "-rdynamic"], &["-flto", "-rdynamic", "-s"]] {
        let error = Toy::build(flags).unwrap().start().err().unwrap().to_string();
        assert!(error.contains("was built with link-time optimisation"), "{flags:?}: {error}");
    }
}

#[test]
fn any_other_optimisation_is_accepted() {
    for flags in [&["-rdynamic", "-O3", "-s"][..], &["-rdynamic", "-Os"]] {
        let toy = Toy::build(flags).unwrap();
        assert_eq!(ask(&mut toy.start().unwrap(), Request::AskUser), Ok(vec![42, 21, 21]));
    }
}

#[test]
fn a_crash_or_hang_in_drawing_code_makes_the_build_unsuitable() {
    let toy = Toy::build(&["-rdynamic", "-s"]).unwrap();
    for (waiting, how) in [(false, "crashed in screen_fill"), (true, "hung in screen_wait")] {
        let death = ask(&mut toy.start().unwrap(), Request::UseScreen { waiting });
        assert_eq!(death, Err(Death::Unsuitable(how.to_owned())));
    }
}

#[test]
fn a_crash_in_a_rule_is_the_rules_unless_a_replaced_function_led_to_it() {
    let toy = Toy::ordinary();
    let death = |request| ask(&mut toy.start().unwrap(), request).unwrap_err();
    let from_screen = death(Request::BumpFromScreen(1 << 30));
    assert!(
        matches!(&from_screen, Death::Crashed(how) if how.ends_with("in bump")),
        "{from_screen}"
    );
    assert_eq!(
        death(Request::BumpFromCopy(1 << 30)),
        Death::Unsuitable("crashed in ask_user".to_owned())
    );
}

#[test]
fn an_instrumented_program_keeps_its_counts_out_of_its_own_folder() {
    let toy = Toy::build(&["-rdynamic", "--coverage"]).unwrap();
    assert!(toy.0.counts_coverage().unwrap());
    ask(&mut toy.start().unwrap(), Request::Bump(0)).unwrap();
    let files =
        walkdir::WalkDir::new(toy.1.path()).into_iter().map(|file| file.unwrap().into_path());
    let counts: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "gcda")).collect();
    assert!(
        counts.len() == 2 && counts.iter().all(|path| path.starts_with(toy.1.path().join("cache"))),
        "{counts:?}"
    );
}

#[test]
fn a_long_call_is_no_hang_if_it_makes_progress_or_gets_no_processor_time() {
    let toy = Toy::ordinary();
    let workers = [true, false].map(|working| (toy.start().unwrap(), working));
    thread::scope(|scope| {
        for (mut worker, working) in workers {
            scope.spawn(move || {
                assert_eq!(ask(&mut worker, Request::TakeLong { working }), Ok(vec![0]))
            });
        }
    });
}

#[test]
fn a_damaged_cache_is_repaired() {
    let toy = Toy::ordinary();
    for name in ["program.so", "adapter.so", "checksum"] {
        let mut files = walkdir::WalkDir::new(toy.1.path()).into_iter().flatten();
        fs::write(files.find(|file| file.file_name() == name).unwrap().path(), "cut").unwrap();
        Toy::prepare(toy.1.path(), &[]).unwrap();
        assert_eq!(ask(&mut toy.start().unwrap(), Request::Bump(0)), Ok(vec![102]), "{name}");
    }
}

#[test]
fn a_program_that_exports_nothing_is_bound_from_its_symbol_table() {
    let toy = Toy::build(&[]).unwrap();
    assert_eq!(ask(&mut toy.start().unwrap(), Request::Bump(0)), Ok(vec![102]));
    let error = Toy::build(&["-s"]).unwrap().start().err().unwrap().to_string();
    assert!(error.contains("stripped"), "{error}");
}

#[test]
fn a_program_that_is_not_position_independent_is_told_so() {
    let error = Toy::build(&["-rdynamic", "-no-pie"]).err().unwrap().to_string();
    assert!(error.contains("not position-independent") && !error.contains("0.9"), "{error}");
}

#[test]
fn a_probe_reports_each_time_that_its_instruction_has_run() {
    let toy = Toy::ordinary();
    let symbols = Command::new("nm").arg(toy.1.path().join("toy")).output().unwrap().stdout;
    let line = String::from_utf8(symbols)
        .unwrap()
        .lines()
        .find(|line| line.ends_with(" T bump"))
        .unwrap()
        .to_owned();
    let bump = u64::from_str_radix(&line[..16], 16).unwrap();
    let toy = Toy(toy.0.watching([bump].into()), toy.1);
    let mut worker = toy.start().unwrap();
    for total in [102, 104] {
        assert_eq!(ask(&mut worker, Request::Hits), Ok(vec![]));
        assert_eq!(ask(&mut worker, Request::Bump(0)), Ok(vec![total]));
        assert_eq!(ask(&mut worker, Request::Hits), Ok(vec![bump as i32]));
    }
}

#[test]
fn a_crash_names_the_programs_function() {
    let death = ask(&mut Toy::ordinary().start().unwrap(), Request::Bump(1 << 30)).unwrap_err();
    assert!(death.to_string().ends_with(", in bump)"), "{death}");
}

#[test]
fn a_missing_function_costs_only_its_request_until_it_is_given_its_new_name() {
    let mut toy = Toy::ordinary();
    let mut worker = toy.start().unwrap();
    assert_eq!(ask(&mut worker, Request::Bump(0)), Ok(vec![102]));
    assert_eq!(ask(&mut worker, Request::CallMissing), Err(Death::Lacks("Old_Bump".to_owned())));
    toy.0 = Toy::prepare(toy.1.path(), &[["Old_Bump", "bump"].map(str::to_owned)]).unwrap();
    assert_eq!(ask(&mut toy.start().unwrap(), Request::CallMissing), Ok(vec![102]));
}

#[test]
fn an_overflow_of_the_games_stack_is_a_crash_in_the_function_that_overflows() {
    let toy = Toy::ordinary();
    let fill = |excess_kilobytes| {
        ask(&mut toy.start().unwrap(), Request::FillGameStack { excess_kilobytes })
    };
    assert_eq!(fill(-1), Ok(vec![0]));
    for excess_kilobytes in [1, 64, 1000] {
        let death = fill(excess_kilobytes).unwrap_err().to_string();
        assert!(death.contains("SIGSEGV") && death.ends_with(", in use_stack)"), "{death}");
    }
}
