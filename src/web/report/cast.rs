//! What a report calls its entrants, and how much it tells of them.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::players::Entrant;
use crate::store::Setup;
use crate::text;
use crate::web::film::Disclosure;

pub(super) struct Cast {
    pub disclosure: Disclosure,
    /// The entrants in the order in which the report numbers them.
    order: Vec<usize>,
    /// By entrant.
    numbers: Vec<usize>,
}

impl Cast {
    pub fn named(setup: &Setup) -> Cast {
        Cast::new((0..setup.roster.len()).collect(), Disclosure::Messages)
    }

    /// The order is the same for each report of a run. It follows from all the bots' sources,
    /// so someone who knows only the names and the seed cannot work it out.
    pub fn anonymous(setup: &Setup) -> Cast {
        let mut secret = Sha256::new_with_prefix(setup.event.seed.to_le_bytes());
        let bots = setup.roster.iter().filter_map(Entrant::bot);
        bots.flat_map(|bot| bot.script.files.values()).for_each(|source| secret.update(source));
        let mut order: Vec<_> = (0..setup.roster.len()).collect();
        order.sort_by_cached_key(|&it| {
            secret.clone().chain_update(&setup.roster[it].name).finalize()
        });
        Cast::new(order, Disclosure::Nothing)
    }

    fn new(order: Vec<usize>, disclosure: Disclosure) -> Cast {
        let mut numbers: Vec<_> = (0..order.len()).collect();
        numbers.sort_by_key(|&number| order[number]);
        Cast { disclosure, order, numbers }
    }

    pub fn is_anonymous(&self) -> bool {
        self.disclosure == Disclosure::Nothing
    }

    /// The position in the report's list of the entrant at this position in the roster.
    pub fn number(&self, entrant: usize) -> usize {
        self.numbers[entrant]
    }

    pub fn list(&self, roster: &[Entrant]) -> Vec<Value> {
        let line = |&entrant: &usize| match &roster[entrant] {
            _ if self.is_anonymous() => json!({ "name": self.alias(entrant), "label": null }),
            Entrant { name, label, .. } => json!({ "name": name, "label": label }),
        };
        self.order.iter().map(line).collect()
    }

    pub fn key(&self, roster: &[Entrant]) -> String {
        let line = |&entrant: &usize| {
            let Entrant { name, label, .. } = &roster[entrant];
            let label = label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default();
            format!("{}: {}\n", self.alias(entrant), text::one_line(&format!("{name}{label}"), 500))
        };
        self.order.iter().map(line).collect()
    }

    fn alias(&self, entrant: usize) -> String {
        format!("Bot {}", self.number(entrant) + 1)
    }
}
