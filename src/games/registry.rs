//! Generates, from the list of games, what the code that is not generic over the game needs.

use std::fmt;

use super::{GAMES, Rules, with_board_game, with_game};
use crate::bots::Program;
use crate::bots::external::Unsupported;
use crate::rules::spec::GameFile;
use crate::rules::{BoardGame, Describe, Game, GameSpec, Settings, Variant};
use crate::support::{Inputs, Problem};

const VARIANT_STARTERS: [&str; 3] = [
    include_str!("starters/misere.lua"),
    include_str!("starters/withheld.lua"),
    include_str!("starters/withheld_ultimate.lua"),
];

/// Every bot that [`Rules::starter`] can give.
pub(crate) fn starters() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|game| game.spec.starter).chain(VARIANT_STARTERS)
}

/// A game that can be chosen.
pub(crate) struct Registered {
    pub spec: &'static GameSpec,
    pub build: fn(&Settings, usize, &mut Inputs) -> Result<Rules, Problem>,
    pub has_builtin: fn(&crate::bots::builtin::Builtin) -> bool,
}

/// Defines [`Rules`], [`GAMES`], `with_game!` and `with_board_game!`. The first game is the default.
macro_rules! games {
    (boards: $($board:ident),+; others: $($other:ident),+) => {
        registry::games!(@all ($) $($board)+; $($board)+ $($other)+);
    };
    (@all ($dollar:tt) $($board:ident)+; $($game:ident)+) => {
        /// The rules of any one game. `with_game!` is the way back to generic code.
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        pub(crate) enum Rules {
            $(#[serde(with = "registry::setup")] $game($game),)+
        }

        pub(crate) const GAMES: &[registry::Registered] = &[$(registry::Registered {
            spec: <$game as $crate::rules::Describe>::SPEC,
            build: |settings, seats, inputs| {
                $crate::rules::Describe::build(settings, seats, inputs).map(Rules::$game)
            },
            has_builtin: |builtin| <$game as $crate::bots::Playable>::builtin(builtin).is_some(),
        }),+];

        /// The values of the option `game`.
        pub(crate) const GAME_NAMES: &[&str] = &[$(<$game as $crate::rules::Describe>::SPEC.name),+];

        /// Evaluates the body with the name bound to the game that the rules hold.
        macro_rules! with_game {
            ($dollar rules:expr, $dollar name:ident => $dollar body:expr) => {
                match $dollar rules {
                    $(
                        #[allow(clippy::clone_on_copy, reason = "not every game is Copy")]
                        $crate::games::Rules::$game($dollar name) => $dollar body,
                    )+
                }
            };
        }

        /// The same for a board game, in `Some`. It is `None` for any other.
        macro_rules! with_board_game {
            ($dollar rules:expr, $dollar name:ident => $dollar body:expr) => {
                match $dollar rules {
                    $(
                        #[allow(clippy::clone_on_copy, reason = "not every game is Copy")]
                        $crate::games::Rules::$board($dollar name) => Some($dollar body),
                    )+
                    _ => None,
                }
            };
        }
        pub(crate) use {with_board_game, with_game};
    };
}
pub(super) use games;

/// Sends a game to a worker as its [`Describe::Setup`].
pub(super) mod setup {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use crate::rules::Describe;

    pub fn serialize<S: Serializer>(game: &impl Describe, out: S) -> Result<S::Ok, S::Error> {
        game.to_setup().serialize(out)
    }

    pub fn deserialize<'de, G: Describe, D: Deserializer<'de>>(input: D) -> Result<G, D::Error> {
        G::from_setup(G::Setup::deserialize(input)?).map_err(de::Error::custom)
    }
}

impl Registered {
    /// The game with this name, or else the default one.
    pub fn named(name: Option<&str>) -> &'static Registered {
        GAMES.iter().find(|game| Some(game.spec.name) == name).unwrap_or(&GAMES[0])
    }
}

/// Methods that delegate to the game.
macro_rules! delegate {
    ($($name:ident -> $type:ty;)+) => {$(
        pub fn $name(&self) -> $type {
            with_game!(self, game => game.$name())
        }
    )+};
}

impl Rules {
    delegate! {
        seats -> usize;
        settings -> Settings;
        record_title -> String;
        most_turns -> usize;
        deals_boards -> bool;
        is_trivial -> bool;
        file -> Option<GameFile>;
    }

    pub fn spec(&self) -> &'static GameSpec {
        fn of<G: Describe>(_: &G) -> &'static GameSpec {
            G::SPEC
        }
        with_game!(self, game => of(game))
    }

    /// Whether seats take turns to claim cells.
    pub fn is_board_game(&self) -> bool {
        with_board_game!(self, _game => ()).is_some()
    }

    /// The changes to a board game's rules.
    pub fn variant(&self) -> Variant {
        with_board_game!(self, game => game.variant()).unwrap_or_default()
    }

    /// A commented bot that passes `check` under these rules and leaves room to improve.
    pub fn starter(&self) -> &'static str {
        let [misere, withheld, withheld_ultimate] = VARIANT_STARTERS;
        let variant = self.variant();
        // A grid's own starter calls `wins`, and Ultimate's calls `position`.
        match self {
            _ if variant.misere && !variant.without_wins => misere,
            Rules::Grid(_) if variant.without_wins => withheld,
            Rules::Ultimate(_) if variant.misere || variant.without_position => withheld_ultimate,
            _ => self.spec().starter,
        }
    }

    pub fn is_played_by(&self, program: &Program) -> bool {
        with_game!(self, game => program.supports(game))
    }

    pub fn unsupported_by(&self, program: &Program) -> Option<Unsupported> {
        with_game!(self, game => program.unsupported(game))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&with_game!(self, game => game.summary()))
    }
}
