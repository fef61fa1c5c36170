//! All that the server holds for play: what it was given, the open games and the record.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use serde::Serialize;

use super::choices::{Choice, choices};
use super::open_game::OpenGame;
use super::scorebook::{Line, Scorebook};
use super::session::BrowserGame;
use super::shelf::Shelf;
use super::view::Heading;
use super::word_source::{ListView, WordSource};
use super::{Action, Launch, Order, Update, View, lock};
use crate::config::Plan;
use crate::executor::Executor;
use crate::games::words::list_file::Bytes;
use crate::support::Inputs;
use crate::web::refusal::Refusal;

/// Its methods may take as long as a bot does, and hold up only that bot's game.
pub(crate) struct Lobby {
    launch: Launch,
    /// The launch's plan as it was at the start. Its limits hold for every game.
    first: Plan,
    /// Each game's seed is one more than the last one's.
    next_seed: AtomicU64,
    words: Mutex<WordSource>,
    shelf: Mutex<Shelf>,
    scorebook: Arc<Scorebook>,
    executor: Executor,
}

/// What the start page shows.
#[derive(Serialize)]
pub(in crate::web) struct Overview {
    names_a_game: bool,
    choices: Vec<Choice>,
    under_way: Vec<Heading>,
    word_list: ListView,
    warning: Option<String>,
    records: Vec<Line>,
}

impl Lobby {
    /// `record` is the file of people's wins, draws and losses.
    pub fn new(launch: Launch, first: Plan, inputs: &Inputs, record: PathBuf) -> Lobby {
        Lobby {
            next_seed: first.schedule.seed.into(),
            words: WordSource::of_launch(inputs).into(),
            shelf: Mutex::default(),
            scorebook: Arc::new(Scorebook::new(record)),
            executor: Executor::new(None),
            launch,
            first,
        }
    }

    /// Why games cannot be counted, if that is so.
    pub fn record_warning(&self) -> Option<String> {
        self.scorebook.lines().err()
    }

    pub(in crate::web) fn describe(&self) -> Overview {
        self.heed_clocks();
        let (lines, under_way) = (self.scorebook.lines(), lock(&self.shelf).under_way());
        Overview {
            names_a_game: self.launch.names_a_game(),
            choices: choices(&self.first.lineup.entrants),
            under_way,
            word_list: lock(&self.words).describe(),
            warning: lines.as_ref().err().cloned(),
            records: lines.unwrap_or_default(),
        }
    }

    /// Ends the rounds that have run out while no page was looking.
    fn heed_clocks(&self) {
        let games: Vec<_> = lock(&self.shelf).games().cloned().collect();
        games.iter().filter(|game| game.is_under_way()).for_each(|game| game.heed_clock());
    }

    /// Reads the scripts, deals, and gives the first view. The game `replaced` is closed.
    pub(in crate::web) fn open(
        &self,
        order: Order,
        replaced: Option<&str>,
    ) -> Result<View, Refusal> {
        let id = format!("{:016x}", getrandom::u64().map_err(Refusal::impossible)?);
        self.heed_clocks();
        let mut inputs = Inputs::default();
        let plan = self.plan(&order, &mut inputs)?;
        let session =
            BrowserGame::start(plan, inputs.warnings, &self.executor, self.scorebook.clone())?;
        let game = OpenGame::new(id, order, session);
        let view = game.look();
        let mut shelf = lock(&self.shelf);
        replaced.and_then(|id| shelf.remove(id));
        shelf.add(game)?;
        Ok(view)
    }

    pub(in crate::web) fn open_again(&self, id: &str) -> Result<View, Refusal> {
        let order = lock(&self.shelf).find(id)?.order.clone();
        self.open(order, Some(id))
    }

    fn plan(&self, order: &Order, inputs: &mut Inputs) -> Result<Plan, Refusal> {
        inputs.game_file = lock(&self.words).file.clone().map(|list| list as _);
        let plan = match order {
            Order::Given => self.launch.plan(inputs)?,
            Order::Chosen(form) => form.plan(&self.launch, &self.first, inputs)?,
        };
        Ok(plan.with_seed(self.next_seed.fetch_add(1, Ordering::Relaxed)))
    }

    pub(in crate::web) fn look(&self, id: &str) -> Result<View, Refusal> {
        let game = lock(&self.shelf).find(id)?;
        Ok(game.look())
    }

    pub(in crate::web) fn act(
        &self,
        id: &str,
        version: u64,
        action: Action,
    ) -> Result<Update, Refusal> {
        let game = lock(&self.shelf).find(id)?;
        game.act(version, action)
    }

    /// Tells whether the game was open.
    pub(in crate::web) fn close(&self, id: &str) -> bool {
        lock(&self.shelf).remove(id).is_some()
    }

    /// Later games are dealt from this list. One that is refused leaves the present one.
    pub(in crate::web) fn take_list(
        &self,
        name: &str,
        bytes: Bytes<'_>,
    ) -> Result<ListView, Refusal> {
        Ok(self.use_list(WordSource::of_upload(name, bytes)?))
    }

    pub(in crate::web) fn reread_list(&self) -> Result<ListView, Refusal> {
        let present = lock(&self.words).clone();
        Ok(self.use_list(present.reread(|| {
            let mut inputs = Inputs::default();
            self.launch.plan(&mut inputs).map(|_| inputs)
        })?))
    }

    fn use_list(&self, source: WordSource) -> ListView {
        let description = source.describe();
        *lock(&self.words) = source;
        description
    }
}
