//! Accepts connections, within limits of number and time.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};

use crate::support::mutex::lock;

/// A browser opens up to six. One address may have half, unless it is a proxy on this machine.
const MAX_CONNECTIONS: usize = 6000;
/// Files that are kept back for workers and the database.
const SPARE_FILES: u64 = 512;
/// For a request's headers to arrive, and so for a connection to stay idle.
const HEADER_TIME: Duration = Duration::from_secs(20);
/// After this, a connection ends with its next answer, or at the end of the grace.
const LIFETIME: Duration = Duration::from_secs(300);
const GRACE: Duration = Duration::from_secs(90);
const MAX_HEADER_BYTES: usize = 32 << 10;

const REFUSAL: &str = "HTTP/1.1 503 Service Unavailable\r\nretry-after: 5\r\nconnection: close\r\n\
    content-type: application/json\r\n\r\n\
    {\"error\":\"the server has too many connections\",\"help\":\"try again in a moment\",\"status\":503}";

/// The address that a request came from.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub IpAddr);

/// The open connections of each address.
type Counts = Arc<Mutex<HashMap<IpAddr, usize>>>;

/// One of them, until it is dropped.
struct Place(Counts, IpAddr);

impl Place {
    fn take(counts: &Counts, ip: IpAddr, most: usize) -> Option<Place> {
        let open = &mut *lock(counts);
        let has_room = open.values().sum::<usize>() < most
            && (ip.is_loopback() || open.get(&ip).is_none_or(|&own| own < most / 2));
        has_room.then(|| {
            *open.entry(ip).or_default() += 1;
            Place(counts.clone(), ip)
        })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let open = &mut *lock(&self.0);
        if *open.entry(self.1).and_modify(|own| *own -= 1).or_default() == 0 {
            open.remove(&self.1);
        }
    }
}

pub(super) async fn serve(listener: std::net::TcpListener, router: Router) -> io::Result<()> {
    let (most, counts) = (connection_limit(), Counts::default());
    #[cfg(unix)]
    // The usual backlog of 128 would drop some of a class that arrives at once.
    rustix::net::listen(&listener, 4096)?;
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let ip = peer.ip().to_canonical();
        match Place::take(&counts, ip, most) {
            Some(place) => drop(tokio::spawn(converse(stream, router.clone(), place))),
            None => {
                _ = stream
                    .into_std()
                    .and_then(|mut it| io::Write::write(&mut it, REFUSAL.as_bytes()))
            }
        }
    }
}

async fn converse(stream: TcpStream, router: Router, place: Place) {
    _ = stream.set_nodelay(true);
    let (router, peer) = (TowerToHyperService::new(router), Peer(place.1));
    let service = service_fn(move |mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(peer);
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).max_buf_size(MAX_HEADER_BYTES);
    let mut connection = std::pin::pin!(http.serve_connection(TokioIo::new(stream), service));
    if tokio::time::timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        _ = tokio::time::timeout(GRACE, connection).await;
    }
}

/// Raises the limit on open files as far as is needed and allowed.
fn connection_limit() -> usize {
    let wanted = MAX_CONNECTIONS as u64 + SPARE_FILES;
    #[cfg(unix)]
    let wanted = {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let raised = current.map(|it| it.max(wanted.min(maximum.unwrap_or(wanted))));
        _ = setrlimit(Resource::Nofile, Rlimit { current: raised, maximum });
        getrlimit(Resource::Nofile).current.unwrap_or(wanted).min(wanted)
    };
    wanted.saturating_sub(SPARE_FILES).max(wanted / 2) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_every_place() {
        let counts = Counts::default();
        let take = |ip: [u8; 4]| Place::take(&counts, ip.into(), 4);
        let places = [[10, 0, 0, 1]; 3].map(take);
        let others = [[127, 0, 0, 1]; 3].map(take);
        assert_eq!([&places, &others].map(|it| it.iter().flatten().count()), [2, 2]);
        drop((places, others));
        assert!(lock(&counts).is_empty());
    }
}
