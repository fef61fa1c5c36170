//! Names for students who have only an id.

use std::collections::HashSet;

use crate::course::import::names;
use crate::support::Problem;

const ADJECTIVES: &str = "Agile Amber Arctic Azure Bold Brave Bright Calm Clever Coastal Copper \
    Coral Cosmic Crimson Daring Eager Gentle Golden Happy Indigo Jade Keen Lively Lucky Lunar Merry \
    Misty Nimble Noble Olive Patient Quick Quiet Scarlet Silver Solar Steady Sunny Swift Violet";
const ANIMALS: &str = "Alpaca Badger Bison Condor Crane Dolphin Eagle Egret Falcon Finch Fox \
    Gazelle Gecko Hare Hawk Heron Ibex Ibis Jaguar Kestrel Koala Lark Lynx Marten Moose Narwhal \
    Ocelot Orca Osprey Otter Owl Panda Penguin Puffin Raven Robin Seal Swan Tiger Wren";

/// One that is not `taken`, which holds them in lower case. It is drawn at random, since one that
/// followed from the id would give the id away.
pub(crate) fn draw(taken: &mut HashSet<String>) -> Result<String, Problem> {
    let pick = |words: &'static str| {
        let words: Vec<_> = words.split(' ').collect();
        let bits = getrandom::u32()
            .map_err(|error| Problem::new(format!("cannot draw a pseudonym: {error}")))?;
        Ok::<_, Problem>(words[bits as usize % words.len()])
    };
    let mut name = String::new();
    // A large class runs out, and gets numbers.
    for _ in 0..10 {
        name = format!("{} {}", pick(ADJECTIVES)?, pick(ANIMALS)?);
        if !taken.contains(&name.to_lowercase()) {
            break;
        }
    }
    Ok(names::unique(&name, |name| taken.insert(name)))
}
