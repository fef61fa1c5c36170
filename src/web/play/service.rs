//! The server's state for play: its arguments, the open games, the word list and the record.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use serde::Serialize;

use super::choices::GameChoices;
use super::open_games::{OpenGame, OpenGames};
use super::view::Heading;
use super::word_source::{ListView, WordSource};
use super::{GameRequest, ServeArgs, View, lock};
use crate::config::Plan;
use crate::executor::Executor;
use crate::games::GAMES;
use crate::games::words::WORD_LIST;
use crate::games::words::list_file::Bytes;
use crate::play::{PlayerRecord, RecordEntry};
use crate::support::Inputs;
use crate::web::error::ApiError;

/// Its methods may take as long as a bot does, and block only that bot's game.
pub(crate) struct PlayService {
    args: ServeArgs,
    /// The plan of `args` when the server started. Its limits apply to every game.
    first: Plan,
    /// Each game's seed is one more than the previous one's.
    next_seed: AtomicU64,
    words: Mutex<WordSource>,
    /// The path of the word list that `args` gave when they were last read.
    given_list: Mutex<Option<String>>,
    games: Mutex<OpenGames>,
    record: PlayerRecord,
    executor: Executor,
}

/// What the start page shows.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::web) struct Overview {
    names_a_game: bool,
    games: Vec<GameChoices>,
    under_way: Vec<Heading>,
    word_list: ListView,
    warning: Option<String>,
    records: Vec<RecordEntry>,
}

impl PlayService {
    pub fn new(args: ServeArgs, first: Plan, inputs: &Inputs, record: PlayerRecord) -> PlayService {
        PlayService {
            next_seed: first.schedule.seed.into(),
            words: WordSource::from_inputs(inputs).into(),
            given_list: first
                .settings
                .file(&WORD_LIST)
                .or(args.overrides.settings.file(&WORD_LIST))
                .into(),
            games: Mutex::default(),
            executor: Executor::new(None),
            record,
            args,
            first,
        }
    }

    pub(in crate::web) fn overview(&self) -> Overview {
        // First, since it ends the rounds that have run out, and those count in the record.
        let under_way = lock(&self.games).under_way();
        let entries = self.record.entries();
        Overview {
            names_a_game: self.args.names_a_game(),
            games: GAMES.iter().map(|game| GameChoices::new(game, &self.first)).collect(),
            under_way,
            word_list: lock(&self.words).describe(),
            warning: entries.as_ref().err().cloned(),
            records: entries.unwrap_or_default(),
        }
    }

    /// Reads the scripts, deals, and returns the first view. The game `replaced` is closed.
    pub(in crate::web) fn open(
        &self,
        request: GameRequest,
        replaced: Option<&str>,
    ) -> Result<View, ApiError> {
        // A round that has run out counts before the next game takes its level from the record.
        lock(&self.games).under_way();
        if matches!(request, GameRequest::Given) {
            self.follow_given_list()?;
        }
        let mut inputs = self.args.inputs();
        inputs.game_file = lock(&self.words).file.clone().map(|list| list as _);
        let plan = match &request {
            GameRequest::Given => self.args.plan(&mut inputs)?,
            GameRequest::Chosen(form) => form.plan(&self.args, &self.first, &mut inputs)?,
        };
        let plan = plan.with_seed(self.next_seed.fetch_add(1, Ordering::Relaxed));
        let game = OpenGame::start(
            request,
            plan,
            inputs.warnings,
            &self.executor,
            Some(self.record.clone()),
        )?;
        let view = game.view();
        let mut games = lock(&self.games);
        replaced.and_then(|id| games.remove(id));
        games.add(game)?;
        Ok(view)
    }

    pub(in crate::web) fn game(&self, id: &str) -> Result<Arc<OpenGame>, ApiError> {
        lock(&self.games).find(id)
    }

    /// Returns whether the game was open.
    pub(in crate::web) fn close(&self, id: &str) -> bool {
        lock(&self.games).remove(id).is_some()
    }

    /// Switches to the match file's word list, if the file now names another.
    fn follow_given_list(&self) -> Result<(), ApiError> {
        let path = self.args.word_list()?;
        if path != *lock(&self.given_list) {
            let mut inputs = self.args.inputs();
            self.args.plan(&mut inputs)?;
            self.use_list(WordSource::from_inputs(&inputs));
            *lock(&self.given_list) = path;
        }
        Ok(())
    }

    /// Later games are dealt from this list. One that is refused leaves the present one.
    pub(in crate::web) fn take_list(
        &self,
        name: &str,
        bytes: Bytes<'_>,
    ) -> Result<ListView, ApiError> {
        Ok(self.use_list(WordSource::from_upload(name, bytes)?))
    }

    pub(in crate::web) fn reread_list(&self) -> Result<ListView, ApiError> {
        let present = lock(&self.words).clone();
        Ok(self.use_list(present.reread(|| {
            let mut inputs = self.args.inputs();
            self.args.plan(&mut inputs).map(|_| inputs)
        })?))
    }

    fn use_list(&self, source: WordSource) -> ListView {
        let description = source.describe();
        *lock(&self.words) = source;
        description
    }
}
