//! The JSON within a results file. Formats 1 and 2 share it.
//!
//! These types are the file's, so renaming one of the program's own fields changes no byte. Hashes
//! of this JSON say which games can be reused: leave a new field out at its default.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error;

use serde::{Deserialize, Serialize};

use super::{RunScope, Shard, Shortfall};
use crate::arbiter::{self, Reason};
use crate::bots::builtin::Builtin;
use crate::bots::lua::LuaBot;
use crate::bots::{Controller, Limits, Program, SourceFiles};
use crate::executor::GameConfig;
use crate::games::words::{WordList, WordsSetup};
use crate::games::{self, BoardGame, Grid, Tiebreak, Ultimate, Words};
use crate::rules::{Cell, Game, OptionValue, Piece, Seat};
use crate::tournament::{self, ScheduleConfig};

// A type with `remote` stands for one of the program's own, whose fields the compiler holds it to.

#[derive(Serialize, Deserialize)]
pub(super) struct Terms {
    rules: Rules,
    pieces: Vec<Piece>,
    #[serde(with = "StoredLimits")]
    limits: Limits,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Rules {
    Grid { width: usize, height: usize, in_a_row: usize, seats: usize },
    Ultimate { tiebreak: Tiebreak },
    Words(#[serde(with = "StoredWords")] WordsSetup),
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

impl From<&GameConfig> for Terms {
    fn from(GameConfig { rules, pieces, limits }: &GameConfig) -> Terms {
        let rules = match rules {
            games::Rules::Grid(grid) => Rules::Grid {
                width: grid.width(),
                height: grid.height(),
                in_a_row: grid.in_a_row(),
                seats: grid.seats(),
            },
            games::Rules::Ultimate(game) => Rules::Ultimate { tiebreak: game.tiebreak() },
            games::Rules::Words(game) => Rules::Words(game.setup().clone()),
        };
        Terms { rules, pieces: pieces.clone(), limits: *limits }
    }
}

impl TryFrom<Terms> for GameConfig {
    type Error = Box<dyn Error>;

    fn try_from(Terms { rules, pieces, limits }: Terms) -> Result<GameConfig, Box<dyn Error>> {
        let rules = match rules {
            Rules::Grid { width, height, in_a_row, seats } => {
                games::Rules::Grid(Grid::new(width, height, in_a_row, seats)?)
            }
            Rules::Ultimate { tiebreak } => games::Rules::Ultimate(Ultimate::new(tiebreak)),
            Rules::Words(setup) => games::Rules::Words(Words::from_setup(setup)?),
        };
        Ok(GameConfig { rules, pieces, limits })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum Brain {
    Human,
    Builtin(#[serde(with = "StoredBuiltin")] Builtin),
    Script {
        #[serde(with = "StoredFiles")]
        script: SourceFiles,
        options: BTreeMap<String, Value>,
    },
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

impl From<&Controller> for Brain {
    fn from(controller: &Controller) -> Brain {
        match controller {
            Controller::Person => Brain::Human,
            Controller::Program(Program::Builtin(builtin)) => Brain::Builtin(builtin.clone()),
            Controller::Program(Program::Lua(bot)) => {
                let LuaBot { script, options, .. } = &**bot;
                let options = options.iter().map(|(name, it)| (name.clone(), Value(it.clone())));
                Brain::Script { script: SourceFiles::clone(script), options: options.collect() }
            }
        }
    }
}

impl From<Brain> for Controller {
    fn from(brain: Brain) -> Controller {
        match brain {
            Brain::Human => Controller::Person,
            Brain::Builtin(builtin) => builtin.into(),
            Brain::Script { script, options } => {
                let options = options.into_iter().map(|(name, value)| (name, value.0));
                Program::from_source(script, options.collect()).into()
            }
        }
    }
}

/// A run's specification, with hashes in place of its large parts.
#[derive(Serialize, Deserialize)]
pub(super) struct Outline {
    pub engine: u32,
    pub terms: String,
    pub roster: Vec<Entry>,
    pub event: Event,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub name: String,
    pub label: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pseudonym: Option<String>,
    pub brain: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Event {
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
}

#[derive(Serialize, Deserialize)]
struct Format(#[serde(with = "StoredFormat")] tournament::Format);

#[derive(Serialize, Deserialize)]
#[serde(remote = "tournament::Format", deny_unknown_fields)]
enum StoredFormat {
    RoundRobin,
    Sample { tables: u32 },
    Swiss { rounds: u32 },
    Knockout,
    Playoff { from: String, top: u32 },
    Gauntlet { against: Vec<String> },
}

impl From<ScheduleConfig> for Event {
    fn from(config: ScheduleConfig) -> Event {
        let ScheduleConfig {
            format,
            seed,
            entrants,
            seats,
            games,
            opening,
            tiebreak_opening,
            deals_boards,
            step_limit,
        } = config;
        let entrant =
            |tournament::Entrant { name, is_script, fails_to_load, load_fault, is_fixed }| {
                Entrant {
                    name,
                    is_script,
                    fails_to_load,
                    load_fault: load_fault.as_ref().map(Fault::from),
                    is_fixed,
                }
            };
        let (format, entrants) = (format.map(Format), entrants.into_iter().map(entrant).collect());
        Event {
            format,
            seed,
            entrants,
            seats,
            games,
            opening,
            tiebreak_opening,
            deals_boards,
            step_limit,
        }
    }
}

impl From<Event> for ScheduleConfig {
    fn from(event: Event) -> ScheduleConfig {
        let Event {
            format,
            seed,
            entrants,
            seats,
            games,
            opening,
            tiebreak_opening,
            deals_boards,
            step_limit,
        } = event;
        let entrant = |Entrant { name, is_script, fails_to_load, load_fault, is_fixed }| {
            tournament::Entrant {
                name,
                is_script,
                fails_to_load,
                load_fault: load_fault.map(Into::into),
                is_fixed,
            }
        };
        let (format, entrants) =
            (format.map(|it| it.0), entrants.into_iter().map(entrant).collect());
        ScheduleConfig {
            format,
            seed,
            entrants,
            seats,
            games,
            opening,
            tiebreak_opening,
            deals_boards,
            step_limit,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Scope(#[serde(with = "StoredScope")] pub RunScope);

#[derive(Serialize, Deserialize)]
#[serde(remote = "RunScope", rename_all = "snake_case")]
enum StoredScope {
    Whole,
    Shard(#[serde(with = "StoredShard")] Shard),
    Export {
        entrant: usize,
        #[serde(default)]
        is_seedless: bool,
        #[serde(default, with = "shortfall")]
        shortfall: Option<Shortfall>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Shard")]
struct StoredShard {
    index: u32,
    count: u32,
}

mod shortfall {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Shortfall;

    #[derive(Serialize, Deserialize)]
    struct Stored {
        games: u64,
        planned: u64,
    }

    pub fn serialize<S: Serializer>(value: &Option<Shortfall>, out: S) -> Result<S::Ok, S::Error> {
        value.map(|Shortfall { games, planned }| Stored { games, planned }).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Shortfall>, D::Error> {
        Ok(Option::deserialize(input)?
            .map(|Stored { games, planned }| Shortfall { games, planned }))
    }
}

/// A game's record.
#[derive(Serialize, Deserialize)]
pub(super) struct Account<'a> {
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
    place: Option<(String, u32)>,
    is_refusal: bool,
}

impl From<&arbiter::Fault> for Fault {
    fn from(fault: &arbiter::Fault) -> Fault {
        Fault {
            reason: fault.reason(),
            message: fault.message().into(),
            advice: fault.advice().map(String::from),
            place: fault.location().map(|(file, line)| (file.into(), line)),
            is_refusal: fault.is_refusal(),
        }
    }
}

impl From<Fault> for arbiter::Fault {
    fn from(Fault { reason, message, advice, place, is_refusal }: Fault) -> arbiter::Fault {
        let fault = arbiter::Fault::new(reason, message).at(place).refusing(is_refusal);
        advice.into_iter().fold(fault, arbiter::Fault::advise)
    }
}
