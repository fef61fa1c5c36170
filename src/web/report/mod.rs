//! The report of a stored run, as files or as served. It holds no bot's source.

mod file;
mod replay;
mod selection;
mod served;
mod summary;

pub(crate) use self::served::ServedReport;
use super::replay::Disclosure;
use crate::arbiter::Fault;
use crate::report::{Audience, Naming};
use crate::store::{Run, RunSpec, StoredGame};
use crate::support::Problem;
use crate::tournament::Standings;

/// The most positions that the solver may look at for one question.
const MOST_NODES: u64 = 200_000;

/// A run's standings and names, from which pages are made for any audience.
pub(crate) struct Report {
    title: String,
    spec: RunSpec,
    standings: Standings,
    naming: Naming,
    /// The entrants in the order in which a page lists them. The roster's is that of their ids.
    order: Vec<usize>,
    /// By entrant: its index in `order`.
    numbers: Vec<usize>,
}

impl Report {
    pub fn new(run: &Run, standings: Standings, naming: Naming) -> Report {
        let stem = run.path().file_stem().filter(|_| naming.key.is_none());
        let mut order: Vec<_> = (0..run.spec.entrants().len()).collect();
        let mut numbers = order.clone();
        order.sort_by_key(|&entrant| &naming.addresses[entrant]);
        numbers.sort_by_key(|&number| order[number]);
        let title = stem.map_or("Results".into(), |stem| stem.to_string_lossy().into());
        Report { title, spec: run.spec.clone(), standings, naming, order, numbers }
    }

    /// The games that the standings count. A run that is under way may have more by now.
    fn games(&self, run: &Run) -> impl Iterator<Item = Result<StoredGame, Problem>> {
        run.games().take(self.standings.games as usize)
    }

    /// An entrant's page names files without their folder, which for a group is one member's id.
    fn fault_for(&self, audience: Audience, entrant: usize, fault: &Fault) -> Fault {
        let source = self.spec.entrants()[entrant].source();
        let Some(source) = source.filter(|it| it.is_folder && audience != Audience::Teacher) else {
            return fault.clone();
        };
        let strip = |text: &str| {
            let files = source.files.keys();
            files.fold(text.to_owned(), |text, file| text.replace(&source.name_of(file), file))
        };
        let location = fault.location().map(|(file, line)| (file.into(), line));
        let stripped = Fault::new(fault.reason(), strip(fault.message())).at(location);
        fault.advice().map(strip).into_iter().fold(stripped, Fault::advise)
    }
}

fn disclosure(audience: Audience, entrant: usize) -> Disclosure {
    if audience.sees(entrant) { Disclosure::Messages } else { Disclosure::Nothing }
}
