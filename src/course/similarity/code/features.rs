//! The features of a bot's code: its statements, and the ties between them that survive renaming,
//! reordering and padding.

use std::collections::HashMap;

use super::form::{Form, combine};
use super::statements::{Statement, Variable};

/// Something that two bots may have in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Feature {
    pub hash: u64,
    /// How much code it stands for.
    pub weight: f32,
    /// The index of the statement at which it is first found.
    pub statement: u32,
}

/// Small pieces are alike by chance, and one large table should not outweigh a search.
fn weight(size: u32) -> f32 {
    (size.saturating_sub(2) as f32 / 8.0).min(1.5)
}

/// Every feature at every statement, in the statements' order.
pub(super) fn features(statements: &[Statement]) -> Vec<Feature> {
    let mut found = Vec::new();
    // By variable: the statement that first gave it a value, and the latest that used it.
    let (mut origins, mut users) = (HashMap::new(), HashMap::new());
    let mut before = [Form::default(); 2];
    for (index, is_live) in live(statements).into_iter().enumerate() {
        let Statement { form, parts, reads, writes, parent, .. } = &statements[index];
        if !is_live {
            continue;
        }
        let mut add = |hash: u64, weight: f32| {
            found.extend((weight > 0.0).then_some(Feature {
                hash,
                weight,
                statement: index as u32,
            }));
        };
        let tie = |kind: u64, other: Form| combine([kind, form.shape, other.shape]);
        let with = |other: Form| weight(form.size.saturating_add(other.size) - 2.min(form.size));
        for part in parts.iter().filter(|part| *part != form).chain([form]) {
            add(part.shape, weight(part.size) / 2.0);
            if part.exact != part.shape {
                add(part.exact, weight(part.size));
            }
        }
        if *form == Form::word("function") {
            before = Default::default();
        } else {
            add(tie(1, before[0]), with(before[0]));
            add(combine([tie(2, before[0]), before[1].shape]), with(before[0]));
            before = [*form, before[0]];
        }
        if let Some(head) = parent.map(|head| statements[head].form) {
            add(tie(3, head), with(head) / 2.0);
        }
        for variable in reads.iter().chain(writes) {
            if let Some(&origin) = origins.get(variable) {
                add(tie(4, origin), with(origin) / 2.0);
            }
            if let Some((_, user)) =
                users.insert(*variable, (index, *form)).filter(|it| it.0 < index)
            {
                add(tie(5, user), with(user) / 2.0);
            }
        }
        writes.iter().for_each(|&variable| _ = origins.entry(variable).or_insert(*form));
    }
    found
}

/// By statement: whether it can change a move. Prints and unused variables cannot.
fn live(statements: &[Statement]) -> Vec<bool> {
    let mut writers = HashMap::<Variable, Vec<usize>>::new();
    for (index, statement) in statements.iter().enumerate() {
        statement.writes.iter().for_each(|&it| writers.entry(it).or_default().push(index));
    }
    let mut live = vec![false; statements.len()];
    let mut waiting = Vec::from_iter((0..live.len()).filter(|&it| statements[it].has_effect));
    while let Some(index) = waiting.pop() {
        if !std::mem::replace(&mut live[index], true) {
            let Statement { reads, parent, .. } = &statements[index];
            waiting
                .extend(reads.iter().filter_map(|it| writers.remove(it)).flatten().chain(*parent));
        }
    }
    live
}
