//! The rules as the start page's form gives them.

use serde::Deserialize;

use super::draft::{self, GAME_KINDS, GameKind, SECONDS, SIDE, TIEBREAKS};
use super::origin::Located;
use super::{Draft, Origin, Problem};

/// The longest run that an empty "In a row" asks for. A longer one is hardly ever completed.
const LONGEST_USUAL_RUN: usize = 5;

/// The fields of the form, as typed. A mistake is reported under the field's label.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FormRules {
    pub game: String,
    size: Option<String>,
    in_a_row: Option<String>,
    tiebreak: Option<String>,
    pieces: Option<Vec<String>>,
    seconds: Option<String>,
}

fn typed(text: &str) -> Origin {
    Origin::of_flag("", text)
}

fn field<T>(
    given: &Option<String>,
    read: impl FnOnce(&Origin) -> Result<T, Problem>,
) -> Result<Option<Located<T>>, Problem> {
    given.as_deref().map(typed).map(|origin| Ok((read(&origin)?, origin))).transpose()
}

impl FormRules {
    pub fn draft(&self) -> Result<Draft, Problem> {
        let game = typed(&self.game);
        let kind = game.choice("game", game.text(), &GAME_KINDS)?;
        let size = field(&self.size, |size| {
            draft::read_typed_size("Size", size).map_err(|problem| match kind {
                GameKind::Words => size
                    .problem("Size must be a whole number from 2 to 8")
                    .help("write 4, or 5x4 for 5 columns and 4 rows"),
                _ => problem,
            })
        })?;
        let usual_run =
            size.as_ref().filter(|_| kind == GameKind::Grid).map(|((width, height), origin)| {
                (LONGEST_USUAL_RUN.min(*width).min(*height) as u64, origin.clone())
            });
        let pieces = self.pieces.as_ref().map(|pieces| {
            let items = pieces.iter().map(|piece| (piece.clone(), typed(piece)));
            draft::read_pieces(items.collect()).map(|read| (read, typed(&pieces.join(" "))))
        });
        Ok(Draft {
            game: Some((kind, game)),
            size,
            in_a_row: field(&self.in_a_row, |run| run.whole_number("In a row", SIDE))?
                .or(usual_run),
            tiebreak: field(&self.tiebreak, |it| it.choice("tiebreak", it.text(), &TIEBREAKS))?,
            pieces: pieces.transpose()?,
            seconds: field(&self.seconds, |seconds| seconds.whole_number("Seconds", SECONDS))?,
            ..Draft::default()
        })
    }
}
