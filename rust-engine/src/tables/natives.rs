//! The functions that scripts can call, and the number that each has for each role.

use crate::basics::{Role, named};

named! {
    /// A function of the game's that a script can call. The names are ours; `docs/reference/scripts.md` describes each.
    pub enum Native as "snake_case" {
        // For more than one role, or for anything with a place on the map.
        Nothing, Delay, DelayRandom, Random, ShowText, ShowMessage, PlaySound, Distance,
        FiringDistance, FacingOf, IndexOf, SortOf, IsGone, IsFriend, IsEnemy, CountUnits, CargoKind,
        FindIdle, FindSpice,
        // For units.
        Info, SetOrder, DefaultOrder, Blink, SetPicture, Fidget, LiftFog, HeadingTo, Turn, SetSpeed,
        Stop, SetDestination, HeadFor, FollowRoute, Approach, RandomTile, GoToNearest, Unfold,
        Harvest, Load, IsLoaded, FindTarget, FindPrey, Priority, Aim, TurnToTarget, Fire, Explode,
        ExplodeAround, ReleaseSoldier, LeaveBody, ReportLoss, Die, FindFreeStructure, BookStructure,
        CallCarrier, DismissCarrier, CheckBooking, IsBadLanding, PickUp, Deliver,
        // For structures.
        Activity, SetActivity, LookAround, PlayOwnSound, Refine, Deploy, SendForCarrier,
        ConfirmBooking, SendAway, FindIntruder, DirectionTo, TurnTurret, FireTurret, BlowUp, Destroy,
        // For teams.
        Members, Fewest, TeamTarget, Recruit, Spread, Gather, FindTeamTarget, Attack, SetTactic,
        FirstTactic, ShowTeamText,
    }
}

impl Role {
    /// Its natives, each at its number.
    #[rustfmt::skip]
    pub const fn natives(self) -> &'static [Native] {
        use Native::*;
        match self {
            Self::Units => &[
                Info, SetOrder, ShowText, Distance, LeaveBody, SetDestination, HeadingTo, Turn,
                Fire, Unfold, DefaultOrder, Blink, FollowRoute, IsEnemy, Explode, Die,
                Delay, IsFriend, ExplodeAround, SetPicture, Deliver, Nothing, Approach, Random,
                FindIdle, HeadFor, Stop, SetSpeed, FindTarget, Priority, BookStructure, IsLoaded,
                Load, ReleaseSoldier, PickUp, CallCarrier, DismissCarrier, FindFreeStructure, PlaySound, ReportLoss,
                LiftFog, FindSpice, Harvest, Nothing, CargoKind, SortOf, IndexOf, IsBadLanding,
                RandomTile, Fidget, CountUnits, GoToNearest, Nothing, Nothing, FindPrey, CheckBooking,
                FacingOf, Nothing, Aim, IsGone, DelayRandom, TurnToTarget, FiringDistance, Nothing,
            ],
            Self::Structures => &[
                Delay, Nothing, ConfirmBooking, SendForCarrier, SetActivity, ShowText, SendAway, Deploy,
                FindIntruder, TurnTurret, DirectionTo, FireTurret, Nothing, Activity, PlayOwnSound, LookAround,
                Nothing, Nothing, Nothing, Nothing, Nothing, Refine, BlowUp, Destroy,
                Nothing,
            ],
            Self::Teams => &[
                Delay, ShowTeamText, Members, Recruit, Spread, Gather, FindTeamTarget, Attack,
                SetTactic, FirstTactic, DelayRandom, ShowMessage, Fewest, TeamTarget, Nothing,
            ],
        }
    }
}

impl Native {
    /// Its first number for a role, if that role has it.
    pub fn number(self, role: Role) -> Option<u8> {
        role.natives().iter().position(|&native| native == self).map(|number| number as u8)
    }

    /// Whether it answers with a unit, a structure or a tile, or 0 for none.
#[rustfmt::skip]
    pub const fn answers_with_reference(self) -> bool {
        use Native::*;
        matches!(self,
            FindSpice | RandomTile | FindTarget | FindPrey | Aim | FindFreeStructure | BookStructure
            | CallCarrier | SendForCarrier | ConfirmBooking | FindIntruder | TeamTarget | FindTeamTarget)
    }

    /// How many arguments it reads.
    #[rustfmt::skip]
    pub const fn arity(self) -> usize {
        use Native::*;
        match self {
            ShowText | ShowTeamText => 4,
            Random => 2,
            Delay | DelayRandom | ShowMessage | PlaySound | Distance | FiringDistance | FacingOf
            | IndexOf | SortOf | IsGone | IsFriend | IsEnemy | CountUnits | FindIdle | FindSpice
            | Info | SetOrder | SetPicture | HeadingTo | Turn | SetSpeed | SetDestination | HeadFor
            | FollowRoute | RandomTile | GoToNearest | FindTarget | Priority | Aim | Explode
            | ExplodeAround | ReleaseSoldier | FindFreeStructure | BookStructure | CallCarrier
            | IsBadLanding | SetActivity | PlayOwnSound | SendForCarrier | SendAway | FindIntruder
            | DirectionTo | TurnTurret | Gather | SetTactic => 1,
            _ => 0,
        }
    }
}

named! {
    /// What a unit's script can ask of `info`.
    pub(crate) enum Question as "snake_case" {
        Health, MoveTarget, Range, Slot, Facing, Target, Home, Kind, Itself, Throttle, HullTurnLeft,
        IsBetweenTiles, HasReloaded, ExplodesOnDeath, House, FromScenario, GunFacing, GunTurnLeft,
        Unused, IsSeen,
    }
}

named! {
    /// Where `find_target` looks. Any other number finds units anywhere, and no structures.
    pub(crate) enum Search as "snake_case" { Anywhere, InRange, NearHome, UnitsOnly, StructuresFirst }
}
