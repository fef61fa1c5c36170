//! The rules by which many students choose moves unprompted, such as "take the centre" or "search
//! three moves deep". Moves that some list of them explains are no sign of copying.

use super::lines;
use super::positions::Position;
use crate::games::{Grid, Rules, Ultimate, ultimate_has_line, with_board_game};
use crate::rules::{Board, BoardGame, Cell, Seat};

/// For the searches of all positions and depths. A bot that sees further is too slow to be asked.
const SEARCH_NODES: u64 = 2_000_000;
const DEEPEST: u8 = 12;
/// The same for the searches that count open lines.
const DEEPEST_WITH_LINES: u8 = 6;
const WIN: i16 = 1000;
/// What Ultimate's small boards are commonly worth: the same, or as the lines through them.
const BOARD_WORTHS: [[i16; 9]; 2] = [[1; 9], [3, 2, 3, 2, 4, 2, 3, 2, 3]];

/// By position and legal move: how much a rule likes it.
pub(super) type Rule = Vec<Vec<i16>>;

/// Every rule, for one list of positions.
pub(super) fn rules(rules: &Rules, positions: &[Position]) -> Vec<Rule> {
    let ultimate = if let Rules::Ultimate(game) = rules { Some(game) } else { None };
    let all = with_board_game!(rules, game => {
        let search = |lines, deepest| {
            let search = Search { game, ultimate, lines, worths: [0; 9], nodes: 0 };
            searches(search, deepest, positions)
        };
        let mut all = [at_a_glance(game, rules, positions), search(Vec::new(), DEEPEST)].concat();
        if let Rules::Grid(grid) = rules {
            all.extend(search(lines::all(game, grid.in_a_row()), DEEPEST_WITH_LINES));
        }
        all
    });
    all.unwrap_or_default()
}

/// The rules that need no search. Each is also there reversed, since "avoid" is as common as "take".
fn at_a_glance<G: BoardGame>(game: &G, kind: &Rules, positions: &[Position]) -> Vec<Rule> {
    let mut rules = Vec::<Rule>::new();
    for (at, position) in positions.iter().enumerate() {
        for &cell in &position.moves {
            let mut values = of_any_board(game, position, cell);
            match kind {
                Rules::Grid(game) => values.extend(of_lines(game, &position.board, cell)),
                Rules::Ultimate(game) => values.extend(of_small_boards(game, position, cell)),
                _ => {}
            }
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

/// How many lines through the cell are open to the mover, to the others and to either, and what
/// it gains if a line is worth ten times more with each piece.
fn of_lines(game: &Grid, board: &Board, cell: Cell) -> [i16; 4] {
    const LONGEST: usize = 5;
    let (run, me) = (game.in_a_row().min(LONGEST) as isize, board.mover());
    let worth = |pieces: usize| 10i32.pow(pieces as u32) / 10;
    let (mut mine, mut theirs, mut gain) = (0, 0, 0);
    for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
        let owner = |step: isize| {
            let row =
                cell.row().checked_add_signed(step * down).filter(|&it| it < game.height())?;
            let col =
                cell.col().checked_add_signed(step * across).filter(|&it| it < game.width())?;
            Some(game.owner(board, Cell::at(row, col)))
        };
        for line in (1 - run..=0)
            .filter_map(|start| (start..start + run).map(owner).collect::<Option<Vec<_>>>())
        {
            let own = line.iter().filter(|&&it| it == Some(me)).count();
            let others = line.iter().flatten().count() - own;
            if others == 0 {
                (mine, gain) = (mine + 1, gain + worth(own + 1) - worth(own));
            }
            if own == 0 {
                (theirs, gain) = (theirs + 1, gain + worth(others));
            }
        }
    }
    [mine, theirs, mine + theirs, gain.min(i16::MAX.into()) as i16]
}

fn of_small_boards(game: &Ultimate, position: &Position, cell: Cell) -> [i16; 10] {
    let (board, me) = (&position.board, position.board.mover());
    let completes = |board: &Board, cell: Cell, seat: Seat| {
        let spot = |it: usize| Cell::at(cell.row() / 3 * 3 + it / 3, cell.col() / 3 * 3 + it % 3);
        let held =
            (0..9).filter(|&it| spot(it) == cell || game.owner(board, spot(it)) == Some(seat));
        ultimate_has_line(held.map(|it| 1 << it).sum())
    };
    let (next, rival) = (after(game, board, cell), board.next_mover());
    let opens_to = |seat| game.moves(&next).into_iter().any(|it| completes(&next, it, seat));
    let (spot, small) = ((cell.row() % 3, cell.col() % 3), (cell.row() / 3, cell.col() / 3));
    let is_corner = |(row, col): (usize, usize)| row != 1 && col != 1;
    [
        completes(board, cell, me),
        completes(board, cell, rival),
        opens_to(rival),
        opens_to(me),
        game.active(&next).is_none(),
        game.small_board(board, spot.0, spot.1).is_some(),
        spot == (1, 1),
        is_corner(spot),
        small == (1, 1),
        is_corner(small),
    ]
    .map(i16::from)
}

/// For each depth: who wins within it, and who then has more small boards or open lines.
fn searches<G: BoardGame>(
    mut search: Search<'_, G>,
    deepest: u8,
    positions: &[Position],
) -> Vec<Rule> {
    let (mut rules, game, ultimate) = (Vec::new(), search.game, search.ultimate);
    for depth in 0..deepest.min((game.width() * game.height()).min(255) as u8 - 1) {
        for worths in &BOARD_WORTHS[..if ultimate.is_some() { 2 } else { 1 }] {
            search.worths = *worths;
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
    ultimate: Option<&'a Ultimate>,
    /// Those that a leaf counts.
    lines: Vec<Vec<Cell>>,
    worths: [i16; 9],
    nodes: u64,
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
        self.nodes += 1;
        let sign = |seat: Option<Seat>| seat.map_or(0, |it| if it == me { 1 } else { -1 });
        if self.nodes > SEARCH_NODES {
            return None;
        } else if board.is_out(me) {
            return Some(-WIN);
        } else if board.is_over() {
            return Some(WIN * sign(board.winner()));
        } else if depth == 0 && !self.lines.is_empty() {
            self.nodes += self.lines.len() as u64;
            let mine = lines::open(self.game, board, &self.lines, |seat| seat == me);
            let theirs = lines::open(self.game, board, &self.lines, |seat| seat != me);
            return Some((mine - theirs).clamp(1 - WIN, WIN - 1));
        } else if depth == 0 {
            let owner = |it: usize| self.ultimate?.small_board(board, it / 3, it % 3)?;
            return Some((0..9).map(|it| self.worths[it] * sign(owner(it))).sum());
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
