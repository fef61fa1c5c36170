//! The position that a tool starts from.

use crate::arbiter::{Arbiter, Deal, Seating};
use crate::games::{Rules, with_game};
use crate::rules::{Game, Illegal, Seat};
use crate::support::{Origin, Problem};
use crate::tournament::Pairing;

/// The deal of every tool with this seed. No name has a part in it, and its letter grid is that of
/// a match's first game.
pub(crate) fn deal(seed: u64) -> Deal {
    let first = Pairing::new(seed, Seating::new([0]), &[""]).fixture(0, 0);
    Deal { board_seed: first.deal.board_seed, ..Deal::new(seed) }
}

/// Checks `--moves`, and gives them with the seat that is then to move. They start with the deal's
/// opening, unless there are none.
pub(crate) fn read_moves(
    rules: &Rules,
    deal: Deal,
    moves: &Origin,
) -> Result<(Vec<String>, Seat), Problem> {
    with_game!(rules, game => play_through(game, deal, moves))
}

fn play_through<G: Game>(
    game: &G,
    deal: Deal,
    moves: &Origin,
) -> Result<(Vec<String>, Seat), Problem> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let texts: Vec<&str> = moves.text().split(is_gap).filter(|text| !text.is_empty()).collect();
    let mut arbiter = Arbiter::new(game.clone());
    arbiter.begin(deal);
    let made =
        |arbiter: &Arbiter<G>| arbiter.record().moves().map(String::from).collect::<Vec<_>>();
    let opening = made(&arbiter);
    let names = |dealt: &str, text: &str| {
        let column = dealt.trim_end_matches(|c: char| c.is_ascii_digit());
        dealt.eq_ignore_ascii_case(text) || column.eq_ignore_ascii_case(text)
    };
    if opening.iter().zip(&texts).any(|(dealt, text)| !names(dealt, text)) {
        let title = format!("with this seed, the opening is {}", opening.join(" "));
        return Err(moves.problem(title).help("start with those moves, or leave --opening out"));
    }
    for (number, text) in (1..).zip(&texts).skip(opening.len()) {
        let seat = arbiter.turn().ok_or(Illegal::GameOver);
        let chosen = game.read_move(arbiter.state(), text);
        seat.and_then(|seat| arbiter.submit(seat, chosen?, &mut ())).map_err(|why| {
            moves.part(text).problem(format!("move {number} cannot be played: {why}")).help(
                "give the moves in order, from the first seat's on, such as --moves \"b2 a1\"",
            )
        })?;
    }
    match (arbiter.turn(), texts.last()) {
        (Some(seat), _) => Ok((made(&arbiter), seat)),
        (None, Some(last)) => Err(moves
            .part(last)
            .problem(format!("the game is over after {last}, so there is no move to find"))
            .help("leave the last move out")),
        (None, None) => {
            Err(Problem::new("the game is over before it starts").help("choose another grid"))
        }
    }
}
