//! Turns what the page asks for into a plan, with the checks that the command line has.

use serde::Deserialize;

use super::Launch;
use super::choices::{ADAPTIVE, Choice, Source, choices};
use crate::config::options::LIMITS;
use crate::config::{FormRules, HUMAN, Plan};
use crate::executor::Entrant;
use crate::rules::Seat;
use crate::support::Inputs;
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
    /// `first` is the launch's plan as it was at the start. Its limits hold for every game.
    pub(super) fn plan(
        &self,
        launch: &Launch,
        first: &Plan,
        inputs: &mut Inputs,
    ) -> Result<Plan, Refusal> {
        let spec =
            self.rules.spec()?.with(first.settings.filter(|option| option.is_among(&LIMITS)));
        if !(1..=Seat::MAX).contains(&self.seats.len()) {
            return Err(Refusal::impossible(format!("a game has 1 to {} seats", Seat::MAX)));
        }
        let offered = choices(&first.lineup.entrants);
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
        let plan = spec.plan_among(&seats.iter().map(player).collect::<Vec<_>>(), inputs)?;
        let mut roster = plan.lineup.entrants.to_vec();
        for (entrant, choice) in roster.iter_mut().zip(seats) {
            match choice.source {
                Source::Player(_) | Source::Difficulty(ADAPTIVE) => {}
                Source::Difficulty(_) => {
                    entrant.label = Some(format!("Computer ({})", choice.title.to_lowercase()))
                }
                Source::Launch => *entrant = listed_entrant(&launch.plan(inputs)?, &choice.title)?,
            }
        }
        Ok(plan.with_entrants(roster))
    }
}

fn listed_entrant(launch: &Plan, name: &str) -> Result<Entrant, Refusal> {
    let entrant = launch.lineup.entrants.iter().find(|entrant| entrant.name == name).cloned();
    entrant.ok_or_else(|| Refusal::impossible(format!("{name} is no longer in the match file")))
}
