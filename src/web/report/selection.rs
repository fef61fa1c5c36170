//! Chooses the games that get a replay, where not all can.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::arbiter::Fault;
use crate::rules::Seat;
use crate::store::StoredGame;
use crate::support::Problem;
use crate::tournament::Standings;

/// The memory that the chosen games may take. Twice as much is used while they are read.
const MAX_BYTES: usize = 64 << 20;

/// What a reader is told of the choice.
pub(super) fn rule(standings: &Standings) -> &'static str {
    if standings.bracket.is_empty() {
        "each bot's forfeits, losses, wins and draws in turn, so that every bot has some of each"
    } else {
        "those of the latest rounds, and each bot's most common forfeit"
    }
}

/// By entrant: the fault that its page shows for its commonest forfeit.
pub(super) struct ShownFaults<'a>(HashMap<usize, &'a Fault>);

impl ShownFaults<'_> {
    pub fn new(standings: &Standings) -> ShownFaults<'_> {
        let rows = standings.rows.iter().chain(&standings.opponents).chain(&standings.references);
        let shown =
            rows.filter_map(|row| Some((row.entrant, &row.commonest_forfeit.as_ref()?.fault)));
        ShownFaults(shown.collect())
    }

    /// The entrants who forfeit this game with just that fault.
    pub fn in_game(&self, game: &StoredGame) -> impl Iterator<Item = usize> {
        game.record.forfeits().iter().filter_map(|forfeit| {
            let entrant = game.fixture.seating.entrant(forfeit.seat);
            (self.0.get(&entrant) == Some(&&forfeit.fault)).then_some(entrant)
        })
    }
}

/// The games that fit in memory, the most wanted first.
pub(super) fn gather(
    games: impl Iterator<Item = Result<StoredGame, Problem>>,
    standings: &Standings,
) -> Result<Vec<StoredGame>, Problem> {
    let (mut kept, mut bytes) = (Vec::new(), 0);
    for game in games {
        let game = game?;
        bytes += weight(&game);
        kept.push(game);
        if bytes > 2 * MAX_BYTES {
            rank(&mut kept, standings);
            while bytes > MAX_BYTES {
                bytes -= kept.pop().as_ref().map_or(bytes, weight);
            }
        }
    }
    rank(&mut kept, standings);
    Ok(kept)
}

fn weight(game: &StoredGame) -> usize {
    size_of_val(&game.fixture) + game.record.weight()
}

fn rank(games: &mut [StoredGame], standings: &Standings) {
    let shown = ShownFaults::new(standings);
    if !standings.bracket.is_empty() {
        return games.sort_by_key(|game| Reverse((shown.in_game(game).count() > 0, game.index)));
    }
    // The seeds shuffle the games, so that a bot is not always seen against the same few.
    games.sort_by_cached_key(|game| game.fixture.deal.play_seed);
    let (mut seen, mut urgency) = (HashMap::new(), HashMap::new());
    for game @ StoredGame { index, fixture, record } in &*games {
        let turn = |(seat, entrant): (Seat, usize)| {
            let kind = match record.outcome().places()[seat.index()] {
                _ if shown.in_game(game).any(|it| it == entrant) => 0,
                _ if record.forfeit_of(seat).is_some() => 1,
                2.. => 2,
                _ if record.outcome().winner().is_some() => 3,
                _ => 4,
            };
            let count: &mut u64 = seen.entry((entrant, kind)).or_default();
            *count += 1;
            (*count, kind)
        };
        urgency
            .insert(*index, Seat::all(Seat::MAX).zip(fixture.seating.entrants()).map(turn).min());
    }
    games.sort_by_cached_key(|game| urgency[&game.index]);
}
