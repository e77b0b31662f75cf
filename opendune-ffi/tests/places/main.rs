//! Alters the game's memory behind the adapter's back, and checks which fields report it.
//!
//! The compiler's debugging information lists the members of the game's records, and `expected.txt`
//! names their fields. Nothing here reads `fields.h`, so a field at a wrong place fails.
//!
//! Run with `OPENDUNE_DIR=... cargo test --workspace -- --ignored`.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod expected;
mod members;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use dune_engine::observe::{Field, Part};
use libloading::Library;
use opendune_ffi::worker::{self, Worker};
use opendune_ffi::{Build, Code, Game, Mode, Op};

/// Parts that no member holds: the adapter's own memory, and the order of lists.
const DERIVED_PARTS: [Part; 5] =
    [Part::Saved, Part::DefaultTile, Part::IniAnswer, Part::StructureOrder, Part::UnitOrder];
/// These are read from a pointer, a list or a function of the game's, or are the adapter's own.
const DERIVED_FIELDS: [(Part, &str); 6] = [
    (Part::Explosion, "kind"),
    (Part::Interface, "ending"),
    (Part::Screen, "buttons"),
    (Part::Screen, "clock_stopped"),
    (Part::Screen, "mentat_visits"),
    (Part::Screen, "left"),
];

/// Makes a library of C that sees the game's headers.
fn compile(checkout: &Path, source: &str, library: &Path) {
    let (file, adapter) =
        (library.with_extension("c"), Path::new(env!("CARGO_MANIFEST_DIR")).join("adapter"));
    fs::write(&file, format!("#include \"game.h\"\n{source}")).unwrap();
    let mut compile = Command::new("cc");
    compile.args(["-g", "-shared", "-fPIC", "-std=gnu11", "-DUNIX", "-Wno-int-conversion"]);
    for headers in
        [adapter.join("opendune"), adapter, checkout.join("src"), checkout.join("include")]
    {
        compile.arg("-iquote").arg(headers);
    }
    assert!(compile.arg(file).arg("-o").arg(library).status().unwrap().success());
}

/// Runs in the worker. Gives the fields that change as a member goes from 0 to having one bit set.
fn set_bit(game: &mut Game, (setter, member, bit): (PathBuf, usize, u64)) -> Vec<Field> {
    // SAFETY: the library is the test's own, and its function only assigns to the member.
    let (_library, set) = unsafe {
        let library = Library::new(setter).unwrap();
        let set = *library.get::<extern "C" fn(usize, u64)>(b"set_member").unwrap();
        (library, set)
    };
    // The interface is reported only with a main loop, and the screen only in real time.
    let starts = [
        (Mode::DV_LOOP, &[Code::DV_START_MAIN_LOOP, Code::DV_BEGIN][..]),
        (Mode::DV_REAL_TIME, &[Code::DV_BEGIN]),
    ];
    let changed = starts.map(|(mode, codes)| {
        game.reset(mode).unwrap();
        game.run(&Vec::from_iter(codes.iter().map(|&code| Op { code, args: [0; 8] })));
        let [_, changed] = [0, 1 << bit].map(|value| {
            set(member, value);
            Vec::from_iter(game.observe().0.iter().map(|change| Field::from_code(change.field)))
        });
        changed
    });
    changed.concat()
}

#[test]
#[ignore = "needs OpenDUNE"]
fn every_member_of_the_games_records_is_reported_by_its_own_field() {
    if env::var_os("PLACES_WORKER").is_some() {
        return worker::serve(|game, it| serde_json::to_vec(&set_bit(game, it)).unwrap()).unwrap();
    }
    let checkout = PathBuf::from(env::var_os("OPENDUNE_DIR").expect("set OPENDUNE_DIR"));
    let folder = tempfile::tempdir().unwrap();
    let (copies, setter) = (folder.path().join("copies.so"), folder.path().join("setter.so"));

    let variables = expected::variables();
    let declared =
        variables.iter().enumerate().map(|(n, it)| format!("__typeof__({it}) copy_{n};\n"));
    compile(&checkout, &String::from_iter(declared), &copies);
    let members = members::members(&fs::read(copies).unwrap(), &variables);
    let cases = members
        .iter()
        .enumerate()
        .map(|(n, it)| format!("case {n}: {} = value; break;\n", it.expression));
    let cases = String::from_iter(cases);
    compile(
        &checkout,
        &format!("void set_member(size_t n, uint64_t value) {{ switch (n) {{ {cases} }} }}"),
        &setter,
    );

    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["--ignored", "--exact", thread::current().name().unwrap()])
        .env("PLACES_WORKER", "1");
    let mut worker = Worker::start(command, &Build::prepare(&checkout).unwrap()).unwrap();
    let (mut faults, mut witnessed) = (BTreeSet::new(), BTreeSet::new());
    for (n, member) in members.iter().enumerate() {
        // Both ends, as a field may read too few of a member's bits.
        for bit in [0, member.bits - 1] {
            let expected = expected::fields_of(&member.expression, bit == 0);
            let fields: Vec<Field> = worker.ask(&(&setter, n, bit)).unwrap();
            witnessed.extend(fields.iter().map(|field| (field.part().unwrap(), field.name())));
            let reported = BTreeSet::from_iter(fields.iter().map(Field::to_string));
            if expected.as_ref() != Some(&reported) {
                faults.insert(format!(
                    "{} is reported by {reported:?}, not {expected:?}",
                    member.expression
                ));
            }
        }
    }
    // The built-in tables are compared with the engine's own figures, which is their witness.
    for &part in Part::ALL.iter().filter(|part| !part.is_table() && !DERIVED_PARTS.contains(part)) {
        let fields = part.fields().iter().map(|&name| (part, name));
        let unseen =
            fields.filter(|field| !witnessed.contains(field) && !DERIVED_FIELDS.contains(field));
        faults.extend(unseen.map(|(part, name)| format!("no member is reported by {part}.{name}")));
    }
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
}
