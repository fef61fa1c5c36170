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
/// The work for one series of games, in random moves on a plain board: about a second.
const WORK: usize = 30_000_000;
/// The work of one playout's way through the tree.
const TREE_WORK: usize = 30;
/// To finish a cycle of games, a series may take this many times its work.
const MAX_OVERRUN: usize = 3;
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
    /// Those that it still has, or has in place of others.
    pub weaknesses: Vec<Weakness>,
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
    /// There is none unless it is a board game whose games are short enough to be played out.
    pub fn new(spec: &MatchSpec, plan: &Plan) -> Option<BalanceReport> {
        let balance = Balance::of(plan)?;
        let weaknesses = balance.weaknesses();
        let try_out = |change: Settings| {
            let flag = |it: &Setting| format!("--{} {}", it.option.flag(), it.value.to_typed());
            let flags = Vec::from_iter(change.iter().map(flag)).join(" ");
            let plan = spec.clone().with(change).plan_for_tool(&[], &mut Inputs::default()).ok()?;
            let balance = Balance::of(&plan)?;
            Some(Suggestion { flags, weaknesses: balance.weaknesses(), balance })
        };
        let changes = if weaknesses.is_empty() { Vec::new() } else { changes(plan, &weaknesses) };
        let (mut suggestion, mut fewest) = (None, weaknesses.len());
        for tried in changes.into_iter().filter_map(try_out) {
            let left = tried.weaknesses.len();
            if left < fewest {
                (suggestion, fewest) = (Some(tried), left);
            }
            if fewest == 0 {
                break;
            }
        }
        Some(BalanceReport { balance, weaknesses, suggestion })
    }
}

/// The changes that are worth a try, the smallest first.
fn changes(plan: &Plan, weaknesses: &[Weakness]) -> Vec<Settings> {
    let (rules, none) = (plan.rules(), Settings::default);
    let opening = u64::from(plan.schedule.opening) + rules.seats() as u64;
    let mut changes = vec![none().with(&OPENING, SettingValue::Number(opening))];
    let settings = rules.settings();
    let in_a_row = settings.iter().find_map(|setting| match setting.value {
        SettingValue::Number(run) => Some((setting.option, run)),
        _ => None,
    });
    if let (Some((width, height)), Some((option, run))) = (settings.size(&SIZE), in_a_row) {
        // More room for a run makes for fewer draws, and a longer run takes from the first seat's lead.
        let tries = match weaknesses.contains(&Weakness::ManyDraws) {
            true if run > 3 => [(0, run - 1), (1, run), (2, run)],
            true => [(1, run), (2, run + 1), (4, run + 1)],
            false => [(0, run + 1), (2, run + 1), (4, run + 2)],
        };
        for (wider, run) in tries {
            let size = none().with(&SIZE, SettingValue::Size(width + wider, height + wider));
            changes.push(size.with(option, SettingValue::Number(run)));
        }
    }
    changes
}

impl Balance {
    fn of(plan: &Plan) -> Option<Balance> {
        with_board_game!(plan.rules(), game => Balance::measure(game, plan.schedule.opening, WORK))?
    }

    /// `None` if the games are too long for `work`.
    fn measure<G: Heuristics>(game: &G, opening: u32, work: usize) -> Option<Balance> {
        let even = Series::play(game, opening, true, work)?;
        let uneven = Series::play(game, opening, false, work)?;
        Some(Balance {
            games: even.games,
            first_seat: even.points / even.games as f64,
            draws: even.draws as f64 / even.games as f64,
            uneven_games: uneven.games,
            stronger: uneven.points / uneven.games as f64,
            even: 1.0 / game.seat_count() as f64,
        })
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

/// The totals of whole cycles of games, in which each seat is the stronger one once.
#[derive(Clone, Copy, Default)]
struct Series {
    games: usize,
    /// Those of the stronger search, or between equal ones of the first seat.
    points: f64,
    draws: usize,
}

impl Series {
    /// Plays until `work` is spent, and drops a cycle that goes far past it.
    fn play<G: Heuristics>(game: &G, opening: u32, is_even: bool, work: usize) -> Option<Series> {
        let (seats, cells) = (game.seat_count(), game.width() * game.height());
        let most = (PLAYOUTS * USUAL_CELLS / cells).min(PLAYOUTS);
        // Such a playout tests several cells for each move, and lasts longer.
        let is_slow = game.variant().misere || game.variant().gravity && !game.has_fast_path();
        let move_work = (1 + game.run_test_steps() as usize / 4) * if is_slow { 3 } else { 1 };
        let (mut arbiter, mut spent) = (Arbiter::new(game.clone()), 0);
        let (mut series, mut whole) = (Series::default(), None);
        while series.games % seats != 0 || spent < work && series.games < MAX_GAMES {
            let strong = if is_even { Seat::FIRST } else { Seat::at(series.games % seats) };
            let playouts = |seat| if is_even || seat == strong { most } else { most / 10 };
            let search = |seat| Builtin::Mcts { playouts: Some(playouts(seat) as u32) }.player();
            let mut players = Vec::from_iter(Seat::all(seats).map(search));
            let deal = Deal::new(seed::numbered(u64::from(is_even), series.games as u64));
            arbiter.begin(deal.with_opening(opening));
            while let Some(seat) = arbiter.turn() {
                let empty = cells - arbiter.state().placed();
                spent += playouts(seat) * (TREE_WORK + move_work * empty / 2);
                if spent > MAX_OVERRUN * work {
                    return whole;
                }
                arbiter.ask(seat, &mut players[seat.index()], &mut ());
            }
            let outcome = arbiter.record().outcome();
            series.points += outcome.points(strong);
            series.draws += usize::from(outcome.winner().is_none());
            series.games += 1;
            if series.games % seats == 0 {
                whole = Some(series);
            }
        }
        whole
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Grid, Variant};

    #[test]
    fn the_work_bounds_the_games_and_only_whole_cycles_count() {
        let misere = Variant { misere: true, ..Variant::default() };
        let grid = |side, seats| Grid::of_variant([side, side, 3, seats], misere, &[]).unwrap();
        let balance = Balance::measure(&grid(4, 3), 0, WORK / 50).unwrap();
        assert_eq!(balance.games, 3);
        assert!(balance.uneven_games > 3 && balance.uneven_games.is_multiple_of(3));
        assert!(Balance::measure(&grid(64, 8), 0, WORK / 100).is_none());
    }

    #[test]
    fn solved_boards_show_their_weaknesses() {
        let weaknesses = |width, run| {
            Balance::measure(&Grid::new(width, 3, run, 2).unwrap(), 0, WORK).unwrap().weaknesses()
        };
        assert_eq!(weaknesses(3, 3), [Weakness::ManyDraws, Weakness::SkillDoesNotShow]);
        assert_eq!(weaknesses(3, 2), [Weakness::FirstSeatWins, Weakness::SkillDoesNotShow]);
    }
}
