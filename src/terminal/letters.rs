//! Draws the word game: its tiles, and the lists at the end.

use unicode_width::UnicodeWidthStr;

use super::style::{BOLD, DIM, GOOD, NOTABLE, padded, paint};
use crate::rules::Cell;
use crate::rules::scene::{Bonus, Scene, ScoredWord};

/// Each tile shows its letter and value, and below them its bonus.
pub(super) fn draw_tiles(scene: &Scene, is_terminal: bool) -> String {
    let faces: Vec<_> = scene.tiles.iter().filter_map(|tile| tile.face).collect();
    let digits = faces.iter().map(|face| face.value.to_string().len()).fold(2, usize::max);
    let inner = digits + 4;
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
        for face in faces {
            // A capital such as ß's is two letters, which would mislead.
            let mut capitals = face.letter.to_uppercase();
            let letter =
                capitals.next().filter(|_| capitals.len() == 0).unwrap_or(face.letter).to_string();
            letters += &format!(
                " {}{} {bar}",
                paint(BOLD, padded(&letter, 2)),
                paint(DIM, format_args!("{:>digits$}", face.value))
            );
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
