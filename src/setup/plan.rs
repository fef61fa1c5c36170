//! A match that is ready to be played.

use std::sync::Arc;
use std::time::Duration;

use super::draft::{GameKind, origin, value};
use super::origin::Located;
use super::player_spec::PlayerSpec;
use super::terms::located;
use super::{Context, Draft, Origin, Problem, roster};
use crate::arbiter::{Arbiter, Deal};
use crate::builtins::WordPlayer;
use crate::games::{Rules, with_game};
use crate::players::{Brain, Entrant, Terms};
use crate::rules::Game;
use crate::text;
use crate::tournament::{self, Event, Format};

/// A match whose parts have all been checked, and whose bots have been read.
pub(crate) struct Plan {
    pub terms: Arc<Terms>,
    pub roster: Arc<[Entrant]>,
    /// `None` unless it was given.
    pub games: Option<u64>,
    pub opening: u32,
    /// The one that was given, or else drawn.
    pub seed: u64,
    pub is_seed_given: bool,
    /// `None` for a plain match.
    pub tournament: Option<Tournament>,
    /// A person's time for a round of words.
    pub clock: Duration,
    /// The word list's path as it was written, unless the list is the built-in one.
    pub word_list: Option<Located<String>>,
    pub context: Context,
}

/// What a plan with a `format` has besides. A playoff's roster is empty until `runner` has read
/// the results that it follows from.
pub(crate) struct Tournament {
    pub format: Format,
    /// Where the format was written.
    pub origin: Origin,
    /// How many entrants at the end of the roster are a gauntlet's fixed opponents.
    fixed: usize,
}

/// The least opening of the cycles that settle a level table: a move for each side.
const TIEBREAK_OPENING: u32 = 2;

