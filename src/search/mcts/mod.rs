//! Monte Carlo tree search: UCT, with proven wins and losses.

mod tree;

use self::tree::{Node, ROOT, Tree, WIN_POINTS};
use super::deadline;
use super::position::sort_by_priority;
use super::score::{Evaluation, score_for};
use super::{Candidate, Ending, Leaders, Outlook, Position, Searchable};
use crate::rules::{Board, Cell, Rng};

/// The most playouts for one move. With those of a kept tree, their points still fit a `u32`.
pub(crate) const MAX_PLAYOUTS: u32 = 10_000_000;
/// The most nodes that are kept from one move to the next, about 1.5 MB.
const KEPT_NODES: usize = 1 << 16;
/// How many visits a leaf needs to get children, for each node that its position counts for.
const VISITS_TO_EXPAND: u64 = 3;
/// How many visits in a row go to one move of the root, once it has had `SETTLED_VISITS`. By then
/// one visit hardly changes the ranking, and ranking many moves costs a third of a playout.
const BURST: u32 = 4;
const SETTLED_VISITS: u32 = 32;

/// A search that keeps what it learnt about its move for the next one of the same game. Each seat
/// plays for its own points.
#[derive(Default)]
pub(crate) struct Mcts {
    /// The position after the latest choice, and the tree below it.
    kept: Option<(Box<Board>, Tree)>,
}

impl Mcts {
    /// Chooses a move on an open board, which `history` led to. It stops early once the result is
    /// proven, and draws nothing if the move is plain.
    pub fn choose<G: Searchable>(
        &mut self,
        game: &G,
        board: &Board,
        history: &[Cell],
        playouts: u32,
        rng: &mut Rng,
    ) -> (Cell, Evaluation) {
        let mut search = Search {
            position: G::Position::new(game, board),
            tree: self.resume(game, board, history).unwrap_or_else(Tree::new),
            path: Vec::new(),
            latest: ROOT,
            moves: Vec::new(),
        };
        let (cell, finding) = search.run(playouts.min(MAX_PLAYOUTS), rng);
        let mut after = board.to_owned();
        game.place(&mut after, cell);
        let chosen = search.tree.child(ROOT, cell);
        self.kept = chosen.map(|node| (after, search.tree.subtree(node, KEPT_NODES)));
        (cell, finding)
    }

    /// The part of the kept tree that starts at `board`. There is none after a forfeit, an undo
    /// or a move other than the chosen one, since the later moves then lead to another board.
    fn resume<G: Searchable>(&mut self, game: &G, board: &Board, history: &[Cell]) -> Option<Tree> {
        let ((mut reached, tree), mut node) = (self.kept.take()?, ROOT);
        for &cell in history.get(reached.placed()..)? {
            node = tree.child(node, cell)?;
            game.place(&mut reached, cell);
        }
        let is_useful = !tree.node(node).is_leaf() && tree.node(node).visits <= MAX_PLAYOUTS;
        (*reached == *board && is_useful).then(|| tree.subtree(node, KEPT_NODES))
    }
}

/// The search for one move.
struct Search<P> {
    position: P,
    tree: Tree,
    /// The nodes below the root that the current visit has passed.
    path: Vec<usize>,
    /// The first node of the latest path, or the root before any.
    latest: usize,
    moves: Vec<Candidate>,
}

impl<P: Position> Search<P> {
    fn run(&mut self, playouts: u32, rng: &mut Rng) -> (Cell, Evaluation) {
        if self.tree.node(ROOT).is_leaf() {
            self.expand(ROOT);
        }
        if let Outlook::Decided(ending) = self.position.outlook() {
            let (cell, board) = (self.pick_best(|_| (), rng).cell, self.position.board());
            return (cell, Evaluation::proven(score_for(board.mover(), ending), board));
        }
        if let [only] = self.tree.children(ROOT) {
            return (only.cell, Evaluation::Forced);
        }
        for done in 0..playouts {
            if self.tree.node(ROOT).ending().is_some() || done % 32 == 31 && deadline::has_passed()
            {
                break;
            }
            self.visit(rng);
        }
        self.best_move(rng)
    }

