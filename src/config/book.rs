//! Reads a book of openings: a line of moves each.

use std::sync::Arc;

use crate::games::{Rules, with_board_game};
use crate::rules::{BoardGame, Game};
use crate::support::{Inputs, Origin, Problem, files, text};

const MAX_MEGABYTES: u64 = 1;

/// The openings of the file that is `written` at `origin`, as the arbiter writes moves.
pub(super) fn read(
    written: &str,
    origin: &Origin,
    rules: &Rules,
    inputs: &mut Inputs,
) -> Result<Arc<[String]>, Problem> {
    let path = inputs.locate(written, origin);
    let text = inputs.read_text(&path, MAX_MEGABYTES).map_err(|error| {
        let title =
            format!("cannot read the openings {}: {}", path.display(), files::reason(&error));
        origin.problem(title).help("name a text file with a line of moves for each opening")
    })?;
    let file = Origin::of_file(path.display().to_string(), text);
    let lines = with_board_game!(rules, game => parse(game, &file)).unwrap_or_else(|| {
        Err(origin.problem("this game has no openings").help("leave openings out"))
    })?;
    if lines.is_empty() {
        return Err(origin
            .problem(format!("{} has no openings", path.display()))
            .help("write a line of moves for each, such as: b2 a1"));
    }
    Ok(lines.into())
}

fn parse<G: BoardGame + Clone>(game: &G, file: &Origin) -> Result<Vec<String>, Problem> {
    let (mut openings, mut board) = (Vec::new(), game.empty_board());
    for line in file.text().split(['\n', '\r']) {
        let mut opening = String::new();
        for word in text::move_words(line) {
            if opening.is_empty() {
                game.reset(&mut board);
            }
            let cell =
                game.read_move(&board, word).and_then(|it| game.play(&mut board, &it).map(|()| it));
            let cell = cell.map_err(|why| {
                let fix = "write each opening on a line of its own, from the first seat's move on";
                file.part(word).problem(why).help(fix)
            })?;
            if board.is_over() || board.seats_out() != 0 {
                return Err((file.part(word).problem("this move leaves a player nothing to play"))
                    .help("end the opening before it"));
            }
            game.write_move(&cell, &mut opening);
        }
        openings.extend((!opening.is_empty()).then_some(opening));
    }
    Ok(openings)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::Grid;

    fn parsed(text: &str) -> Result<Vec<String>, String> {
        let file = Origin::of_file("book.txt".into(), text.into());
        parse(&Grid::new(3, 3, 3, 2).unwrap(), &file).map_err(|problem| problem.render())
    }

    #[test]
    fn a_book_has_comments_and_its_mistakes_have_a_place() {
        assert_eq!(parsed("# two\r\nB2, a1  # best\r\n\r\nc3").unwrap(), ["b2 a1 ", "c3 "]);
        assert!(parsed("b2\nb2 b2").unwrap_err().contains("book.txt:2:4"));
        assert!(parsed("a1 a2 b1 b2 c1").unwrap_err().contains("book.txt:1:13"));
    }

    proptest! {
        #![proptest_config(crate::testing::cases(500))]

        #[test]
        fn any_text_is_refused_or_read_the_same_again(text in "([a-d][0-4]|[ ,#\n\r]{1,2}|\\PC){0,12}") {
            if let Ok(openings) = parsed(&text) {
                prop_assert_eq!(parsed(&openings.join("\n")), Ok(openings));
            }
        }
    }
}
