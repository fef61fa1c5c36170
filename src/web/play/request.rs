//! Turns what the page asks for into a plan, with the checks that the command line has.

use serde::Deserialize;

use super::ServeArgs;
use super::choices::{GameChoices, PlayerChoice, Source};
use crate::config::options::{LIMITS, game_of};
use crate::config::{FormRules, HUMAN, Plan};
use crate::executor::Entrant;
use crate::rules::Seat;
use crate::support::{Inputs, Origin};
use crate::web::error::ApiError;

/// A game that the page asks for.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(in crate::web) enum GameRequest {
    /// The one that `ttt serve` was given.
    Given,
    Chosen(Form),
}

/// What was chosen on the start page.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(in crate::web) struct Form {
    rules: FormRules,
    /// The ids of [`PlayerChoice`]s.
    seats: Vec<String>,
}

impl Form {
    /// `first` is the plan of `args` when the server started. Its limits apply to every game.
    pub(super) fn plan(
        &self,
        args: &ServeArgs,
        first: &Plan,
        inputs: &mut Inputs,
    ) -> Result<Plan, ApiError> {
        let spec =
            self.rules.spec()?.with(first.settings.filter(|option| option.is_among(&LIMITS)));
        if !(1..=Seat::MAX).contains(&self.seats.len()) {
            return Err(ApiError::unprocessable(format!("a game has 1 to {} seats", Seat::MAX)));
        }
        let offered = GameChoices::new(game_of(&spec.settings), first).players;
        let find = |id: &String| {
            offered.iter().find(|choice| choice.id == *id).ok_or_else(|| {
                ApiError::unprocessable(format!("there is no player `{id}` for this game"))
                    .help("put your script in the folder players/, and reload the page")
            })
        };
        let seats = self.seats.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let player = |choice: &&PlayerChoice| match &choice.source {
            Source::Player(player) => player.clone(),
            Source::Difficulty(player) => (*player).into(),
            // A placeholder, which the entrant replaces below.
            Source::Given => HUMAN.into(),
        };
        let plan = spec.plan_among(&seats.iter().map(player).collect::<Vec<_>>(), inputs)?;
        let mut roster = plan.lineup.entrants.to_vec();
        for (entrant, choice) in roster.iter_mut().zip(seats) {
            match choice.source {
                Source::Player(_) => {}
                Source::Difficulty(_) => {
                    entrant.label = Some(format!("Computer ({})", choice.title.to_lowercase()))
                }
                Source::Given => {
                    *entrant = listed_entrant(&args.plan(inputs)?, &choice.title)?;
                    plan.admit(entrant, &Origin::of_flag("", &choice.title))?;
                }
            }
        }
        Ok(plan.with_entrants(roster))
    }
}

fn listed_entrant(plan: &Plan, name: &str) -> Result<Entrant, ApiError> {
    let entrant = plan.lineup.entrants.iter().find(|entrant| entrant.name == name).cloned();
    entrant.ok_or_else(|| ApiError::unprocessable(format!("{name} is no longer in the match file")))
}
