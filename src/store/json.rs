//! Single values in their stored forms, which the class server's database holds too.

use std::error::Error;

use serde::Serialize;

use super::error::StoreError;
use super::v1::{self, StoredRecord};
use crate::arbiter::{Forfeit, Print, Record};
use crate::executor::{Entrant, GameConfig};
use crate::rules::{Outcome, Seat};

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

pub(crate) fn config(config: &GameConfig) -> String {
    to_json(&v1::Config::from(config))
}

pub(crate) fn read_config(text: &str) -> Result<GameConfig, Box<dyn Error>> {
    serde_json::from_str::<v1::Config>(text)?.try_into()
}

pub(crate) fn player(entrant: &Entrant) -> String {
    to_json(&v1::Player::from(&entrant.controller))
}

pub(crate) fn record(record: &Record, seats: usize) -> String {
    to_json(&StoredRecord {
        moves: record.moves.as_str().into(),
        opening: record.opening,
        places: record.outcome.places().into(),
        steps: record.steps[..seats].into(),
        peak_steps: record.peak_steps[..seats].into(),
        drew: record.drew,
        forfeits: record
            .forfeits
            .iter()
            .map(|it| v1::Forfeit { seat: it.seat, after: it.after, fault: (&it.fault).into() })
            .collect(),
        prints: record
            .prints
            .iter()
            .map(|it| v1::Print { seat: it.seat, after: it.after, text: it.text.clone() })
            .collect(),
        prints_cut_to: record.prints_cut_to,
    })
}

pub(crate) fn read_record(text: &str, seats: usize) -> Result<Record, Box<dyn Error>> {
    Ok(parse_record(text, seats)?)
}

pub(super) fn parse_record(text: &str, seats: usize) -> Result<Record, StoreError> {
    let account: StoredRecord = serde_json::from_str(text)?;
    let mut record = Record {
        moves: account.moves.into_owned(),
        opening: account.opening,
        drew: account.drew,
        forfeits: account
            .forfeits
            .into_iter()
            .map(|it| Forfeit { seat: it.seat, after: it.after, fault: it.fault.into() })
            .collect(),
        prints: account
            .prints
            .into_iter()
            .map(|it| Print { seat: it.seat, after: it.after, text: it.text })
            .collect(),
        prints_cut_to: account.prints_cut_to,
        ..Record::default()
    };
    let mut scores = [None; Seat::MAX];
    for (seat, &place) in Seat::all(seats).zip(account.places.iter()) {
        scores[seat.index()] = record.forfeit_of(seat).is_none().then_some((!place).into());
    }
    record.outcome = Outcome::by_score(&scores[..seats]);
    let forfeited = record.forfeits.iter().map(|forfeit| forfeit.seat);
    let mut named = forfeited.chain(record.prints.iter().map(|print| print.seat));
    if record.outcome.places() != &*account.places
        || [account.steps.len(), account.peak_steps.len()] != [seats; 2]
        || record.prints_cut_to.is_some_and(|room| room < Record::LEAST_PRINTED)
        || named.any(|seat| seat.index() >= seats)
    {
        return Err(StoreError::Damage("a game does not fit its table"));
    }
    record.steps[..seats].copy_from_slice(&account.steps);
    record.peak_steps[..seats].copy_from_slice(&account.peak_steps);
    Ok(record)
}
