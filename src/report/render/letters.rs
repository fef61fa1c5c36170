//! Draws the word game: its tiles, and the lists at the end.

use unicode_width::UnicodeWidthStr;

use super::style::{BOLD, DIM, GOOD, NOTABLE, padded, paint};
use crate::rules::Cell;
use crate::rules::scene::{Bonus, Scene, ScoredWord};

/// The columns to the left of the grid.
const MARGIN: usize = 3;

/// Each tile shows its letter and value, and below them its bonus.
pub(super) fn draw_tiles(scene: &Scene, is_terminal: bool) -> String {
    let faces: Vec<_> = scene.tiles.iter().filter_map(|tile| tile.face).collect();
    let digits = faces.iter().map(|face| face.value.to_string().len()).fold(2, usize::max);
    let widest = faces.iter().map(|face| face.capital.as_str().width()).fold(2, usize::max);
    let inner = widest + digits + 2;
    let frames =
        if is_terminal { ["┌┬┐─", "├┼┤─", "└┴┘─"] } else { ["+++-"; 3] };
    let [top, middle, bottom] = frames.map(|frame| {
        let [left, joint, right, rule] =
            std::array::from_fn(|at| frame.chars().nth(at).unwrap_or(' ').to_string());
        paint(
            DIM,
            format_args!(
                "   {left}{}{right}\n",
                vec![rule.repeat(inner); scene.width].join(&joint)
            ),
        )
    });
    let bar = paint(DIM, if is_terminal { "│" } else { "|" });

    let heading: String = (0..scene.width)
        .map(|col| padded(&format!("  {}", Cell::column_name(col)), inner + 1))
        .collect();
    let mut text = paint(DIM, format_args!("   {}\n", heading.trim_end())) + &top;
    for (row, faces) in faces.chunks(scene.width).enumerate() {
        let (mut letters, mut bonuses) =
            (paint(DIM, format_args!("{:>2} ", row + 1)) + &bar, format!("   {bar}"));
        for (col, face) in faces.iter().enumerate() {
            let mut letter = paint(BOLD, padded(face.capital.as_str(), widest));
            if is_terminal {
                letter += &realign(face.capital.as_str(), MARGIN + col * (inner + 1) + 2 + widest);
            }
            letters +=
                &format!(" {letter}{} {bar}", paint(DIM, format_args!("{:>digits$}", face.value)));
            let style = if face.bonus == Some(Bonus::DoubleWord) { NOTABLE } else { GOOD };
            bonuses += &format!(
                " {}{bar}",
                paint(style, padded(face.bonus.map_or("", Bonus::mark), inner - 1))
            );
        }
        text += &format!(
            "{letters}\n{bonuses}\n{}",
            if row + 1 == scene.height { &bottom } else { &middle }
        );
    }
    text
}

/// What must follow `letter` for the rest of its row to start after `column` in any terminal.
fn realign(letter: &str, column: usize) -> String {
    if letter.starts_with(|c| matches!(c, '\u{590}'..='\u{8ff}')) {
        // A left-to-right mark, without which some terminals turn the row round.
        "\u{200e}".into()
    } else if letter.chars().count() > 1 {
        // Terminals disagree on the width of a letter with marks.
        format!("\x1b[{}G", column + 1)
    } else {
        String::new()
    }
}

/// Words with their scores in columns, best first.
pub(crate) fn draw_words(words: &[ScoredWord], columns: usize) -> String {
    let mut words: Vec<_> = words.iter().collect();
    words.sort_by(|one, other| other.score.cmp(&one.score).then_with(|| one.word.cmp(&other.word)));
    let letters = words.iter().map(|word| word.word.width()).max().unwrap_or(0);
    let digits = words.first().map_or(0, |best| best.score.to_string().len());
    let entry = |word: &&ScoredWord| {
        format!(
            "   {} {}",
            padded(&word.word, letters),
            paint(DIM, format_args!("{:>digits$}", word.score))
        )
    };
    let per_line = (columns.saturating_sub(1) / (letters + digits + 4)).max(1);
    words.chunks(per_line).map(|line| line.iter().map(entry).collect::<String>() + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Words;
    use crate::games::words::{WordList, WordsSetup};
    use crate::report::render::style::plain;
    use crate::rules::{Game, Rng};

    fn drawn(rows: [&str; 2], is_terminal: bool) -> String {
        let letters = Some(rows.map(String::from).into());
        let spec = WordsSetup { letters, ..WordsSetup::new(1, WordList::of("at")) };
        let game = Words::from_setup(spec).unwrap();
        draw_tiles(&game.scene(&game.start(&mut Rng::new(0)), None), is_terminal)
    }

    #[test]
    fn wide_and_combining_tiles_line_up() {
        for is_terminal in [false, true] {
            let text = plain(&drawn(["한बच्चाa", "บ้ữשß"], is_terminal));
            let joints = |line: &str| -> Vec<usize> {
                let is_joint = |c| "+|│┌┬┐├┼┤└┴┘".contains(c);
                line.match_indices(is_joint).map(|(at, _)| line[..at].width()).collect()
            };
            let lines: Vec<_> = text.lines().skip(1).map(joints).collect();
            assert!(lines.iter().all(|line| line.len() == 5 && *line == lines[0]), "{text}");
            assert!(["च्चा", "บ้", "Ữ", "ß"].iter().all(|tile| text.contains(tile)), "{text}");
        }
    }

    #[test]
    fn the_cursor_is_put_where_the_padding_would_leave_it() {
        let text = drawn(["aच्चा", "aa"], true);
        let (before, after) = text.lines().nth(2).unwrap().split_once('G').unwrap();
        let (before, column) = before.rsplit_once("\x1b[").unwrap();
        assert_eq!(plain(before).width() + 1, column.parse::<usize>().unwrap());
        assert_eq!(plain(after), "10 │");
    }
}
