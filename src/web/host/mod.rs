//! The HTTP side of `ttt host`. Its calls are the page's and `ttt submit`'s own, and are not
//! offered to users.

mod address;
mod call;
mod connections;
mod course;
mod dispatch;
mod document;
mod ladder;
mod play;
mod rates;
mod replays;
mod routes;
mod teacher;
mod test_runs;
mod versions;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::address::{Address, Listener};
pub(super) use self::address::{host_of, ip_of};
pub(crate) use self::ladder::{LadderRow, LadderView};
pub(crate) use self::versions::{Draft, Verdict, VersionReport};

use self::play::LiveGames;
use self::rates::Rates;
use super::assets;
use super::server::{self, Site};
use crate::host::Host;
use crate::support::Problem;

/// What every call can reach.
struct ClassServer {
    host: Arc<Host>,
    address: Address,
    rates: Rates,
    games: LiveGames,
}

/// Answers on `listener` until the process is ended.
fn serve(listener: TcpListener, address: Address, host: Arc<Host>) -> Result<(), Problem> {
    let site = Site::Class { authority: address.authority().into() };
    let class = ClassServer { host, address, rates: Rates::default(), games: LiveGames::default() };
    let (class, page) = (Arc::new(class), assets::served_page("host/main.js"));
    let router = server::with_page(dispatch::router(&class), page, site);
    server::block_on(async {
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(Duration::from_secs(30)).await;
                class.games.close_idle();
            }
        });
        connections::serve(listener, router).await
    })
}

/// Lists the types that the page is sent.
#[cfg(test)]
pub(super) fn visit_types(all: &mut impl ts_rs::TypeVisitor) {
    all.visit::<course::ClassOverview>();
    all.visit::<course::Course>();
    all.visit::<LadderView>();
    all.visit::<versions::Versions>();
    all.visit::<VersionReport>();
    all.visit::<replays::GameList>();
    all.visit::<test_runs::TestRequest>();
    all.visit::<test_runs::TestView>();
    all.visit::<teacher::ClassView>();
    all.visit::<teacher::ClassAction>();
    all.visit::<teacher::StudentPage>();
    all.visit::<teacher::StudentAction>();
    all.visit::<teacher::Done>();
}