impl Draft {
    /// The plan of a match file.
    pub fn plan(mut self) -> Result<Plan, Problem> {
        let (specs, place) = self.roster.take().unzip();
        let (mut specs, format) = (specs.unwrap_or_default(), self.format.take());
        if let Some(((Format::Playoff { from, .. }, _), _)) = &format {
            if !std::mem::take(&mut specs).is_empty() {
                let warning = format!("the roster is not used: a playoff's bots come from {from}");
                self.context.warnings.push(warning);
            }
        } else if specs.is_empty() {
            return Err(located("the match has no players", place.as_ref())
                .help(r#"list them like this: roster: ["random", "blocker"]"#));
        }
        match format {
            Some(((format, opponents), origin)) => {
                specs.extend(opponents);
                self.tournament(&specs, format, origin)
            }
            None => self.plain_match(&specs, place.as_ref()),
        }
    }

    /// The plan of a match among the players on the command line.
    pub fn plan_among(self, players: &[String]) -> Result<Plan, Problem> {
        self.plain_match(&parse_players(players)?, Some(&Origin::of_flag("", &players.join(" "))))
    }

    /// The plan of a tool that seats `players`, who may be none, as it sees fit.
    pub fn plan_for_tool(mut self, players: &[String]) -> Result<Plan, Problem> {
        let entrants = roster::resolve(&mut self.context, &parse_players(players)?)?;
        // A plain match with no pieces seats its whole roster, whose bots need not be at hand.
        let listed = self
            .roster
            .as_ref()
            .map(|(specs, _)| specs.len())
            .filter(|count| (2..=8).contains(count) && self.format.is_none());
        let seats = listed.filter(|_| self.kind() != GameKind::Ultimate).unwrap_or(2);
        let terms = self.terms_for(seats, None)?;
        self.finish(terms, entrants)
    }

    fn plain_match(
        mut self,
        specs: &[PlayerSpec],
        place: Option<&Origin>,
    ) -> Result<Plan, Problem> {
        let entrants = roster::resolve(&mut self.context, specs)?;
        if let Some((pieces, origin)) =
            self.pieces.as_ref().filter(|(pieces, _)| pieces.len() != entrants.len())
        {
            let title = format!(
                "there is one piece for each seat, but here are {} for {}",
                pieces.len(),
                text::counted(entrants.len(), "player")
            );
            return Err(origin
                .problem(title)
                .help("give each player one of the pieces, or leave pieces out"));
        }
        let terms = self.terms_for(entrants.len(), place)?;
        self.finish(terms, entrants)
    }

    fn tournament(
        mut self,
        specs: &[PlayerSpec],
        format: Format,
        origin: Origin,
    ) -> Result<Plan, Problem> {
        let entrants = roster::resolve(&mut self.context, specs)?;
        if let Some((_, place)) = entrants.iter().find(|(entrant, _)| entrant.is_human()) {
            return Err(place
                .problem("a tournament is for bots alone")
                .help("remove the human, or leave out the format for a plain match"));
        }
        let is_fixed = |(_, place): &&Located<Entrant>| origin.span().contains(&place.span().start);
        let fixed = entrants.iter().filter(is_fixed).count();
        let terms = self.terms_for(2, None)?;
        let tournament = Some(Tournament { format, origin, fixed });
        Ok(Plan { tournament, ..self.finish(terms, entrants)? })
    }

    fn finish(self, terms: Terms, entrants: Vec<Located<Entrant>>) -> Result<Plan, Problem> {
        for (entrant, origin) in &entrants {
            if let (Rules::Words(_), Brain::Builtin(builtin)) = (&terms.rules, &entrant.brain)
                && WordPlayer::of(builtin).is_none()
            {
                return Err(origin
                    .problem(format!("{} cannot play words", entrant.name))
                    .help("choose random, strategist or adaptive"));
            }
        }
        let opening = value(&self.opening).unwrap_or(0) as u32;
        check_opening(&terms.rules, opening, origin(&self.opening))?;
        Ok(Plan {
            terms: Arc::new(terms),
            roster: entrants.into_iter().map(|(entrant, _)| entrant).collect(),
            games: value(&self.games),
            opening,
            seed: value(&self.seed).unwrap_or_else(|| drawn_seed(self.format.is_some())),
            is_seed_given: self.seed.is_some(),
            tournament: None,
            clock: Duration::from_secs(value(&self.seconds).unwrap_or(120)),
            word_list: self.word_list,
            context: self.context,
        })
    }
}

fn parse_players(players: &[String]) -> Result<Vec<PlayerSpec>, Problem> {
    players.iter().map(|player| PlayerSpec::parse(player, &Origin::of_flag("", player))).collect()
}

/// How much of an opening a game has room for. It is tried out, since how long a game lasts
/// depends on all of its rules.
pub(crate) fn longest_opening(rules: &Rules, opening: u32) -> u32 {
    fn reached<G: Game>(game: &G, opening: u32) -> u32 {
        let mut arbiter = Arbiter::new(game.clone());
        arbiter.begin(Deal::new(0).with_opening(opening));
        arbiter.record().opening
    }
    if opening == 0 || rules.has_rounds() {
        return 0;
    }
    with_game!(rules, game => reached(game, opening))
}

fn check_opening(rules: &Rules, opening: u32, place: Option<&Origin>) -> Result<(), Problem> {
    let reached = longest_opening(rules, opening);
    match reached {
        _ if reached == opening => Ok(()),
        0 => Err(located("this game has no room for an opening", place).help("leave opening out")),
        _ => Err(located(format!("{opening} random moves nearly always end this game"), place)
            .help(format!("ask for {} or fewer", reached.div_ceil(2)))),
    }
}

impl Plan {
    /// Who plays whom, if every bot loads.
    pub fn event(&self) -> Event {
        let ranked = self.roster.len() - self.tournament.as_ref().map_or(0, |it| it.fixed);
        let entrant = |(index, entrant): (usize, &Entrant)| tournament::Entrant {
            name: entrant.name.clone(),
            is_script: entrant.bot().is_some(),
            is_fixed: index >= ranked,
            ..Default::default()
        };
        Event {
            format: self.tournament.as_ref().map(|it| it.format.clone()),
            seed: self.seed,
            entrants: self.roster.iter().enumerate().map(entrant).collect(),
            seats: self.terms.rules.seats(),
            games: self.games.unwrap_or(1),
            opening: self.opening,
            deals_boards: self.terms.rules.deals_boards(),
            step_limit: self.terms.limits.steps,
            tiebreak_opening: longest_opening(
                &self.terms.rules,
                self.opening.max(TIEBREAK_OPENING),
            ),
        }
    }
}

/// A tournament's seed has too many bits to be found from its published games, and no more than
/// a number in JSON can hold. Any other is short, so that it is easy to type again.
fn drawn_seed(is_tournament: bool) -> u64 {
    let bits = getrandom::u64().unwrap_or(std::process::id().into());
    if is_tournament { bits >> (u64::BITS - f64::MANTISSA_DIGITS) } else { bits % 1_000_000_000 }
}
