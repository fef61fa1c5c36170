//! Finds the list of textbook rules that a bot follows, and the moves that it leaves unexplained.

use super::positions::Position;
use super::textbook::Rule;
use crate::rules::Cell;

/// A bot follows a rule if it breaks it at most once in this many positions where the rule decides.
const DECISIONS_PER_EXCEPTION: usize = 50;

/// A bot's choice in one position. Moves are indices of the legal ones.
struct Case {
    position: usize,
    chosen: usize,
    /// The moves that the rules so far allow.
    left: Vec<usize>,
}

impl Case {
    fn is_decided_by(&self, rule: &Rule) -> bool {
        let values = &rule[self.position];
        self.left.iter().any(|&it| values[it] != values[self.chosen])
    }

    fn follows(&self, rule: &Rule) -> bool {
        let values = &rule[self.position];
        self.left.iter().all(|&it| values[it] <= values[self.chosen])
    }
}

fn nearly_all(results: impl Iterator<Item = bool>) -> bool {
    let (all, exceptions) =
        results.fold((0, 0), |(all, exceptions), it| (all + 1, exceptions + usize::from(!it)));
    exceptions * DECISIONS_PER_EXCEPTION <= all
}

/// Takes a bot's move in each position, if it has one. Where the rules that the bot follows do not
/// lead to it, gives the move that they do lead to.
pub(super) fn expected(
    rules: &[Rule],
    positions: &[Position],
    moves: &[Option<Cell>],
) -> Vec<Option<Cell>> {
    let case = |(position, cell): (usize, &Option<Cell>)| {
        let legal = &positions[position].moves;
        let chosen = legal.iter().position(|it| Some(*it) == *cell)?;
        Some(Case { position, chosen, left: (0..legal.len()).collect() })
    };
    let mut cases = Vec::from_iter(moves.iter().enumerate().filter_map(case));
    let holds = |rule: &Rule, cases: &[Case]| {
        nearly_all(cases.iter().filter(|it| it.is_decided_by(rule)).map(|it| it.follows(rule)))
    };
    // A rule that holds among some moves holds among fewer, so the order hardly matters.
    let mut unused = Vec::from_iter(rules);
    while let Some(found) = unused.iter().position(|rule| holds(rule, &cases)) {
        apply(unused.remove(found), &mut cases);
    }
    let mut expected = vec![None; moves.len()];
    for Case { position, left, .. } in cases {
        let cells = || left.iter().map(|&it| positions[position].moves[it]);
        let by_column = |cell: &Cell| (cell.col(), cell.row());
        let ties = [
            cells().next(),
            cells().next_back(),
            cells().min_by_key(by_column),
            cells().max_by_key(by_column),
        ];
        expected[position] = ties[0].filter(|_| !ties.contains(&moves[position]));
    }
    expected
}

fn apply(rule: &Rule, cases: &mut [Case]) {
    let mut decided =
        Vec::from_iter(cases.iter_mut().filter(|it| it.is_decided_by(rule) && it.follows(rule)));
    for Case { position, chosen, left } in &mut decided {
        left.retain(|&it| rule[*position][it] == rule[*position][*chosen]);
    }
    // A bot may return the first or the last move that passes a test, and skip its later rules.
    for end in [<[usize]>::first, <[usize]>::last] {
        let is_at_end = |case: &Case| end(&case.left) == Some(&case.chosen);
        if nearly_all(decided.iter().map(|it| is_at_end(it))) {
            decided.iter_mut().filter(|it| is_at_end(it)).for_each(|it| it.left = vec![it.chosen]);
        }
    }
}
