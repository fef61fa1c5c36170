//! What a report calls each entrant, and where its page is.

use std::collections::HashMap;

use super::AliasKey;
use crate::store::{PastEntrant, PublicNames, Run};
use crate::support::Problem;

/// The hexadecimal digits of an address. Among 100,000 games, two share one once in 50,000 runs.
pub(crate) const ADDRESS_LENGTH: usize = 12;

/// Names and addresses by position in the roster. Both stay the same in later runs.
pub(crate) struct Naming {
    pub names: PublicNames,
    /// They say nothing of the names, nor of the addresses of the other kind of naming.
    pub addresses: Vec<String>,
    /// Who is who, if the names are anonymous.
    pub key: Option<AliasKey>,
}

impl Naming {
    /// Labels, or what stands in for them.
    pub fn labelled(run: &Run) -> Result<Naming, Problem> {
        let history = run.history()?;
        let addresses = shortened(history.tokens("address"));
        Ok(Naming { names: PublicNames::of(&history), addresses, key: None })
    }

    /// `Bot 1`, `Bot 2` and so on. A gauntlet's fixed opponents keep their public names.
    pub fn anonymous(run: &Run) -> Result<Naming, Problem> {
        let history = run.history()?;
        let (mut numbers, mut listed) = (HashMap::new(), Vec::new());
        for member in history.shuffled("anonymous").into_iter().filter(|it| !it.is_fixed) {
            let number = *numbers.entry(&member.name).or_insert(listed.len());
            match listed.get_mut(number) {
                Some(earlier) => *earlier = member,
                None => listed.push(member),
            }
        }
        let (alias, public) =
            (|number: usize| format!("Bot {}", number + 1), PublicNames::of(&history));
        let name = |(member, public): (&PastEntrant, &String)| {
            if member.is_fixed { public.clone() } else { alias(numbers[&member.name]) }
        };
        Ok(Naming {
            names: PublicNames::unique(history.current().iter().zip(public.all()).map(name)),
            addresses: shortened(history.tokens("anonymous address")),
            key: Some(AliasKey::new((0..).map(alias).zip(listed))),
        })
    }
}

fn shortened(mut tokens: Vec<String>) -> Vec<String> {
    tokens.iter_mut().for_each(|token| token.truncate(ADDRESS_LENGTH));
    tokens
}
