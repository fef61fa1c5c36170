//! Plays a game out between built-ins, to learn whether it makes a good assignment.

use serde::Serialize;

use crate::arbiter::{Arbiter, Deal};
use crate::bots::builtin::{Builtin, Heuristics};
use crate::config::options::OPENING;
use crate::config::{MatchSpec, Plan};
use crate::games::with_board_game;
use crate::rules::settings::Setting;
use crate::rules::spec::SIZE;
use crate::rules::{Seat, SettingValue, Settings, seed};
use crate::support::Inputs;

/// The playouts of the stronger search on a board of up to [`USUAL_CELLS`]. The weaker has a tenth.
const PLAYOUTS: usize = 500;
const USUAL_CELLS: usize = 100;
/// The random moves that the playouts of one series of games may take: about half a second.
const WORK: usize = 20_000_000;
const MAX_GAMES: usize = 200;

/// What the games under one set of rules came to. Shares run from 0 to 1.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Balance {
    /// Between equal searches.
    pub games: usize,
    /// The first seat's share of their points.
    pub first_seat: f64,
    /// The share of them with no single winner.
    pub draws: f64,
    /// Between one stronger search and weaker ones, going through the seats.
    pub uneven_games: usize,
    /// The stronger one's share of their points.
    pub stronger: f64,
    /// Each seat's share if all are equal.
    pub even: f64,
}

/// A way in which a game makes a poor assignment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Weakness {
    FirstSeatWins,
    FirstSeatLoses,
    ManyDraws,
    SkillDoesNotShow,
}

/// Other settings under which the game did better.
#[derive(Serialize)]
pub(crate) struct Suggestion {
    /// As flags.
    pub flags: String,
    pub balance: Balance,
}

/// What `ttt init` says of a board game.
#[derive(Serialize)]
pub(crate) struct BalanceReport {
    #[serde(flatten)]
    pub balance: Balance,
    pub weaknesses: Vec<Weakness>,
    pub suggestion: Option<Suggestion>,
}

impl BalanceReport {
    /// `plan` is that of `spec`. The report depends on nothing else, so it is the same everywhere.
    pub fn new(spec: &MatchSpec, plan: &Plan) -> Option<BalanceReport> {
        let balance = Balance::of(plan)?;
        let weaknesses = balance.weaknesses();
        let try_out = |change: Settings| {
            let flag = |it: &Setting| format!("--{} {}", it.option.flag(), it.value.to_typed());
            let flags = Vec::from_iter(change.iter().map(flag)).join(" ");
            let plan = spec.clone().with(change).plan_for_tool(&[], &mut Inputs::default()).ok()?;
            Some(Suggestion { flags, balance: Balance::of(&plan)? })
        };
        let changes = if weaknesses.is_empty() { Vec::new() } else { changes(plan) };
        let better = (changes.into_iter().filter_map(try_out))
            .filter(|it| it.balance.weaknesses().len() < weaknesses.len());
        let suggestion = better.min_by_key(|it| it.balance.weaknesses().len());
        Some(BalanceReport { balance, weaknesses, suggestion })
    }
}

/// The changes that are worth a try, the smallest first.
fn changes(plan: &Plan) -> Vec<Settings> {
    let (rules, none) = (plan.rules(), Settings::default);
    let opening = u64::from(plan.schedule.opening) + rules.seats() as u64;
    let mut changes = vec![none().with(&OPENING, SettingValue::Number(opening))];
    let settings = rules.settings();
    let in_a_row = settings.iter().find_map(|setting| match setting.value {
        SettingValue::Number(run) => Some((setting.option, run)),
        _ => None,
    });
    if let (Some((width, height)), Some((option, run))) = (settings.size(&SIZE), in_a_row) {
        // A larger board has fewer draws, and a longer run takes from the first seat's lead.
        for (wider, longer) in [(1, 0), (2, 1), (4, 1)] {
            let larger = none().with(&SIZE, SettingValue::Size(width + wider, height + wider));
            changes.push(larger.with(option, SettingValue::Number(run + longer)));
        }
    }
    changes
}

impl Balance {
    fn of(plan: &Plan) -> Option<Balance> {
        with_board_game!(plan.rules(), game => Balance::measure(game, plan.schedule.opening))
    }

    fn measure<G: Heuristics>(game: &G, opening: u32) -> Balance {
        let (seats, cells) = (game.seat_count(), game.width() * game.height());
        let playouts = (PLAYOUTS * USUAL_CELLS / cells).min(PLAYOUTS);
        let search = |playouts: usize| Builtin::Mcts { playouts: Some(playouts.max(1) as u32) };
        // The games, the points of the seat in question, and the draws.
        let series = |is_even: bool| {
            let (mut arbiter, mut work) = (Arbiter::new(game.clone()), 0);
            let (mut games, mut points, mut draws) = (0, 0.0, 0.0);
            while games % seats != 0 || work < WORK && games < MAX_GAMES {
                let strong = if is_even { Seat::FIRST } else { Seat::at(games % seats) };
                let strength = |seat| playouts / if is_even || seat == strong { 1 } else { 10 };
                let mut players =
                    Vec::from_iter(Seat::all(seats).map(|it| search(strength(it)).player()));
                let deal = Deal::new(seed::numbered(u64::from(is_even), games as u64));
                let record = arbiter.play(deal.with_opening(opening), &mut players, &mut ());
                let moves = record.moves().count();
                work += moves * playouts * (cells - moves / 2) / if is_even { 2 } else { 4 };
                points += record.outcome().points(strong);
                draws += f64::from(record.outcome().winner().is_none());
                games += 1;
            }
            (games, points / games as f64, draws / games as f64)
        };
        let ((games, first_seat, draws), (uneven_games, stronger, _)) =
            (series(true), series(false));
        Balance { games, first_seat, draws, uneven_games, stronger, even: 1.0 / seats as f64 }
    }

    fn weaknesses(&self) -> Vec<Weakness> {
        // A share that is off by less than two standard errors may be chance.
        let margin = |least: f64, games: usize| {
            least.max(2.0 * (self.even * (1.0 - self.even) / games as f64).sqrt())
        };
        let (lead, allowed) = (self.first_seat - self.even, margin(self.even / 2.0, self.games));
        let gain = self.stronger - self.even + margin(0.0, self.uneven_games);
        let all = [
            (lead > allowed, Weakness::FirstSeatWins),
            (-lead > allowed, Weakness::FirstSeatLoses),
            (self.draws > 0.5, Weakness::ManyDraws),
            (gain < 0.2, Weakness::SkillDoesNotShow),
        ];
        all.into_iter().filter_map(|(holds, weakness)| holds.then_some(weakness)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Grid;

    #[test]
    fn solved_boards_show_their_weaknesses() {
        let weaknesses =
            |width, run| Balance::measure(&Grid::new(width, 3, run, 2).unwrap(), 0).weaknesses();
        assert_eq!(weaknesses(3, 3), [Weakness::ManyDraws, Weakness::SkillDoesNotShow]);
        assert_eq!(weaknesses(3, 2), [Weakness::FirstSeatWins, Weakness::SkillDoesNotShow]);
    }
}
