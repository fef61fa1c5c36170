//! A match that is ready to be played.

use std::sync::Arc;
use std::time::Duration;

use super::options::{self, GAMES, OPENING, OPENINGS, PIECES, RESEED, SEED};
use super::player_spec::PlayerSpec;
use super::{MatchSpec, book, game_config, roster};
use crate::arbiter::{Arbiter, Deal};
use crate::bots::OwnLimits;
use crate::bots::builtin::CATALOG;
use crate::bots::external::Unsupported;
use crate::executor::{Entrant, GameConfig, Lineup};
use crate::games::{Rules, with_game};
use crate::rules::spec::SECONDS;
use crate::rules::{Game, SettingValue, Settings};
use crate::support::{Inputs, Located, Origin, Problem, text};
use crate::tournament::{Format, Participant, ScheduleConfig};

/// The least opening of the cycles that settle a tied table: a move for each side.
const TIEBREAK_OPENING: u32 = 2;

/// A match whose parts have all been checked, and whose bots have been read. It never changes: a
/// variation is a new plan.
#[derive(Clone)]
pub(crate) struct Plan {
    /// A playoff has no entrants until its competition has read the results that it follows from.
    pub lineup: Lineup,
    /// Who plays whom, if every bot loads. Its seed was given, or else drawn.
    pub schedule: ScheduleConfig,
    /// What it was made from.
    pub settings: Settings,
    /// Where a tournament's format was written.
    pub format_origin: Option<Origin>,
}