    /// Walks down to a leaf, plays the game out from there, and backs the result up.
    #[inline]
    fn visit(&mut self, rng: &mut Rng) {
        let (mut index, mut detour) = (ROOT, None);
        let ending = loop {
            let (child, draw) = self.step(index);
            index = child;
            if let Some(draw) = draw {
                detour = Some((self.path.len(), draw));
            }
            let node = *self.tree.node(index);
            self.path.push(index);
            self.position.play(node.cell);
            if let Some(ending) = node.ending() {
                break Some(ending);
            }
            if node.is_leaf() {
                let can_expand = u64::from(node.visits) >= VISITS_TO_EXPAND * self.position.cost();
                if node.visits == 0 {
                    break self.plain_ending();
                } else if !can_expand || !self.tree.has_room() {
                    break None;
                }
                self.expand(index);
            }
        };
        self.latest = self.path[0];
        let mut leaders = ending.map_or_else(|| self.position.playout(rng), |it| it.leaders);
        let mut is_proven = ending.inspect(|&ending| self.tree.prove(index, ending)).is_some();
        while let Some(index) = self.path.pop() {
            self.position.undo();
            self.tree.credit(index, leaders);
            if let Some((_, draw)) = detour.filter(|&(depth, _)| depth == self.path.len()) {
                leaders = draw;
            }
            let parent = self.path.last().copied().unwrap_or(ROOT);
            is_proven = is_proven && self.tree.prove_from_children(parent);
        }
        self.tree.credit(ROOT, leaders);
    }

    /// The child to walk to, and the draw if it is a detour. A proven draw has nothing more to
    /// teach, so when UCT picks one, the draw is recorded and the walk goes on to an unproven move.
    #[inline]
    fn step(&mut self, parent: usize) -> (usize, Option<Leaders>) {
        if parent == ROOT && self.is_in_burst() {
            return (self.latest, None);
        }
        let breadth = self.position.breadth();
        let not_lost = self.tree.select(parent, breadth, |child| !child.is_lost());
        let child = not_lost.unwrap_or_else(|| self.tree.next_in_turn(parent));
        if let Some(draw) = self.tree.node(child).ending()
            && let Some(other) = self.tree.select(parent, breadth, |it| it.ending().is_none())
        {
            self.tree.credit(child, draw.leaders);
            return (other, Some(draw.leaders));
        }
        (child, None)
    }

    #[inline]
    fn is_in_burst(&self) -> bool {
        let latest = self.tree.node(self.latest);
        self.latest != ROOT
            && latest.visits >= SETTLED_VISITS
            && !latest.visits.is_multiple_of(BURST)
            && latest.ending().is_none()
    }

    #[inline]
    fn plain_ending(&mut self) -> Option<Ending> {
        Ending::of(self.position.board()).or_else(|| match self.position.outlook() {
            Outlook::Decided(ending) => Some(ending),
            Outlook::Forced | Outlook::Open => None,
        })
    }

    fn expand(&mut self, index: usize) {
        self.moves.clear();
        self.position.candidates(&mut self.moves);
        sort_by_priority(&mut self.moves);
        self.tree.expand(index, self.position.board().mover(), &self.moves);
    }

    /// The quickest proven win, else the most visited move that is not lost, else the slowest loss.
    fn best_move(&self, rng: &mut Rng) -> (Cell, Evaluation) {
        let proven = |node: &Node| node.ending().map(|ending| score_for(node.seat, ending));
        let is_solved = self.tree.children(ROOT).iter().all(|child| child.ending().is_some());
        let evidence = |node: &Node| if is_solved { (0, 0) } else { (node.visits, node.points) };
        let best = self.pick_best(|node| (proven(node).unwrap_or(0), evidence(node)), rng);
        let finding = match proven(&best) {
            Some(score) if is_solved || score > 0 => {
                Evaluation::proven(score, self.position.board())
            }
            _ => {
                let playouts = self.tree.node(ROOT).visits;
                let most = u64::from(best.visits.max(1)) * u64::from(WIN_POINTS);
                let percent = ((100 * u64::from(best.points) + most / 2) / most) as u8;
                Evaluation::Sampled { percent, playouts }
            }
        };
        (best.cell, finding)
    }

    /// One of the root's moves that rank highest, each equally likely.
    fn pick_best<T: Ord>(&self, rank: impl Fn(&Node) -> T, rng: &mut Rng) -> Node {
        let children = self.tree.children(ROOT);
        let top = children.iter().map(&rank).max();
        let best: Vec<_> = children.iter().filter(|child| Some(rank(child)) == top).collect();
        rng.pick(&best).map_or(*self.tree.node(ROOT), |node| **node)
    }
}

#[cfg(test)]
mod tests;
