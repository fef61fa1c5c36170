//! An open game, which can be looked at while its bot thinks.

use std::sync::Mutex;

use super::session::BrowserGame;
use super::view::{Heading, Status};
use super::{Action, Order, Update, View, lock};
use crate::web::refusal::Refusal;

pub(super) struct OpenGame {
    pub id: String,
    pub order: Order,
    /// Locked for as long as a bot thinks.
    session: Mutex<BrowserGame>,
    /// The latest view.
    view: Mutex<View>,
}

impl OpenGame {
    pub fn new(id: String, order: Order, mut session: BrowserGame) -> OpenGame {
        OpenGame { view: session.view(&id).into(), session: session.into(), id, order }
    }

    /// Does not wait for a bot that is thinking.
    pub fn look(&self) -> View {
        self.heed_clock();
        lock(&self.view).clone()
    }

    /// Brings a running round up to date, and ends it if its time is up.
    pub fn heed_clock(&self) {
        if let Ok(mut session) = self.session.try_lock()
            && session.dealt.is_some()
        {
            session.heed_clock();
            *lock(&self.view) = session.view(&self.id);
        }
    }

    pub fn act(&self, version: u64, action: Action) -> Result<Update, Refusal> {
        let mut session = lock(&self.session);
        session.act(version, action)?;
        let next = session.view(&self.id);
        Ok(lock(&self.view).replace(next))
    }

    /// Whether it has begun, by a move or by its clock, and is not over.
    pub fn is_under_way(&self) -> bool {
        let Status { turn, version, round, .. } = &lock(&self.view).status;
        turn.is_some() && (*version > 0 || round.as_ref().is_some_and(|round| round.is_running))
    }

    pub fn heading(&self) -> Heading {
        lock(&self.view).status.heading.clone()
    }
}
