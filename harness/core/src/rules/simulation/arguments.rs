//! Arguments of the sorts that each native expects. A few are of any sort.

use crate::rules::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Reference,
    /// A structure, or the number of a type.
    StructureOrKind,
    UnitKind,
    StructureKind,
    Order,
    Activity,
    Tactic,
    Text,
    /// Below this, or now and then any number.
    Below(u16),
}

/// How many texts a generated program has.
pub const TEXTS: u16 = 2;

/// The sort of a native's first argument. Any later ones are plain numbers.
pub fn sort_of(native: Native, place: usize) -> Sort {
    use Native::*;
    match native {
        _ if place > 0 => Sort::Below(300),
        ShowText | ShowTeamText | ShowMessage => Sort::Text,
        Delay | DelayRandom => Sort::Below(25),
        Random | SetPicture | Turn | SetSpeed | PlaySound | PlayOwnSound => Sort::Below(270),
        Info | Explode => Sort::Below(21),
        FindTarget | Gather => Sort::Below(6),
        FindSpice => Sort::Below(8),
        ExplodeAround => Sort::Below(50),
        FindIntruder => Sort::Below(2000),
        CountUnits | CallCarrier | SendForCarrier => Sort::UnitKind,
        GoToNearest | FindFreeStructure | BookStructure => Sort::StructureKind,
        FindIdle => Sort::StructureOrKind,
        SetOrder | ReleaseSoldier => Sort::Order,
        SetActivity => Sort::Activity,
        SetTactic => Sort::Tactic,
        _ => Sort::Reference,
    }
}

/// A plain number of a sort. As a reference it names a slot, whether or not that is in use.
pub fn number(s: &Scene, sort: Sort) -> u16 {
    let d = &s.dice;
    let listed_structure = d.any_of(&s.world.structures).map_or(S::Refinery, |it| it.kind);
    match sort {
        _ if d.one_in(1500) => d.any_number(),
        Sort::Reference => d.pick(&[
            0,
            d.between(1, 30),
            0x4000 + d.pick(&[0, 1, 12, 22, 23, 24, 25, 101, 102]),
            0x8000 + d.between(0, 4),
            0x8000 + if d.one_in(20) { 82 } else { 81 },
            0xC000 | d.word() as u16,
        ]),
        Sort::UnitKind if d.percent(75) => U::Carryall as u16,
        Sort::UnitKind => d.pick(&[u16::MAX, d.between(0, 27)]),
        Sort::StructureKind | Sort::StructureOrKind if d.percent(75) => listed_structure as u16,
        Sort::StructureKind | Sort::StructureOrKind => d.pick(&[u16::MAX, d.between(0, 19)]),
        Sort::Order => Some(d.between(0, 14)).filter(|&order| order < 14).unwrap_or(255),
        Sort::Activity => d.between(0, 6).wrapping_sub(3),
        Sort::Tactic => d.between(0, 4) + if d.percent(5) { 256 } else { 0 },
        Sort::Text => d.between(0, TEXTS - 1),
        Sort::Below(_) if d.one_in(15) => d.any_number(),
        Sort::Below(end) => d.between(0, end - 1),
    }
}

pub fn argument(s: &Scene, sort: Sort) -> Argument {
    let is_reference =
        sort == Sort::Reference || (sort == Sort::StructureOrKind && s.dice.percent(50));
    match is_reference && s.dice.percent(80) {
        true => Argument::Target(s.target()),
        false => Argument::Number(number(s, sort)),
    }
}

pub fn call_with(role: Role, caller: u8, native: Native, with: Vec<Argument>) -> Action {
    let [unit, structure, team] =
        [Role::Units, Role::Structures, Role::Teams].map(|it| (it == role).then_some(caller));
    Action::Call { unit, structure, team, native, with }
}

impl Scene {
    /// Calls a native with arguments that suit it.
    pub fn call(&mut self, role: Role, caller: u8, native: Native) {
        let with =
            (0..native.arity()).map(|place| argument(self, sort_of(native, place))).collect();
        self.act(call_with(role, caller, native, with));
    }

    pub fn call_on(&mut self, role: Role, caller: u8, native: Native, target: Target) {
        self.act(call_with(role, caller, native, vec![Argument::Target(target)]));
    }
}
