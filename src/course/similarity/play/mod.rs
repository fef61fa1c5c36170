//! Compares bots by their moves in the same positions. A move counts only if no textbook rule,
//! chance or starter explains it, and for more the fewer classmates make it.

mod explain;
mod positions;
mod textbook;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::Serialize;

use self::positions::Position;
use self::textbook::Rule;
use crate::arbiter::Reason;
use crate::bots::{Limits, Program};
use crate::executor::{Executor, GameConfig, Reply, SurveyJob, WorkerError};
use crate::games::with_board_game;
use crate::rules::Cell;

/// The most steps that one bot gets in each round. It goes on only while another plays like it.
const ROUNDS: [u64; 3] = [10_000_000, 50_000_000, 400_000_000];
/// The most steps for one move.
const MOVE_STEPS: u64 = 50_000_000;
/// The score rises from nothing to full between these shares of agreement.
const AGREEMENT: [f32; 2] = [0.8, 0.98];
/// This many different unusual choices give the full score.
const ENOUGH_CHOICES: f32 = 16.0;
/// Bots that sample must agree in this many positions for it to be shown.
const ENOUGH_SAMPLES: usize = 12;
/// Their score then. It flags nobody, as two textbook searches with one count of playouts agree too.
const SAME_SAMPLES: f32 = 0.3;

/// How alike two bots play.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct PlayMatch {
    /// From 0 to 1.
    pub score: f32,
    /// The positions in which their moves could be compared.
    pub positions: u16,
    /// Those in which they make the same move.
    pub same: u16,
    /// Those in which that move is an unusual one.
    pub unusual: u16,
}

/// The moves of a class.
pub(super) struct Play {
    config: Arc<GameConfig>,
    positions: Vec<Position>,
    /// By bot, then by starter.
    replies: Vec<Vec<Reply>>,
    bots: usize,
    /// By position: how many bots make each move, and how many make any.
    votes: Vec<(HashMap<Cell, u32>, u32)>,
    // Made on demand, as most bots play like no other.
    textbook: OnceCell<Vec<Rule>>,
    expected: Vec<OnceCell<Vec<Option<Cell>>>>,
}

/// What to ask, and of whom.
pub(super) struct Questions<'a> {
    pub config: &'a GameConfig,
    /// `None` for one that is not asked.
    pub bots: Vec<Option<&'a Program>>,
    pub starters: &'a [Program],
    pub seed: u64,
    /// For all of them together.
    pub steps: u64,
}

impl Play {
    /// Asks the bots, and calls `on_bot` after each in the first round.
    pub fn new(
        Questions { config, bots, starters, seed, steps }: Questions<'_>,
        executor: &Executor,
        on_bot: impl Fn() + Sync,
    ) -> Result<Play, WorkerError> {
        let positions = with_board_game!(&config.rules, game => positions::draw(game, seed));
        let positions = positions.filter(|_| steps > 0).unwrap_or_default();
        let programs = Vec::from_iter(bots.iter().copied().chain(starters.iter().map(Some)));
        let mut going_on = Vec::from_iter((0..programs.len()).filter(|&it| programs[it].is_some()));
        if positions.is_empty() || bots.iter().flatten().count() < 2 {
            going_on.clear();
        }
        let line = |it: &Position| it.line.iter().map(|cell| format!("{cell} ")).collect();
        let move_steps =
            (steps / going_on.len().max(1) as u64).clamp(1, MOVE_STEPS.min(config.limits.steps));
        let limits = Limits { steps: move_steps, ..config.limits };
        let config = Arc::new(GameConfig {
            book: positions.iter().map(line).collect(),
            limits,
            ..config.clone()
        });

        let (mut replies, mut left) = (vec![Vec::new(); programs.len()], steps);
        for (round, most) in ROUNDS.into_iter().enumerate() {
            let share = left / (ROUNDS.len() - round) as u64 / going_on.len().max(1) as u64;
            let surveys = executor.in_parallel(&going_on, |executor, &bot| {
                let program = programs[bot].expect("only those with a program are asked").clone();
                let job = SurveyJob {
                    program,
                    first: replies[bot].len(),
                    seed,
                    enough_steps: share.min(most),
                };
                executor.survey(&config, &job).inspect(|_| {
                    if round == 0 {
                        on_bot()
                    }
                })
            });
            let mut spent = Vec::new();
            for (&bot, survey) in going_on.iter().zip(surveys) {
                let survey = survey?;
                left = left.saturating_sub(survey.steps);
                spent.push(survey.steps / survey.replies.len().max(1) as u64);
                replies[bot].extend(survey.replies);
                replies[bot].truncate(positions.len());
            }
            let has_like = |bot: usize| {
                let is_like = |(other, theirs): (usize, &Vec<Reply>)| {
                    other != bot && agreement(&replies[bot], theirs).is_some()
                };
                replies.iter().enumerate().any(is_like)
            };
            let unfinished = going_on
                .iter()
                .zip(spent)
                .filter(|(bot, _)| replies[**bot].len() < positions.len());
            let mut next = Vec::from_iter(unfinished.filter(|(bot, _)| has_like(**bot)));
            // Each is asked at least once more, so the costliest stop if the steps left cannot pay.
            next.sort_by_key(|&(_, cost)| cost);
            let mut total = 0;
            next.retain(|(_, cost)| {
                total += cost;
                total < left / 2
            });
            going_on = next.into_iter().map(|(&bot, _)| bot).collect();
        }

        let mut votes = vec![(HashMap::new(), 0); positions.len()];
        for (at, reply) in replies[..bots.len()].iter().flat_map(|it| it.iter().enumerate()) {
            votes[at].1 += u32::from(!matches!(reply, Reply::Failed(_)));
            if let Reply::Steady(cell) = reply {
                *votes[at].0.entry(*cell).or_default() += 1;
            }
        }
        let (bots, textbook, expected) =
            (bots.len(), OnceCell::new(), vec![OnceCell::new(); bots.len()]);
        Ok(Play { config, positions, replies, bots, votes, textbook, expected })
    }

