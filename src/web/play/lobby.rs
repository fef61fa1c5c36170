//! All that the server holds for play: what it was given, the open games and the record.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::choices::choices;
use super::scorebook::Scorebook;
use super::session::Session;
use super::shelf::{OpenGame, Shelf};
use super::word_source::{Place, WordSource};
use super::{Action, Launch, Order, lock};
use crate::games::words::WordsSetup;
use crate::games::{Rules, Words};
use crate::setup::Plan;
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
}

impl Lobby {
    /// `record` is the file of people's wins, draws and losses.
    pub fn new(launch: Launch, first: Plan, record: PathBuf) -> Lobby {
        Lobby {
            next_seed: first.seed.into(),
            words: WordSource::of_launch(&first).into(),
            shelf: Mutex::default(),
            scorebook: Arc::new(Scorebook::new(record)),
            launch,
            first,
        }
    }

    /// Why games cannot be counted, if that is so.
    pub fn record_warning(&self) -> Option<String> {
        self.scorebook.lines().err()
    }

    pub(in crate::web) fn describe(&self) -> Value {
        let lines = self.scorebook.lines();
        json!({
            "names_a_game": self.launch.names_a_game(),
            "choices": choices(&self.first.roster),
            "under_way": lock(&self.shelf).under_way(),
            "word_list": lock(&self.words).describe(),
            "warning": lines.as_ref().err(),
            "records": lines.as_deref().unwrap_or_default(),
        })
    }

    /// Reads the scripts, deals, and gives the first view. The game `replaced` is closed.
    pub(in crate::web) fn open(
        &self,
        order: Order,
        replaced: Option<&str>,
    ) -> Result<Value, Refusal> {
        let id = format!("{:016x}", getrandom::u64().map_err(Refusal::impossible)?);
        let mut session = Session::start(self.plan(&order)?, self.scorebook.clone())?;
        let view = session.view(&id);
        let mut shelf = lock(&self.shelf);
        replaced.and_then(|id| shelf.remove(id));
        shelf.add(OpenGame { id, order, session: session.into(), view: view.clone().into() })?;
        Ok(view)
    }

    pub(in crate::web) fn open_again(&self, id: &str) -> Result<Value, Refusal> {
        let order = lock(&self.shelf).find(id)?.order.clone();
        self.open(order, Some(id))
    }

    fn plan(&self, order: &Order) -> Result<Plan, Refusal> {
        let mut plan = match order {
            Order::Given => self.launch.plan()?,
            Order::Chosen(form) => {
                let mut plan = form.plan(&self.launch, &self.first.roster)?;
                Arc::make_mut(&mut plan.terms).limits = self.first.terms.limits;
                plan
            }
        };
        let list = lock(&self.words).list.clone();
        if let (Rules::Words(words), Some(list)) = (&mut Arc::make_mut(&mut plan.terms).rules, list)
        {
            let setup = WordsSetup { list, ..words.setup().clone() };
            *words = Words::from_setup(setup).map_err(Refusal::impossible)?;
        }
        plan.seed = self.next_seed.fetch_add(1, Ordering::Relaxed);
        Ok(plan)
    }

    /// Does not wait for a bot that is thinking.
    pub(in crate::web) fn look(&self, id: &str) -> Result<Value, Refusal> {
        let game = lock(&self.shelf).find(id)?;
        if let Ok(mut session) = game.session.try_lock() {
            session.heed_clock();
            *lock(&game.view) = session.view(id);
        }
        Ok(lock(&game.view).clone())
    }

    pub(in crate::web) fn act(
        &self,
        id: &str,
        version: u64,
        action: Action,
    ) -> Result<Value, Refusal> {
        let game = lock(&self.shelf).find(id)?;
        let mut session = lock(&game.session);
        session.act(version, action)?;
        let view = session.view(id);
        *lock(&game.view) = view.clone();
        Ok(view)
    }

    pub(in crate::web) fn close(&self, id: &str) -> Value {
        json!({ "was_open": lock(&self.shelf).remove(id).is_some() })
    }

    /// Later games are dealt from this list. One that is refused leaves the present one.
    pub(in crate::web) fn take_list(&self, name: &str, bytes: &[u8]) -> Result<Value, Refusal> {
        Ok(self.use_list(WordSource::of_upload(name, bytes)?))
    }

    pub(in crate::web) fn reread_list(&self) -> Result<Value, Refusal> {
        let present = lock(&self.words).clone();
        Ok(self.use_list(match &present.place {
            Place::Launch => WordSource::of_launch(&self.launch.plan()?),
            Place::File(path) => WordSource::of_file(path)?,
            Place::Browser(_) => present,
        }))
    }

    fn use_list(&self, source: WordSource) -> Value {
        let description = source.describe();
        *lock(&self.words) = source;
        description
    }
}
