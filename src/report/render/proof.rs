//! Shows a proof, or the loss that ends it.

use unicode_width::UnicodeWidthStr;

use super::style::{BAD, BOLD, GOOD, NOTABLE, paint, plain, seat_style};
use super::{Layout, describe_fault, draw, list_moves};
use crate::analysis::{Loss, LossCause, Proof};
use crate::executor::Entrant;
use crate::rules::{Piece, Seat};
use crate::support::text;

/// On a board with more cells, only the turn that matters and the end are drawn.
const SMALL_BOARD: usize = 25;

/// The verdict with what was tried, and any loss move by move.
pub(crate) fn describe_proof(
    layout: Layout,
    proof: &Proof,
    entrant: &Entrant,
    pieces: &[Piece],
) -> String {
    let (name, coverage) = (paint(BOLD, entrant.title()), &proof.coverage);
    let positions = text::counted(coverage.positions, "position");
    let Some(loss) = &proof.loss else {
        let unbeaten = format!("{name} is {}, which is not a proof", paint(NOTABLE, "unbeaten"));
        return match coverage.seeds {
            _ if proof.is_complete() => format!(
                "{name} {}: every line was played, from every seat ({positions}).\n",
                paint(GOOD, "never loses")
            ),
            0 if coverage.is_out_of_steps => format!(
                "{unbeaten}: it is too slow to be played against every line.\n\
                 It spent the proof's steps on {positions}, and survived {} against built-ins.\n\
                 Make it quicker, or raise --positions to allow more steps.\n",
                text::counted(proof.games, "game")
            ),
            0 => format!(
                "{unbeaten}: there are too many lines to play.\n\
                 It survived every line of up to {} ({positions}), and {} against built-ins.\n\
                 Raise --positions to try more.\n",
                text::counted(coverage.depth, "move"),
                text::counted(proof.games, "game")
            ),
            seeds => format!(
                "{unbeaten}: it draws random numbers.\n\
                 Every line was played from every seat, with {} ({positions}).\n",
                text::counted(seeds, "seed")
            ),
        };
    };
    let (line, seat) = (&loss.line, loss.line.seat);
    format!(
        "{name} {} in seat {seat} ({}). {} {}.\n\n{}{}",
        paint(BAD, "loses"),
        pieces[seat.index()],
        if proof.is_complete() {
            "Its shortest loss comes"
        } else {
            "The shortest loss that was found comes"
        },
        match line.moves.len() {
            0 => "before any move".into(),
            moves => format!("after {}", text::counted(moves, "move")),
        },
        draw_game(layout, loss, pieces),
        describe_cause(loss, entrant)
    )
}

fn draw_game(layout: Layout, loss: &Loss, pieces: &[Piece]) -> String {
    let moves = &loss.line.moves;
    let caption = |made: usize| {
        // Seats that are out have no turns.
        let seat = loss.scenes[made + 1].tile(moves[made]).owner.unwrap_or(Seat::FIRST);
        let mark = if made == loss.turn && matches!(loss.cause, LossCause::Blunder { .. }) {
            "??"
        } else {
            ""
        };
        format!(
            "{}. {} {}{}",
            made + 1,
            paint(seat_style(seat), &pieces[seat.index()]),
            moves[made],
            paint(BAD, mark)
        )
    };
    let (is_small, columns) = (loss.scenes[0].tiles.len() <= SMALL_BOARD, layout.columns);
    let shown =
        (0..moves.len()).filter(|&made| is_small || made == loss.turn || made + 1 == moves.len());
    let boards = shown.map(|made| {
        format!(" {}\n{}", caption(made), draw(&loss.scenes[made + 1], pieces, layout.is_terminal))
    });
    let boards = side_by_side(&boards.collect::<Vec<_>>(), columns);
    if is_small || moves.is_empty() {
        return boards;
    }
    side_by_side(&(0..moves.len()).map(caption).collect::<Vec<_>>(), columns) + "\n" + &boards
}

/// Blocks of equal height, as many to a row as fit. Those of several lines have a gap below them.
fn side_by_side(blocks: &[String], columns: usize) -> String {
    let width = |line: &str| plain(line).width();
    let pitch = 2 + blocks.iter().flat_map(|block| block.lines()).map(width).max().unwrap_or(0);
    let mut text = String::new();
    for row in blocks.chunks((columns / pitch).max(1)) {
        let height = row[0].lines().count();
        for number in 0..height + usize::from(height > 1) {
            let lines = row.iter().filter_map(|block| block.lines().nth(number));
            let joined: String =
                lines.map(|line| format!("{line}{}", " ".repeat(pitch - width(line)))).collect();
            text += &format!("{}\n", joined.trim_end());
        }
    }
    text
}

fn describe_cause(Loss { line, cause, turn, .. }: &Loss, entrant: &Entrant) -> String {
    let that_move = || format!("Move {}, {}", turn + 1, paint(BOLD, line.moves[*turn]));
    match (cause, &line.forfeit) {
        (_, Some(fault)) => {
            format!("It forfeits ({}):\n{}", fault.reason(), describe_fault(fault, entrant))
        }
        (LossCause::Blunder { better }, _) if better.is_empty() => {
            format!("{}, was the losing move.\n", that_move())
        }
        (LossCause::Blunder { better }, _) => {
            format!(
                "{}, was the losing move. It had to play {}.\n",
                that_move(),
                list_moves(better)
            )
        }
        (LossCause::ForcedLoss, _) => {
            "There was no losing move: under these rules, best play beats anyone in that seat.\n"
                .into()
        }
        _ => format!("{}, is the last that may have lost the game.\n", that_move()),
    }
}
