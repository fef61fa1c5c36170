//! The life of a worker process.

use std::error::Error;
use std::io::{self, BufWriter};
use std::process::{self, ExitCode};
use std::sync::Barrier;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;

use super::beacon::Beacon;
use super::protocol::{self, Answer, Request};
use super::table::Table;
use super::{branching, confine};
use crate::arbiter::{Arbiter, Deal, Player, Record};
use crate::games::with_game;
use crate::players::{Playable, Terms, play_for_a_while};
use crate::rules::Seat;
use crate::tournament::Seating;

/// Lua's deepest nesting fits many times over.
const STACK_BYTES: usize = 8 << 20;
/// A reply ends with the game that takes it past this many bytes.
const REPLY_BYTES: usize = 2 << 20;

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
    let beacon =
        Beacon::open().map_err(|error| format!("only ttt itself starts workers: {error}"))?;
    confine::give_up_files();
    let mut input = io::stdin().lock();
    let terms: Terms = protocol::receive(&mut input)?;
    let allowed = terms.limits.cpu_time();
    let (sender, requests) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        ALL_RUNNING.wait();
        watch(beacon, allowed);
    })?;
    // A panic in one thread would otherwise leave the others waiting.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        process::exit(PANICKED);
    }));
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        ALL_RUNNING.wait();
        let answered = with_game!(&terms.rules, game => answer(game, &terms, beacon, &requests));
        answered.unwrap_or_else(|error| fail(&error));
    })?;
    ALL_RUNNING.wait();
    confine::give_up_system_calls();
    // This thread only listens, so it sees the parent go even while a bot runs.
    while let Ok(request) = protocol::receive(&mut input) {
        sender.send(request)?;
    }
    Ok(())
}

/// The last resort: ends the process when one question has taken too much CPU time.
fn watch(beacon: Beacon, allowed: Duration) {
    let mut watched = None;
    loop {
        thread::sleep((allowed / 4).min(Duration::from_millis(100)));
        watched = match (beacon.pulse(), watched) {
            (Some(question), Some((same, since))) if question == same => {
                if ProcessTime::elapsed(&since) > allowed {
                    beacon.blame(question);
                    process::exit(3);
                }
                watched
            }
            (question, _) => question.zip(ProcessTime::try_now().ok()),
        };
    }
}

fn answer<G: Playable>(
    game: &G,
    terms: &Terms,
    beacon: Beacon,
    requests: &Receiver<Request>,
) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut arbiter, mut table) = (Arbiter::new(game.clone()), Table::new(game, terms, beacon)?);
    let mut records = Vec::new();
    for request in requests {
        match request {
            Request::Enter { entrant, brain } => table.enter(entrant, brain),
            Request::Play { fixtures, forced } => {
                let least = forced
                    .iter()
                    .map(|forced| forced.moment.game as usize + 1)
                    .max()
                    .unwrap_or(1)
                    .min(fixtures.len());
                table.forced = forced;
                records.resize_with(fixtures.len(), Record::default);
                let mut weight = 0;
                let played = play_for_a_while(least, fixtures.len(), |game| {
                    table.begin(game as u32, fixtures[game].seating);
                    arbiter.referee(fixtures[game].deal, &mut table, &mut ());
                    arbiter.swap_record(&mut records[game]);
                    weight += records[game].weight();
                    weight < REPLY_BYTES
                });
                protocol::send(&mut out, &&records[..played])?;
                records.iter_mut().for_each(|record| record.prints.clear());
            }
            Request::Walk { bot, scope, forced } => {
                protocol::send(&mut out, &branching::serve(terms, &bot, scope, &forced, beacon)?)?;
            }
            Request::Load { seat, deal, so_far } => {
                table.begin(0, Seating::new([0; Seat::MAX]));
                protocol::send(
                    &mut out,
                    &consult(&mut arbiter, &mut table, seat, deal, &so_far, true)?,
                )?;
            }
            Request::Choose { seat, deal, so_far } => {
                protocol::send(
                    &mut out,
                    &consult(&mut arbiter, &mut table, seat, deal, &so_far, false)?,
                )?;
            }
        }
    }
    Ok(())
}

fn consult<G: Playable>(
    arbiter: &mut Arbiter<G>,
    table: &mut Table<G>,
    seat: Seat,
    deal: Deal,
    so_far: &Record,
    is_load: bool,
) -> Result<Answer, Failure> {
    arbiter.replay(deal, so_far, &mut ())?;
    Ok(arbiter.consult(seat, &mut (), |turn| {
        let text = match is_load {
            true => table.load(turn).map(|()| String::new()),
            false => table.choose(turn).map(|chosen| chosen.to_string()),
        };
        Answer { text, notes: std::mem::take(turn.notes) }
    }))
}
