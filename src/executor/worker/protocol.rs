//! The messages between the parent and a worker: each a length, then `postcard` bytes.

use std::io::{self, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::arbiter::{Deal, Fault, Fixture, Notes, Reason, Record};
use crate::bots::Program;
use crate::bots::walk::Budget;
use crate::executor::{ProfileJob, SurveyJob};
use crate::rules::Seat;

const MAX_MESSAGE: u32 = 128 << 20;

/// What the parent sends after the game's configuration, which comes first.
#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    /// Makes an entrant known. It has no reply.
    Enter { entrant: usize, program: Program },
    /// Plays some of these games, from the first on, and all that have a forced forfeit. The reply
    /// is their records.
    Play { fixtures: Vec<Fixture>, forced: Vec<ForcedForfeit> },
    /// Loads entrant 0 into a seat. The reply is an [`Answer`] with no text.
    Load { seat: Seat, deal: Deal, so_far: Record },
    /// Asks the bot that was loaded for its move. The reply is an [`Answer`].
    Choose { seat: Seat, deal: Deal, so_far: Record },
    /// Plays every line against a bot. The reply is what that covered.
    Explore { program: Program, budget: Budget, forced: Vec<ForcedForfeit> },
    /// Plays one game with a bot under the profiler. The reply is a `ProfiledGame`.
    Profile { job: Box<ProfileJob>, forced: Vec<ForcedForfeit> },
    /// Asks a bot for its move after each line of the book. The reply is a `Survey`.
    Survey { job: Box<SurveyJob>, forced: Vec<ForcedForfeit> },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Answer {
    pub text: Result<String, Fault>,
    pub notes: Notes,
}

/// One call into a script: the game's index in its batch, and how many times a script
/// had been asked to load or move in that game before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CallId {
    pub game: u32,
    pub index: u32,
}

/// A call that killed an earlier worker. The next worker records a forfeit without making it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ForcedForfeit {
    pub call: CallId,
    pub reason: Reason,
}

impl ForcedForfeit {
    pub fn fault(&self, program: &Program) -> Fault {
        let title = program.source().map_or("", |source| &source.title);
        let (message, advice) = match self.reason {
            Reason::Clock => {
                ("the watchdog stopped it", "Play the game again, or raise cpu_seconds in limits.")
            }
            _ => (
                "the process that ran it crashed twice at this point",
                "Please report this bot to the makers of ttt.",
            ),
        };
        let message = format!(
            "{}: {message}, which another machine may not repeat",
            crate::support::text::one_line(title, 100)
        );
        Fault::new(self.reason, message).advise(advice)
    }
}

pub(crate) fn send(out: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut bytes = postcard::to_stdvec(&([0_u8; 4], message)).map_err(io::Error::other)?;
    let length = u32::try_from(bytes.len() - 4).map_err(io::Error::other)?;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    out.write_all(&bytes)?;
    out.flush()
}

pub(crate) fn receive<T: DeserializeOwned>(input: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    input.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length);
    if length > MAX_MESSAGE {
        return Err(io::Error::other("a message is too long"));
    }
    let mut bytes = vec![0; length as usize];
    input.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arbiter::Arbiter;
    use crate::bots::builtin::Builtin;
    use crate::games::Grid;
    use crate::rules::Rng;

    #[test]
    fn a_corrupted_reply_is_refused_or_is_a_legal_game() {
        let mut arbiter = Arbiter::new(Grid::new(4, 4, 3, 3).unwrap());
        let deal = Deal::new(1).with_opening(2);
        let honest =
            arbiter.play(deal, &mut [(); 3].map(|()| Builtin::Random.player()), &mut ()).clone();
        let mut message = Vec::new();
        send(&mut message, &vec![honest.clone()]).unwrap();
        assert_eq!(
            receive::<Vec<Record>>(&mut &message[..]).unwrap(),
            std::slice::from_ref(&honest)
        );

        let (mut rng, mut refused) = (Rng::new(1), 0);
        for _ in 0..5000 {
            let mut corrupted = message.clone();
            corrupted[4 + rng.below(message.len() - 4)] = rng.bits() as u8 >> rng.below(8);
            match receive::<Vec<Record>>(&mut &corrupted[..]).as_deref() {
                Ok([record]) if arbiter.verify(deal, record).is_ok() => {
                    assert_eq!(record.outcome, arbiter.record().outcome);
                }
                _ => refused += 1,
            }
        }
        assert!(refused > 3000, "{refused}");
        assert!(receive::<Vec<Record>>(&mut &[0xff; 8][..]).is_err());
    }
}
