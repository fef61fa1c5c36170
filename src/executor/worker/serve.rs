//! The main loop of a worker process.

use std::error::Error;
use std::io::{self, BufWriter};
use std::process::{self, ExitCode};
use std::sync::Arc;
use std::sync::Barrier;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;

use super::CallTracker;
use super::protocol::{self, Answer, ForcedForfeit, Request};
use super::status_page::StatusPage;
use crate::arbiter::{Arbiter, Deal, Fault, Player, Record, Turn};
use crate::bots::Playable;
use crate::executor::GameConfig;
use crate::executor::batch::play_here;
use crate::executor::explore::explore_here;
use crate::executor::profile::profile_here;
use crate::executor::seats::Seats;
use crate::executor::survey::survey_here;
use crate::games::{with_board_game, with_game};
use crate::rules::Seat;
use crate::sandbox::confine;

/// Lua's deepest nesting fits many times over.
const STACK_BYTES: usize = 8 << 20;

/// The exit status after a panic.
pub(super) const PANICKED: i32 = 101;

type Failure = Box<dyn Error + Send + Sync>;

/// Answers the parent until it hangs up.
pub(crate) fn serve() -> ExitCode {
    match start() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => fail(&error),
    }
}

fn fail(error: &Failure) -> ! {
    eprintln!("{error}");
    process::exit(2)
}

fn start() -> Result<(), Failure> {
    static ALL_RUNNING: Barrier = Barrier::new(3);
    let status_page =
        StatusPage::open().map_err(|error| format!("only ttt itself starts workers: {error}"))?;
    confine::drop_file_access();
    let mut input = io::stdin().lock();
    let config: Arc<GameConfig> = protocol::receive(&mut input)?;
    super::call_tracker::allow(config.limits.cpu_time());
    let (sender, requests) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        ALL_RUNNING.wait();
        watchdog(status_page);
    })?;
    // A panic in one thread would otherwise leave the others waiting.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        process::exit(PANICKED);
    }));
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        ALL_RUNNING.wait();
        let answered =
            with_game!(&config.rules, game => answer(game, &config, status_page, &requests));
        answered.unwrap_or_else(|error| fail(&error));
    })?;
    ALL_RUNNING.wait();
    confine::restrict_system_calls();
    // This thread only listens, so it sees the parent go even while a bot runs.
    while let Ok(request) = protocol::receive(&mut input) {
        sender.send(request)?;
    }
    Ok(())
}

/// The last resort: ends the process when one call into a script has taken too much CPU time.
fn watchdog(status_page: StatusPage) {
    let mut watched = None;
    loop {
        thread::sleep((super::call_tracker::allowed() / 4).min(Duration::from_millis(100)));
        watched = match (status_page.heartbeat(), watched) {
            (Some(call), Some((same, since))) if call == same => {
                if ProcessTime::elapsed(&since) > super::call_tracker::allowed() {
                    status_page.mark_overdue(call);
                    process::exit(3);
                }
                watched
            }
            (call, _) => call.zip(ProcessTime::try_now().ok()),
        };
    }
}

fn answer<G: Playable>(
    game: &G,
    config: &Arc<GameConfig>,
    status_page: StatusPage,
    requests: &Receiver<Request>,
) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut arbiter, mut seats) = (
        Arbiter::new(game.clone()).with_book(&config.book),
        watched(game, config, status_page, Vec::new()),
    );
    let (mut programs, mut records) = (Vec::new(), Vec::new());
    for request in requests {
        match request {
            Request::Enter { entrant, program } => {
                programs.resize(programs.len().max(entrant + 1), None);
                programs[entrant] = Some(program);
            }
            Request::Play { fixtures, forced } => {
                let least = forced.iter().map(|it| it.call.game as usize + 1).max().unwrap_or(1);
                seats.tracker = Some(CallTracker::new(status_page, forced));
                let program = |entrant: usize| programs.get(entrant)?.as_ref();
                let played =
                    play_here(&mut arbiter, &mut seats, program, &fixtures, least, &mut records)?;
                protocol::send(&mut out, &&records[..played])?;
                records.iter_mut().for_each(|record| record.prints.clear());
            }
            Request::Explore { program, budget, forced } => {
                let coverage = with_board_game!(&config.rules, game => {
                    explore_here(game, watched(game, config, status_page, forced), &program, budget)?
                });
                protocol::send(&mut out, &coverage.unwrap_or_default())?;
            }
            Request::Profile { job, forced } => {
                let seats = watched(game, config, status_page, forced);
                protocol::send(&mut out, &profile_here(&mut arbiter, seats, &job)?)?;
            }
            Request::Survey { job, forced } => {
                let survey = with_board_game!(&config.rules, game => {
                    survey_here(game, watched(game, config, status_page, forced), &job)?
                });
                protocol::send(&mut out, &survey.unwrap_or_default())?;
            }
            Request::Load { seat, deal, so_far } => {
                let occupant = |it| programs[0].as_ref().filter(|_| it == seat).into();
                seats.begin(0, Seat::all(Seat::MAX).map(occupant))?;
                let load = |turn: &mut Turn<'_, G>| seats.load(turn).map(|()| String::new());
                protocol::send(&mut out, &call_player(&mut arbiter, seat, deal, &so_far, load)?)?;
            }
            Request::Choose { seat, deal, so_far } => {
                let choose = |turn: &mut Turn<'_, G>| seats.choose(turn).map(|it| it.to_string());
                protocol::send(&mut out, &call_player(&mut arbiter, seat, deal, &so_far, choose)?)?;
            }
        }
    }
    Ok(())
}

fn watched<G: Playable>(
    game: &G,
    config: &Arc<GameConfig>,
    status_page: StatusPage,
    forced: Vec<ForcedForfeit>,
) -> Seats<G> {
    let mut seats = Seats::new(game, config);
    seats.tracker = Some(CallTracker::new(status_page, forced));
    seats
}

fn call_player<G: Playable>(
    arbiter: &mut Arbiter<G>,
    seat: Seat,
    deal: Deal,
    so_far: &Record,
    call: impl FnOnce(&mut Turn<'_, G>) -> Result<String, Fault>,
) -> Result<Answer, Failure> {
    arbiter.replay(deal, so_far, &mut ())?;
    Ok(arbiter.call_player(seat, &mut (), |turn| {
        let text = call(turn);
        Answer { text, notes: std::mem::take(turn.notes) }
    }))
}
