//! Positions with known answers, which are a bot's unit tests.

mod file;

pub(crate) use file::{Found, PositionsFile, example_line};

use super::solve::board_after;
use super::tactics::{Miss, Tactic, blocking_moves, winning_moves};
use super::trial::TrialRunner;
use super::{BotTurn, CheckResult, Loss, LossCause, ask, deal};
use crate::arbiter::{Fault, Reason};
use crate::executor::{Entrant, FrameEvent, WorkerError};
use crate::games::{Rules, with_board_game};
use crate::rules::scene::Scene;
use crate::rules::{Cell, Seat};

/// The seed of `ttt test`, which is fixed so that a test that passed does not fail by chance.
pub(crate) const DEFAULT_SEED: u64 = 1;

/// One line of a positions file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    pub line: usize,
    pub moves: Vec<String>,
    pub seat: Seat,
    /// In reading order.
    pub expected: Vec<Cell>,
    /// The line's own seed. A rubric does not use it.
    pub seed: Option<u64>,
}

/// What a bot did in a case.
pub(crate) struct CaseResult {
    pub case: Case,
    pub turn: BotTurn,
    /// Its move, or why it forfeited there or at an earlier turn.
    pub answer: Result<Cell, Fault>,
    /// The position after that.
    pub scene: Scene,
}

impl CaseResult {
    pub fn is_right(&self) -> bool {
        self.answer.as_ref().is_ok_and(|cell| self.case.expected.contains(cell))
    }
}

impl Case {
    /// Asks the bot as `ttt ask` does with this `seed`.
    pub fn run(&self, runner: TrialRunner, seed: u64) -> Result<CaseResult, WorkerError> {
        let (bot, Case { moves, seat, .. }) = (Entrant::new("", runner.program.clone()), self);
        let asked = ask(runner.executor, runner.config, &bot, deal(seed), moves, *seat)?;
        let answer = asked.frames.into_iter().find_map(|frame| match frame.event {
            FrameEvent::Moved { seat: mover, text, .. } if mover == *seat => {
                text.parse().ok().map(Ok)
            }
            FrameEvent::Forfeited(forfeit) => Some(Err(forfeit.fault)),
            _ => None,
        });
        Ok(CaseResult {
            case: self.clone(),
            turn: BotTurn { moves: moves.clone(), seat: *seat, seed, opening: 0 },
            answer: answer.expect("a bot that is asked moves or forfeits"),
            scene: asked.scene,
        })
    }
}

impl Found {
    /// The forfeit and the misses that `check` shows.
    pub fn in_check(result: &CheckResult, rules: &Rules) -> Vec<Found> {
        let forfeit = result.failure.iter().filter_map(|trial| {
            let forfeit = trial.forfeit()?;
            let turn = trial.turn_of(forfeit)?;
            Found::forfeit(turn.moves, turn.seed, &forfeit.fault)
        });
        let misses = result.tactics.iter().flat_map(|chances| &chances.example);
        let misses = misses.map(|Miss { tactic, turn, .. }| {
            let cells = Vec::from_iter(turn.moves.iter().flat_map(|it| it.parse()));
            let answers = with_board_game!(rules, game => match tactic {
                Tactic::Win => winning_moves(game, &board_after(game, &cells)),
                Tactic::Block => blocking_moves(game, &board_after(game, &cells)),
            });
            Found {
                moves: turn.moves.clone(),
                answers,
                seed: turn.seed,
                remark: format!("a missed {}", tactic.name()),
            }
        });
        forfeit.chain(misses).collect()
    }

    /// The turn that lost a proof, if that is known.
    pub fn in_loss(Loss { line, cause, turn, .. }: &Loss, seed: u64) -> Option<Found> {
        let moves = line.moves[..*turn].iter().map(Cell::to_string).collect();
        match cause {
            LossCause::Forfeit => Found::forfeit(moves, seed, line.forfeit.as_ref()?),
            LossCause::Blunder { better } => {
                let remark = format!("{} loses", line.moves[*turn]);
                Some(Found { moves, answers: Some(better.clone()), seed, remark })
            }
            LossCause::ForcedLoss | LossCause::Unknown => None,
        }
    }

    /// No position is to cause if a bot fails to load.
    fn forfeit(moves: Vec<String>, seed: u64, fault: &Fault) -> Option<Found> {
        let remark = format!("a forfeit ({})", fault.reason());
        (fault.reason() != Reason::Load).then_some(Found { moves, answers: None, seed, remark })
    }
}
