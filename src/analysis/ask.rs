//! Asks one player for its move in a given position.

use std::sync::Arc;

use crate::arbiter::{Arbiter, Deal};
use crate::games::{BoardGame, Rules, Tiebreak, with_game};
use crate::lua::Limits;
use crate::players::{Brain, Entrant, Terms};
use crate::rules::scene::Scene;
use crate::rules::{Game, Illegal, Piece, Seat};
use crate::runner::{self, Frame, Happening};
use crate::setup::{Origin, Problem};
use crate::text;
use crate::tournament::{Fixture, Seating, Table};

/// What came of asking.
pub(crate) struct Answer {
    pub seat: Seat,
    /// The player's prints while it loaded, then what it did in the position: one move, a whole
    /// round of words, or a forfeit, which may also have come at an earlier turn.
    pub frames: Vec<Frame>,
    /// The position afterwards, as the player sees it.
    pub scene: Scene,
}

/// The deal of every tool with this seed. No name has a part in it, and its letter grid is that of
/// a match's first game.
pub(crate) fn deal(seed: u64) -> Deal {
    let first = Table::new(seed, Seating::new([0]), &[""]).fixture(0, 0);
    Deal { board_seed: first.deal.board_seed, ..Deal::new(seed) }
}

/// The command that asks `player`, as it is typed, for its move on a board after `moves`.
pub(crate) fn ask_command(terms: &Terms, player: &str, moves: &[String], seed: u64) -> String {
    let mut command = format!("ttt ask {}", text::shell_word(player));
    if !moves.is_empty() {
        command += &format!(" --moves \"{}\"", moves.join(" "));
    }
    format!("{command}{} --seed {seed}", flags(terms))
}

/// The flags for the rules and limits that are not the default ones, each after a space. Of the
/// word game's rules only the size is given.
pub(crate) fn flags(terms: &Terms) -> String {
    let size = |sides @ (width, height), usual| {
        (sides != (usual, usual)).then(|| format!("--size {width}x{height}"))
    };
    let rules = match &terms.rules {
        Rules::Grid(grid) => [
            size((grid.width(), grid.height()), 3),
            (grid.in_a_row() != grid.width().min(grid.height()))
                .then(|| format!("--in-a-row {}", grid.in_a_row())),
        ],
        Rules::Ultimate(ultimate) => [
            Some("--game ultimate".into()),
            (ultimate.tiebreak() != Tiebreak::Draw)
                .then(|| format!("--tiebreak {}", ultimate.tiebreak().name())),
        ],
        Rules::Words(words) => {
            [Some("--game words".into()), size((words.width(), words.height()), 4)]
        }
    };
    let (limits, usual) = (terms.limits, Limits::default());
    let pieces: Vec<_> = terms.pieces.iter().map(Piece::as_str).collect();
    let others = [
        (terms.pieces != Piece::defaults(2))
            .then(|| format!("--pieces {}", text::shell_word(&pieces.join(",")))),
        (limits.steps != usual.steps).then(|| format!("--steps {}", limits.steps)),
        (limits.memory_mb != usual.memory_mb).then(|| format!("--memory-mb {}", limits.memory_mb)),
        limits.cpu_seconds.map(|seconds| format!("--cpu-seconds {seconds}")),
    ];
    rules.into_iter().chain(others).flatten().map(|flag| format!(" {flag}")).collect()
}

/// Checks `--moves`, and gives them with the seat that is then to move.
pub(crate) fn read_moves(
    rules: &Rules,
    deal: Deal,
    moves: &Origin,
) -> Result<(Vec<String>, Seat), Problem> {
    let texts: Vec<&str> =
        moves.text().split([' ', ',', '\t', '\n']).filter(|text| !text.is_empty()).collect();
    with_game!(rules, game => {
        let mut arbiter = Arbiter::new(game.clone());
        arbiter.begin(deal);
        for (number, text) in (1..).zip(&texts) {
            let played = arbiter.turn().ok_or(Illegal::GameOver).and_then(|seat| arbiter.submit(seat, game.parse_move(text)?, &mut ()));
            let help = "give the moves in order, from the first seat's on, such as --moves \"b2 a1\"";
            played.map_err(|illegal| moves.part(text).problem(format!("move {number} cannot be played: {illegal}")).help(help))?;
        }
        let seat = arbiter.turn().ok_or_else(|| match texts.last() {
            Some(last) => moves.part(last).problem(format!("the game is over after {last}, so there is no move to find")).help("leave the last move out"),
            None => Problem::new("the game is over before it starts").help("choose another grid"),
        })?;
        Ok((arbiter.history().iter().map(ToString::to_string).collect(), seat))
    })
}

/// Seats `player` where it is to move after `moves`, which must have been checked. Bots have
/// memory, so it is first asked at each of its earlier turns. Its name plays no part.
pub(crate) fn ask(
    terms: &Arc<Terms>,
    player: &Entrant,
    deal: Deal,
    moves: &[String],
    seat: Seat,
) -> Answer {
    let onlooker = Entrant { name: String::new(), label: None, brain: Brain::Human };
    let mut game = runner::live(terms, &[player.clone(), onlooker].into());
    let seating =
        Seating::new(Seat::all(terms.rules.seats()).map(|other| usize::from(other != seat)));
    let mut frames = game.start(&Fixture { seating, number: 0, deal });
    let is_forfeit = |frame: &Frame| matches!(frame.happening, Happening::Forfeited(_));
    for text in moves {
        if game.record().forfeits.is_empty() {
            frames.extend(
                game.follow(text)
                    .ok()
                    .filter(|made| made.iter().any(is_forfeit))
                    .into_iter()
                    .flatten(),
            );
        }
    }
    while game.record().forfeits.is_empty() && game.turn() == Some(seat) {
        frames.extend(game.advance());
    }
    Answer { seat, frames, scene: game.scene(Some(seat)) }
}