impl MatchSpec {
    /// The plan of a match file.
    pub fn plan(&self, inputs: &mut Inputs) -> Result<Plan, Problem> {
        let (specs, origin) = self.roster.clone().unzip();
        let mut specs = specs.unwrap_or_default();
        if let Some(((Format::Playoff { from, .. }, _), _)) = &self.format {
            if !std::mem::take(&mut specs).is_empty() {
                inputs.warn(format!("the roster is not used: a playoff's bots come from {from}"));
            }
        } else if specs.is_empty() {
            return Err((origin
                .iter()
                .fold(Problem::new("the match has no players"), Problem::at))
            .help(r#"list them like this: roster: ["random", "blocker"]"#));
        }
        let (references, references_at) = self.references.clone().unzip();
        let references = references.unwrap_or_default();
        let takes_references =
            |format: &Format| !matches!(format, Format::Knockout | Format::Playoff { .. });
        if let Some(at) = references_at.filter(|_| !references.is_empty())
            && !self.format.as_ref().is_some_and(|((format, _), _)| takes_references(format))
        {
            return Err(at
                .problem("references need a tournament in which nobody is knocked out")
                .help("leave them out, or write format: Rated(margin: 15)"));
        }
        let Some(((format, opponents), origin)) = &self.format else {
            return self.plain_match(&specs, origin.as_ref(), inputs);
        };
        let entrants = roster::resolve(inputs, &[specs, opponents.clone(), references].concat())?;
        if let Some((_, origin)) = entrants.iter().find(|(entrant, _)| entrant.is_person()) {
            return Err(origin
                .problem("a tournament is only for bots")
                .help("remove the human, or leave out the format for a plain match"));
        }
        let config = game_config::resolve(&self.settings, 2, None, inputs)?;
        self.finish(config, entrants, Some((format, origin)), inputs)
    }

    /// The plan of a match among the players on the command line.
    pub fn plan_among(&self, players: &[String], inputs: &mut Inputs) -> Result<Plan, Problem> {
        let origin = Origin::of_flag("", &players.join(" "));
        self.plain_match(&parse_players(players)?, Some(&origin), inputs)
    }

    /// The plan of a tool that seats `players`, who may be none, as it sees fit.
    pub fn plan_for_tool(&self, players: &[String], inputs: &mut Inputs) -> Result<Plan, Problem> {
        let entrants = roster::resolve(inputs, &parse_players(players)?)?;
        // A plain match with no pieces seats its whole roster, whose bots need not be at hand.
        let allowed = &options::game_of(&self.settings).spec.seats;
        let listed = self.roster.as_ref().map(|(specs, _)| specs.len());
        let seats = listed.filter(|&it| it >= 2 && allowed.contains(&it) && self.format.is_none());
        let config = game_config::resolve(&self.settings, seats.unwrap_or(2), None, inputs)?;
        self.clone().without(&[&OPENINGS]).finish(config, entrants, None, inputs)
    }

    fn plain_match(
        &self,
        specs: &[PlayerSpec],
        origin: Option<&Origin>,
        inputs: &mut Inputs,
    ) -> Result<Plan, Problem> {
        let entrants = roster::resolve(inputs, specs)?;
        if let Some(pieces) = self.settings.pieces(&PIECES).filter(|it| it.len() != entrants.len())
        {
            let (count, players) = (pieces.len(), text::counted(entrants.len(), "player"));
            let title =
                format!("there is one piece for each seat, but here are {count} for {players}");
            return Err((self.settings.problem(&PIECES, title))
                .help("give each player one of the pieces, or leave pieces out"));
        }
        let config = game_config::resolve(&self.settings, entrants.len(), origin, inputs)?;
        self.finish(config, entrants, None, inputs)
    }

    fn finish(
        &self,
        mut config: GameConfig,
        entrants: Vec<Located<Entrant>>,
        format: Option<(&Format, &Origin)>,
        inputs: &mut Inputs,
    ) -> Result<Plan, Problem> {
        let (settings, rules) = (&self.settings, &config.rules);
        entrants.iter().try_for_each(|(entrant, origin)| check_support(rules, entrant, origin))?;
        let opening = settings.number(&OPENING).unwrap_or(0) as u32;
        check_opening(rules, opening, settings)?;
        if let (Some(file), Some(origin)) = (settings.file(&OPENINGS), settings.origin(&OPENINGS)) {
            config.book = book::read(&file, origin, rules, inputs)?;
        }
        let has_opening = opening > 0 || !config.book.is_empty();
        entrants.iter().try_for_each(|(entrant, at)| check_start(has_opening, entrant, at))?;
        let takes_positions = entrants.iter().all(|(entrant, _)| entrant.takes_positions());
        // Fixed opponents and references are known by where they were written.
        let is_within = |at: &Origin, part: Option<&Origin>| {
            format.is_some() && part.is_some_and(|part| part.span().contains(&at.span().start))
        };
        let participant = |(entrant, at): &Located<Entrant>| {
            let is_reference = is_within(at, self.references.as_ref().map(|(_, list)| list));
            let is_fixed = is_reference || is_within(at, format.map(|(_, format)| format));
            Participant { is_fixed, is_reference, ..scheduled(entrant) }
        };
        let seed_size = match format {
            _ if settings.switch(&RESEED) == Some(true) => SeedSize::Whole,
            Some(_) => SeedSize::Long,
            None => SeedSize::Short,
        };
        let schedule = ScheduleConfig {
            format: format.map(|(format, _)| format.clone()),
            seed: settings.number(&SEED).unwrap_or_else(|| drawn_seed(seed_size)),
            entrants: entrants.iter().map(participant).collect(),
            seats: rules.seats(),
            games: settings.number(&GAMES).unwrap_or(1),
            opening: if config.book.is_empty() { opening } else { Deal::FROM_BOOK },
            deals_boards: rules.deals_boards(),
            step_limit: config.limits.steps,
            tiebreak_opening: match takes_positions {
                true => longest_opening(rules, opening.max(TIEBREAK_OPENING)),
                false => 0,
            },
        };
        let located = settings.iter().cloned().map(|mut setting| {
            if let (SettingValue::File(written, path), Some(at)) =
                (&mut setting.value, &setting.origin)
            {
                *path = inputs.locate(written, at);
            }
            setting
        });
        let entrants = entrants.into_iter().map(|(entrant, _)| entrant).collect();
        Ok(Plan {
            lineup: Lineup { config: Arc::new(config), entrants },
            schedule,
            settings: located.collect(),
            format_origin: format.map(|(_, origin)| origin.clone()),
        })
    }
}

impl Plan {
    pub fn rules(&self) -> &Rules {
        &self.lineup.config.rules
    }

    pub fn is_seed_given(&self) -> bool {
        self.settings.get(&SEED).is_some()
    }

    /// A person's time for a round, in a game that has a clock.
    pub fn clock(&self) -> Duration {
        Duration::from_secs(self.settings.number(&SECONDS).unwrap_or(120))
    }

    #[must_use]
    pub fn with_seed(self, seed: u64) -> Plan {
        Plan { schedule: ScheduleConfig { seed, ..self.schedule }, ..self }
    }

    /// Whether a changed or added bot calls for a new seed.
    pub fn reseeds(&self) -> bool {
        self.settings.switch(&RESEED) == Some(true)
    }

    /// With one player's limits for everyone.
    #[must_use]
    pub fn with_limits(self, own: OwnLimits) -> Plan {
        let limits = own.over(self.lineup.config.limits);
        let config = Arc::new(GameConfig { limits, ..GameConfig::clone(&self.lineup.config) });
        Plan { lineup: Lineup { config, ..self.lineup }, ..self }
    }

    /// Refuses one more entrant, named at `origin`, if it cannot play this match.
    pub fn admit(&self, entrant: &Entrant, origin: &Origin) -> Result<(), Problem> {
        check_support(self.rules(), entrant, origin)?;
        check_start(self.schedule.opening > 0, entrant, origin)
    }

    /// With as much of this opening as the game has room for, if the entrants can take one.
    #[must_use]
    pub fn with_opening_up_to(self, opening: u32) -> Plan {
        let opening = if self.lineup.takes_positions() { opening } else { 0 };
        let opening = longest_opening(self.rules(), opening);
        Plan { schedule: ScheduleConfig { opening, ..self.schedule }, ..self }
    }

    /// The same match among others, none of whom is a fixed opponent.
    #[must_use]
    pub fn with_entrants(self, entrants: Vec<Entrant>) -> Plan {
        let scheduled = entrants.iter().map(scheduled).collect();
        let schedule = ScheduleConfig { entrants: scheduled, ..self.schedule };
        Plan { lineup: self.lineup.with_entrants(entrants), schedule, ..self }
    }
}

fn scheduled(entrant: &Entrant) -> Participant {
    let (name, is_script) = (entrant.name.clone(), entrant.is_metered());
    let step_limit = entrant.program().and_then(|program| program.limits().steps);
    Participant { name, is_script, step_limit, ..Default::default() }
}

/// Refuses a program that cannot play the game.
pub(crate) fn check_support(
    rules: &Rules,
    entrant: &Entrant,
    origin: &Origin,
) -> Result<(), Problem> {
    if let Some(Unsupported { why, fix }) =
        entrant.program().and_then(|it| rules.unsupported_by(it))
    {
        return Err(origin.problem(format!("{} cannot play: {why}", entrant.name)).help(fix));
    }
    if entrant.program().is_none_or(|program| rules.is_played_by(program)) {
        return Ok(());
    }
    let able = CATALOG.iter().filter(|it| rules.is_played_by(&(it.make)(&[]).into()));
    Err(origin
        .problem(format!("{} cannot play {}", entrant.name, rules.spec().name))
        .help(format!("choose {}", text::listed(able.map(|listing| listing.name), "or"))))
}

fn check_start(has_opening: bool, entrant: &Entrant, origin: &Origin) -> Result<(), Problem> {
    if has_opening && !entrant.takes_positions() {
        let title = format!("{} cannot play: its protocol cannot express an opening", entrant.name);
        return Err(origin
            .problem(title)
            .help("leave out opening and openings, or give --opening 0"));
    }
    Ok(())
}

fn parse_players(players: &[String]) -> Result<Vec<PlayerSpec>, Problem> {
    players.iter().map(|player| PlayerSpec::parse(player, &Origin::of_flag("", player))).collect()
}

/// How much of an opening a game has room for. It is tried out, since how long a game lasts
/// depends on all of its rules.
fn longest_opening(rules: &Rules, opening: u32) -> u32 {
    fn reached<G: Game>(game: &G, opening: u32) -> u32 {
        let mut arbiter = Arbiter::new(game.clone());
        arbiter.begin(Deal::new(0).with_opening(opening));
        arbiter.record().opening
    }
    if opening == 0 || !rules.is_board_game() {
        return 0;
    }
    with_game!(rules, game => reached(game, opening))
}

fn check_opening(rules: &Rules, opening: u32, settings: &Settings) -> Result<(), Problem> {
    let (title, fix): (String, String) = match longest_opening(rules, opening) {
        reached if reached == opening => return Ok(()),
        0 => ("this game has no room for an opening".into(), "leave opening out".into()),
        reached => (
            format!("{opening} random moves nearly always end this game"),
            format!("ask for {} or fewer", reached.div_ceil(2)),
        ),
    };
    Err(settings.problem(&OPENING, title).help(fix))
}

enum SeedSize {
    /// Easy to type again.
    Short,
    /// Too long to be found from published games, and no more than any JSON reader keeps exact.
    Long,
    Whole,
}

fn drawn_seed(size: SeedSize) -> u64 {
    let bits = getrandom::u64().unwrap_or(std::process::id().into());
    match size {
        SeedSize::Short => bits % 1_000_000_000,
        SeedSize::Long => bits >> (u64::BITS - f64::MANTISSA_DIGITS),
        SeedSize::Whole => bits,
    }
}
