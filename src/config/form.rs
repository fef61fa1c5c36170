//! The start page's form: its fields for each game, and the settings that were entered.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::options::{self, GAME, PIECES};
use super::{MatchSpec, values};
use crate::rules::{FormField, GameSpec, OptionKind, Piece, Settings};
use crate::support::{Origin, Problem};

/// What the form offers for one game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameForm {
    name: &'static str,
    title: &'static str,
    about: &'static str,
    min_seats: usize,
    max_seats: usize,
    /// The default piece of each seat, if the game has pieces.
    pieces: Option<Vec<Piece>>,
    /// With the name of each one's option.
    fields: Vec<(&'static str, FormField)>,
}

impl GameForm {
    pub fn of(game: &GameSpec) -> GameForm {
        let GameSpec { name, title, about, seats, .. } = game;
        GameForm {
            name,
            title,
            about,
            min_seats: *seats.start(),
            max_seats: *seats.end(),
            pieces: game.has_pieces.then(|| Piece::defaults(*seats.end())),
            fields: game.options.iter().filter_map(|it| Some((it.name, it.field?))).collect(),
        }
    }
}

/// The fields of the form, as typed. A mistake is reported under the field's label.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FormRules {
    game: String,
    pieces: Option<Vec<String>>,
    /// By the option's name.
    #[serde(default)]
    fields: BTreeMap<String, String>,
}

fn typed(text: &str) -> Origin {
    Origin::of_flag("", text)
}

impl FormRules {
    pub fn spec(&self) -> Result<MatchSpec, Problem> {
        let mut given = vec![values::read_typed(&GAME, "Game", &typed(&self.game))?];
        let game = options::game_of(&given.iter().cloned().collect()).spec;
        for (name, text) in self.fields.iter().filter(|(_, text)| !text.is_empty()) {
            // An option with no field is not offered, and might name a file.
            let option = game.options.iter().find(|option| option.name == name);
            let (option, field) = option.and_then(|it| Some((it, it.field?))).ok_or_else(|| {
                Problem::new(format!("{} has no such field", game.subject)).help("reload the page")
            })?;
            let setting = values::read_typed(option, field.label, &typed(text));
            given.push(setting.map_err(|problem| match option.kind {
                OptionKind::Number(_) => {
                    problem.help(format!("write one, or leave it empty for {}", field.placeholder))
                }
                _ => problem,
            })?);
        }
        if let Some(pieces) = &self.pieces {
            let value = values::pieces(pieces.iter().map(|it| (it.clone(), typed(it))).collect())?;
            given.push(values::given(&PIECES, value, &typed(&pieces.join(" "))));
        }
        let given = Settings::from_iter(given);
        let defaults = (game.form_defaults)(&given);
        Ok(MatchSpec::default().with(given).with_defaults(defaults))
    }
}
