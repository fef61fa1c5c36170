//! The JSON within a results file. Formats 1 and 2 share it.
//!
//! These types are the file's, so renaming one of the program's own fields changes no byte. Hashes
//! of this JSON say which games can be reused: leave a new field out at its default.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error;

use serde::{Deserialize, Serialize};

use crate::arbiter::{self, Reason};
use crate::bots::builtin::Builtin;
use crate::bots::external::{Description, ExternalBot, Protocol};
use crate::bots::lua::LuaBot;
use crate::bots::{Controller, Limits, OwnLimits, Program, SourceFiles};
use crate::executor::GameConfig;
use crate::games::words::{WordList, WordsSetup};
use crate::games::{self, BoardGame, Grid, Tiebreak, Ultimate, Words};
use crate::rules::{Cell, Game, OptionValue, Piece, Seat};
use crate::tournament::{self, ScheduleConfig};

// A type with `remote` mirrors one of the program's own, and the compiler checks their fields.

#[derive(Serialize, Deserialize)]
pub(super) struct Config {
    rules: Rules,
    pieces: Vec<Piece>,
    #[serde(with = "StoredLimits")]
    limits: Limits,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    book: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Rules {
    Grid {
        width: usize,
        height: usize,
        in_a_row: usize,
        seats: usize,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        variant: Option<Variant>,
    },
    Ultimate {
        tiebreak: Tiebreak,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        variant: Option<Variant>,
    },
    Words(#[serde(with = "StoredWords")] WordsSetup),
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Variant {
    #[serde(flatten, with = "StoredSwitches")]
    switches: games::Variant,
    blocked: Vec<Cell>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "games::Variant")]
struct StoredSwitches {
    gravity: bool,
    misere: bool,
    exact: bool,
    wrap: bool,
    without_position: bool,
    without_wins: bool,
}

impl Variant {
    fn of(game: &impl BoardGame) -> Option<Variant> {
        Some(Variant { switches: game.variant(), blocked: game.blocked() })
            .filter(|variant| *variant != Variant::default())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "WordsSetup")]
struct StoredWords {
    seats: usize,
    size: Option<(usize, usize)>,
    letters: Option<Vec<String>>,
    double_letter: Vec<Cell>,
    double_word: Vec<Cell>,
    letter_values: BTreeMap<String, u32>,
    list: WordList,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Limits")]
struct StoredLimits {
    steps: u64,
    memory_mb: u64,
    cpu_seconds: Option<f64>,
}

impl From<&GameConfig> for Config {
    fn from(GameConfig { rules, pieces, limits, book }: &GameConfig) -> Config {
        let rules = match rules {
            games::Rules::Grid(grid) => Rules::Grid {
                width: grid.width(),
                height: grid.height(),
                in_a_row: grid.in_a_row(),
                seats: grid.seats(),
                variant: Variant::of(grid),
            },
            games::Rules::Ultimate(game) => {
                Rules::Ultimate { tiebreak: game.tiebreak(), variant: Variant::of(game) }
            }
            games::Rules::Words(game) => Rules::Words(game.setup().clone()),
        };
        Config { rules, pieces: pieces.clone(), limits: *limits, book: book.to_vec() }
    }
}

impl TryFrom<Config> for GameConfig {
    type Error = Box<dyn Error>;

    fn try_from(
        Config { rules, pieces, limits, book }: Config,
    ) -> Result<GameConfig, Box<dyn Error>> {
        let rules = match rules {
            Rules::Grid { width, height, in_a_row, seats, variant } => {
                let Variant { switches, blocked } = variant.unwrap_or_default();
                let numbers = [width, height, in_a_row, seats];
                games::Rules::Grid(Grid::of_variant(numbers, switches, &blocked)?)
            }
            Rules::Ultimate { tiebreak, variant } => {
                let Variant { switches, blocked } = variant.unwrap_or_default();
                games::Rules::Ultimate(Ultimate::new(tiebreak).with_variant(switches, &blocked)?)
            }
            Rules::Words(setup) => games::Rules::Words(Words::from_setup(setup)?),
        };
        Ok(GameConfig { rules, pieces, limits, book: book.into() })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum Player {
    Human,
    Builtin(#[serde(with = "StoredBuiltin")] Builtin),
    Script {
        #[serde(with = "StoredFiles")]
        script: SourceFiles,
        options: BTreeMap<String, Value>,
        #[serde(default, with = "StoredOwnLimits", skip_serializing_if = "is_default")]
        limits: OwnLimits,
    },
    External(#[serde(with = "StoredExternal")] Description),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Description")]
struct StoredExternal {
    #[serde(with = "StoredProtocol")]
    protocol: Protocol,
    command: Vec<String>,
    ms: u64,
    margin_ms: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    info: Vec<(String, String)>,
    digest: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Protocol")]
enum StoredProtocol {
    Gomocup,
    CodinGame,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "OwnLimits")]
struct StoredOwnLimits {
    steps: Option<u64>,
    memory_mb: Option<u64>,
    cpu_seconds: Option<f64>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Builtin")]
enum StoredBuiltin {
    Random,
    Blocker,
    Strategist,
    Minimax { depth: Option<u8>, nodes: Option<u64> },
    Mcts { playouts: Option<u32> },
    Adaptive { level: u8 },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "SourceFiles")]
struct StoredFiles {
    title: String,
    is_folder: bool,
    files: BTreeMap<String, String>,
    refusal: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Value(#[serde(with = "StoredValue")] OptionValue);

#[derive(Serialize, Deserialize)]
#[serde(remote = "OptionValue")]
enum StoredValue {
    Boolean(bool),
    Integer(i64),
    Number(f64),
    Text(String),
}

impl From<&Controller> for Player {
    fn from(controller: &Controller) -> Player {
        match controller {
            Controller::Person => Player::Human,
            Controller::Program(Program::Builtin(builtin)) => Player::Builtin(builtin.clone()),
            Controller::Program(Program::External(bot)) => {
                Player::External(bot.description.clone())
            }
            Controller::Program(Program::Lua(bot)) => {
                let LuaBot { script, options, limits, .. } = &**bot;
                let options = options.iter().map(|(name, it)| (name.clone(), Value(it.clone())));
                Player::Script {
                    script: SourceFiles::clone(script),
                    options: options.collect(),
                    limits: *limits,
                }
            }
        }
    }
}

impl From<Player> for Controller {
    fn from(player: Player) -> Controller {
        match player {
            Player::Human => Controller::Person,
            Player::Builtin(builtin) => builtin.into(),
            Player::External(it) => Program::External(ExternalBot::new(it, None).into()).into(),
            Player::Script { script, options, limits } => {
                let options = options.into_iter().map(|(name, value)| (name, value.0));
                Program::Lua(LuaBot::new(script, options.collect(), limits).into()).into()
            }
        }
    }
}

/// A run's specification, with hashes in place of its large parts.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredSpec {
    pub engine: u32,
    #[serde(rename = "terms")]
    pub config_hash: String,
    pub roster: Vec<Entry>,
    #[serde(rename = "event")]
    pub schedule: Schedule,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub name: String,
    pub label: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pseudonym: Option<String>,
    #[serde(rename = "brain")]
    pub player_hash: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Schedule {
    format: Option<Format>,
    pub seed: u64,
    pub entrants: Vec<Entrant>,
    seats: usize,
    games: u64,
    opening: u32,
    tiebreak_opening: u32,
    deals_boards: bool,
    step_limit: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entrant {
    name: String,
    is_script: bool,
    fails_to_load: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    load_fault: Option<Fault>,
    pub is_fixed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    is_reference: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    step_limit: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Format(#[serde(with = "StoredFormat")] tournament::Format);

#[derive(Serialize, Deserialize)]
#[serde(remote = "tournament::Format", deny_unknown_fields)]
enum StoredFormat {
    Rated { margin: u32, max_games: Option<u64>, max_steps: Option<u64> },
    RoundRobin,
    Sample { tables: u32 },
    Swiss { rounds: u32 },
    Knockout,
    Playoff { from: String, top: u32 },
    Gauntlet { against: Vec<String> },
}

impl From<&ScheduleConfig> for Schedule {
    fn from(config: &ScheduleConfig) -> Schedule {
        let entrant = |it: &tournament::Participant| Entrant {
            name: it.name.clone(),
            is_script: it.is_script,
            fails_to_load: it.fails_to_load,
            load_fault: it.load_fault.as_ref().map(Fault::from),
            is_fixed: it.is_fixed,
            is_reference: it.is_reference,
            step_limit: it.step_limit,
        };
        Schedule {
            format: config.format.clone().map(Format),
            seed: config.seed,
            entrants: config.entrants.iter().map(entrant).collect(),
            seats: config.seats,
            games: config.games,
            opening: config.opening,
            tiebreak_opening: config.tiebreak_opening,
            deals_boards: config.deals_boards,
            step_limit: config.step_limit,
        }
    }
}

impl From<Schedule> for ScheduleConfig {
    fn from(stored: Schedule) -> ScheduleConfig {
        let entrant = |it: Entrant| tournament::Participant {
            name: it.name,
            is_script: it.is_script,
            fails_to_load: it.fails_to_load,
            load_fault: it.load_fault.map(Into::into),
            is_fixed: it.is_fixed,
            is_reference: it.is_reference,
            step_limit: it.step_limit,
        };
        ScheduleConfig {
            format: stored.format.map(|it| it.0),
            seed: stored.seed,
            entrants: stored.entrants.into_iter().map(entrant).collect(),
            seats: stored.seats,
            games: stored.games,
            opening: stored.opening,
            tiebreak_opening: stored.tiebreak_opening,
            deals_boards: stored.deals_boards,
            step_limit: stored.step_limit,
        }
    }
}

/// Which of its schedule's games a run is meant to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RunScope {
    Whole,
    Shard(Shard),
    /// Those of one entrant. The others of the roster have no files.
    Export {
        entrant: usize,
        /// Whether the run's seed is withheld, and stored as 0.
        #[serde(default)]
        is_seedless: bool,
        /// Of the run that it was made from.
        shortfall: Option<Shortfall>,
    },
}

/// Every `count`th game of the schedule, so that slow bots are spread over all the shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    /// From 1.
    #[serde(rename = "index")]
    pub number: u32,
    pub count: u32,
}

/// How far an unfinished run has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shortfall {
    pub games: u64,
    /// The fewest that it can end with.
    pub planned: u64,
}

/// A game's record.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredRecord<'a> {
    #[serde(borrow)]
    pub moves: Cow<'a, str>,
    pub opening: u32,
    pub places: Cow<'a, [u8]>,
    pub steps: Cow<'a, [u64]>,
    pub peak_steps: Cow<'a, [u64]>,
    pub drew: u8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<Forfeit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prints: Vec<Print>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prints_cut_to: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Print {
    pub seat: Seat,
    pub after: usize,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Forfeit {
    pub seat: Seat,
    pub after: usize,
    pub fault: Fault,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Fault {
    /// Its names are public.
    reason: Reason,
    message: String,
    advice: Option<String>,
    #[serde(rename = "place")]
    location: Option<(String, u32)>,
    is_refusal: bool,
}

impl From<&arbiter::Fault> for Fault {
    fn from(fault: &arbiter::Fault) -> Fault {
        Fault {
            reason: fault.reason(),
            message: fault.message().into(),
            advice: fault.advice().map(String::from),
            location: fault.location().map(|(file, line)| (file.into(), line)),
            is_refusal: fault.is_refusal(),
        }
    }
}

impl From<Fault> for arbiter::Fault {
    fn from(Fault { reason, message, advice, location, is_refusal }: Fault) -> arbiter::Fault {
        let fault = arbiter::Fault::new(reason, message).at(location).refusing(is_refusal);
        advice.into_iter().fold(fault, arbiter::Fault::advise)
    }
}
