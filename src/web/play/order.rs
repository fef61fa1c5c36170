//! Turns what the page asks for into a plan, with the checks that the command line has.

use std::sync::Arc;

use serde::Deserialize;

use super::Launch;
use super::choices::{ADAPTIVE, Choice, Source, choices};
use crate::players::Entrant;
use crate::rules::Seat;
use crate::setup::word_list::ListFile;
use crate::setup::{FormRules, HUMAN, Plan};
use crate::web::refusal::Refusal;

/// A game that the page asks for.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::web) enum Order {
    /// The one that `ttt serve` was given.
    Given,
    Chosen(Form),
}

/// What was chosen on the start page.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::web) struct Form {
    rules: FormRules,
    /// The ids of [`Choice`]s.
    seats: Vec<String>,
}

impl Form {
    /// `listed` is the launch's roster as it was at the start.
    pub(super) fn plan(
        &self,
        launch: &Launch,
        listed: &[Entrant],
        list: Option<&Arc<ListFile>>,
    ) -> Result<Plan, Refusal> {
        let draft = self.rules.draft()?.with_word_list(list);
        if !(1..=Seat::MAX).contains(&self.seats.len()) {
            return Err(Refusal::impossible(format!("a game has 1 to {} seats", Seat::MAX)));
        }
        let offered = choices(listed);
        let find = |id: &String| {
            let is_it = |it: &&Choice| it.id == *id && it.games.contains(&self.rules.game.as_str());
            offered.iter().find(is_it).ok_or_else(|| {
                Refusal::impossible(format!("there is no player `{id}` for this game"))
                    .help("put your script in the folder players/, and reload the page")
            })
        };
        let seats = self.seats.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let player = |choice: &&Choice| match &choice.source {
            Source::Player(player) => player.clone(),
            Source::Difficulty(player) => (*player).into(),
            // It holds the seat until the entrant is put there.
            Source::Launch => HUMAN.into(),
        };
        let mut plan = draft.plan_among(&seats.iter().map(player).collect::<Vec<_>>())?;
        let mut roster = plan.roster.to_vec();
        for (entrant, choice) in roster.iter_mut().zip(seats) {
            match choice.source {
                Source::Player(_) | Source::Difficulty(ADAPTIVE) => {}
                Source::Difficulty(_) => {
                    entrant.label = Some(format!("Computer ({})", choice.title.to_lowercase()))
                }
                Source::Launch => {
                    *entrant = listed_entrant(&launch.plan_with(list)?, &choice.title)?
                }
            }
        }
        plan.roster = roster.into();
        Ok(plan)
    }
}

fn listed_entrant(launch: &Plan, name: &str) -> Result<Entrant, Refusal> {
    let entrant = launch.roster.iter().find(|entrant| entrant.name == name).cloned();
    entrant.ok_or_else(|| Refusal::impossible(format!("{name} is no longer in the match file")))
}
