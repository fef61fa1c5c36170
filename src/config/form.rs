//! The rules as the start page's form gives them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::options::{self, GAME, PIECES};
use super::{MatchSpec, values};
use crate::rules::Settings;
use crate::support::{Origin, Problem};

/// The fields of the form, as typed. A mistake is reported under the field's label.
#[derive(Clone, Deserialize)]
pub(crate) struct FormRules {
    pub game: String,
    pieces: Option<Vec<String>>,
    /// By the option's name.
    #[serde(flatten)]
    options: BTreeMap<String, Option<String>>,
}

fn typed(text: &str) -> Origin {
    Origin::of_flag("", text)
}

impl FormRules {
    pub fn spec(&self) -> Result<MatchSpec, Problem> {
        let mut given = vec![values::read_typed(&GAME, "Game", &typed(&self.game))?];
        let game = options::game_of(&given.iter().cloned().collect()).spec;
        for (name, text) in self.options.iter().filter_map(|(name, it)| Some((name, it.as_ref()?)))
        {
            // An option with no label is not offered, and might name a file.
            let offered = game
                .options
                .iter()
                .find_map(|it| Some((*it, it.label.filter(|_| it.name == name)?)));
            let (option, label) = offered.ok_or_else(|| {
                typed(name)
                    .problem(format!("{} has no such field", game.subject))
                    .help("reload the page")
            })?;
            given.push(values::read_typed(option, label, &typed(text))?);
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