    /// Why a bot failed, if it did in most positions.
    pub fn failure(&self, bot: usize) -> Option<Reason> {
        let reason = |reply: &Reply| if let Reply::Failed(why) = reply { Some(*why) } else { None };
        let mut reasons = self.replies[bot].iter().filter_map(reason);
        reasons.nth(self.replies[bot].len() / 2)
    }

    /// For each bot: how it plays beside `bot`, if they mostly agree. `is_copy` tells the bots whose
    /// code is like its own, which make its way of playing no more common.
    pub fn matches(&self, bot: usize, is_copy: impl Fn(usize) -> bool) -> Vec<Option<PlayMatch>> {
        let of_other = |other: usize| {
            agreement(&self.replies[bot], &self.replies[other]).filter(|_| other != bot)
        };
        let mut matches = Vec::from_iter((0..self.bots).map(of_other));
        let is_twin =
            |other: usize, it: &PlayMatch| !is_copy(other) && 10 * it.same >= 9 * it.positions;
        let twins = matches
            .iter()
            .enumerate()
            .filter(|(other, it)| it.is_some_and(|it| is_twin(*other, &it)))
            .count();
        for (other, found) in matches.iter_mut().enumerate() {
            let Some(found) = found else { continue };
            // Several who play alike with code of their own have a method in common.
            let others = (twins - usize::from(is_twin(other, found))) as f32;
            let rarity = 1.0 / (1.0 + others * others / 4.0);
            if rarity > 0.05 {
                self.weigh(found, [bot, other]);
                found.score *= rarity;
            }
        }
        matches
    }

    fn weigh(&self, found: &mut PlayMatch, pair: [usize; 2]) {
        let [one, other] = pair.map(|bot| self.replies[bot].iter().zip(self.expected(bot)));
        let (mut choices, mut differences, mut samples) = (BTreeMap::new(), 0, 0);
        for (((one, instead), (other, instead_too)), (by_move, all)) in
            one.zip(other).zip(&self.votes)
        {
            match (one, other, instead.zip(*instead_too)) {
                (Reply::Failed(_), ..) | (_, Reply::Failed(_), _) => {}
                _ if one != other => differences += u16::from(instead.or(*instead_too).is_some()),
                (Reply::Sampled(_), ..) => samples += 1,
                (Reply::Steady(cell), _, Some((instead, _))) => {
                    found.unusual += 1;
                    let rarity = 1.0 - (by_move[cell] - 2) as f32 / *all as f32;
                    let choice = [cell, &instead].map(|it| (it.row(), it.col()));
                    choices.entry(choice).or_insert((rarity, 0.0)).1 += 1.0;
                }
                _ => {}
            }
        }
        let [least, full] = AGREEMENT;
        let share = f32::from(found.unusual) / f32::from((found.unusual + differences).max(1));
        // One preference shows in many positions, so the same choice again adds little.
        let worth = |&(rarity, times): &(f32, f32)| rarity * (1.0 + libm::logf(times) / 4.0);
        let amount = (choices.values().map(worth).sum::<f32>() / ENOUGH_CHOICES).min(1.0);
        found.score = ((share - least) / (full - least)).clamp(0.0, 1.0) * amount * amount;
        if samples >= ENOUGH_SAMPLES && found.same == found.positions {
            found.score = found.score.max(SAME_SAMPLES);
        }
    }

    /// By position in which a bot makes an unusual move: the one that was to be expected.
    fn expected(&self, bot: usize) -> &[Option<Cell>] {
        self.expected[bot].get_or_init(|| {
            let replies = &self.replies[bot];
            let steady =
                |reply: &Reply| if let Reply::Steady(cell) = reply { Some(*cell) } else { None };
            let moves = Vec::from_iter(replies.iter().map(steady));
            if moves.iter().all(Option::is_none) {
                return moves;
            }
            let textbook =
                self.textbook.get_or_init(|| textbook::rules(&self.config.rules, &self.positions));
            let mut expected = explain::expected(textbook, &self.positions, &moves);
            for starter in &self.replies[self.bots..] {
                let unusual = (0..expected.len()).filter(|&at| expected[at].is_some());
                let (inherited, own): (Vec<_>, Vec<_>) =
                    unusual.partition(|&at| starter.get(at) == replies.get(at));
                if inherited.len() >= own.len() {
                    inherited.into_iter().for_each(|at| expected[at] = None);
                }
            }
            expected
        })
    }
}

/// The counts for two bots, if they mostly make the same moves.
fn agreement(one: &[Reply], other: &[Reply]) -> Option<PlayMatch> {
    let mut found = PlayMatch::default();
    for pair in one.iter().zip(other) {
        if !matches!(
            pair,
            (Reply::Failed(_), _) | (_, Reply::Failed(_)) | (Reply::Chance, Reply::Chance)
        ) {
            found.positions += 1;
            found.same += u16::from(pair.0 == pair.1);
        }
        if found.positions >= 16 && 2 * found.same < found.positions {
            return None;
        }
    }
    (found.same > 0 && f32::from(found.same) >= AGREEMENT[0] * f32::from(found.positions))
        .then_some(found)
}
