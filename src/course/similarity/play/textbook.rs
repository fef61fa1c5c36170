//! The rules by which many students choose moves unprompted, such as "take the centre" or "search
//! three moves deep". Moves that some list of them explains are no sign of copying.

use super::positions::Position;
use crate::games::textbook::{Evaluation, Evaluations, Textbook};
use crate::games::{Rules, with_board_game};
use crate::rules::{Board, BoardGame, Cell, Seat};

/// For the searches of all positions and depths. A bot that sees further is too slow to be asked.
const SEARCH_NODES: u64 = 2_000_000;
const WIN: i16 = 1000;

/// By position and legal move: how much a rule likes it.
pub(super) type Rule = Vec<Vec<i16>>;

/// Every rule, for one list of positions.
pub(super) fn rules(rules: &Rules, positions: &[Position]) -> Vec<Rule> {
    let all = with_board_game!(rules, game => {
        let searched = game.evaluations().into_iter().flat_map(|it| searches(game, &it, positions));
        at_a_glance(game, positions).into_iter().chain(searched).collect()
    });
    all.unwrap_or_default()
}

/// The rules that need no search. Each is also there reversed, since "avoid" is as common as "take".
fn at_a_glance(game: &impl Textbook, positions: &[Position]) -> Vec<Rule> {
    let mut rules = Vec::<Rule>::new();
    for (at, position) in positions.iter().enumerate() {
        for &cell in &position.moves {
            let mut values = of_any_board(game, position, cell);
            values.extend(game.features(&position.board, cell));
            rules.resize(2 * values.len(), Vec::new());
            for (rule, value) in rules.iter_mut().zip(values.iter().flat_map(|&it| [it, -it])) {
                rule.resize(at + 1, Vec::new());
                rule[at].push(value);
            }
        }
    }
    rules
}

fn after(game: &impl BoardGame, board: &Board, cell: Cell) -> Box<Board> {
    let mut next = board.to_owned();
    game.place(&mut next, cell);
    next
}

fn of_any_board(game: &impl BoardGame, position: &Position, cell: Cell) -> Vec<i16> {
    /// Counting threats costs the square of this.
    const MOST_MOVES: usize = 100;
    let Position { board, moves, .. } = position;
    let (me, (height, width)) = (board.mover(), (game.height(), game.width()));
    let threats = |board: &Board| {
        let (seat, next) = (board.mover(), after(game, board, cell));
        moves.iter().filter(|&&it| game.wins(&next, it, seat)).count()
    };
    // The next seat's are counted after a move elsewhere, which may happen to be in their way.
    let elsewhere =
        moves.iter().filter(|&&it| it != cell).take(3).map(|&it| after(game, board, it));
    let (mine, theirs) = match moves.len() <= MOST_MOVES {
        true => (
            threats(board),
            elsewhere.filter(|it| game.check(it, cell).is_ok()).map(|it| threats(&it)).max(),
        ),
        false => (0, None),
    };
    let (down, across) =
        ((2 * cell.row()).abs_diff(height - 1), (2 * cell.col()).abs_diff(width - 1));
    let distance = |it: Cell| it.row().abs_diff(cell.row()).max(it.col().abs_diff(cell.col()));
    let owners =
        position.line.iter().filter(|&&it| distance(it) == 1).map(|&it| game.owner(board, it));
    let (near, friends) = (owners.clone().count(), owners.filter(|&it| it == Some(me)).count());
    let opposite = game.owner(board, Cell::at(height - 1 - cell.row(), width - 1 - cell.col()));
    let is_corner = down == height - 1 && across == width - 1;
    let tests = [
        mine > 0,
        mine > 1,
        theirs > Some(1),
        is_corner,
        is_corner && opposite.is_some_and(|seat| seat != me),
        down <= 1 && across <= 1,
        near > 0,
        friends > 0,
        board.last().is_some_and(|last| distance(last) == 1),
    ];
    let counts =
        [down + across, down.max(across), down * down + across * across, across, near, friends];
    tests
        .map(usize::from)
        .into_iter()
        .chain(counts)
        .map(|it| it.min(i16::MAX as usize) as i16)
        .collect()
}

/// For each depth: who wins within it, and who is then ahead by each evaluation.
fn searches(
    game: &impl BoardGame,
    evaluations: &Evaluations<'_>,
    positions: &[Position],
) -> Vec<Rule> {
    let Evaluations { each, deepest, cost } = evaluations;
    let (mut rules, mut nodes) = (Vec::new(), 0);
    for depth in 0..(*deepest).min((game.width() * game.height()).min(255) as u8 - 1) {
        for evaluation in each {
            let mut search = Search { game, evaluation, cost: *cost, nodes: &mut nodes };
            let mut values = |Position { board, moves, .. }: &Position| {
                let value = |&cell| {
                    search.value(&mut after(game, board, cell), board.mover(), depth, -WIN, WIN)
                };
                moves.iter().map(value).collect::<Option<Vec<_>>>()
            };
            let Some(rule) = positions.iter().map(&mut values).collect::<Option<Rule>>() else {
                return rules;
            };
            let verdicts = rule.iter().map(|values| values.iter().map(|it| it / WIN).collect());
            rules.extend([verdicts.collect(), rule]);
        }
    }
    rules
}

struct Search<'a, G> {
    game: &'a G,
    evaluation: &'a Evaluation<'a>,
    cost: u64,
    nodes: &'a mut u64,
}

impl<G: BoardGame> Search<'_, G> {
    /// Plain alpha-beta, as a student's is, with every other seat against `me`. `None` once the
    /// nodes are spent.
    fn value(
        &mut self,
        board: &mut Board,
        me: Seat,
        depth: u8,
        mut low: i16,
        mut high: i16,
    ) -> Option<i16> {
        *self.nodes += 1;
        let sign = |seat: Option<Seat>| seat.map_or(0, |it| if it == me { 1 } else { -1 });
        if *self.nodes > SEARCH_NODES {
            return None;
        } else if board.is_out(me) {
            return Some(-WIN);
        } else if board.is_over() {
            return Some(WIN * sign(board.winner()));
        } else if depth == 0 {
            *self.nodes += self.cost;
            return Some((self.evaluation)(board, me).clamp(1 - WIN, WIN - 1));
        }
        let (is_mine, last) = (board.mover() == me, board.last());
        for cell in self.game.moves(board) {
            self.game.place(board, cell);
            let value = self.value(board, me, depth - 1, low, high)?;
            self.game.unplace(board, last);
            if is_mine {
                low = low.max(value)
            } else {
                high = high.min(value)
            }
            if low >= high {
                break;
            }
        }
        Some(if is_mine { low } else { high })
    }
}
