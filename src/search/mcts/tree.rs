//! The tree of a Monte Carlo search: its statistics and its proofs.

use std::ops::Range;

use crate::rules::{Cell, Seat};
use crate::search::score::score_for;
use crate::search::{Candidate, Ending, Leaders};

/// The points for a win, which the seats share after a draw.
pub(super) const WIN_POINTS: u32 = 60;
/// UCT's weight for trying what is little known, against a win's worth of 1.
const EXPLORATION: f32 = 0.7;
/// A full tree takes 48 MB, and the search goes on with the nodes that it has.
const MAX_NODES: usize = 1 << 21;

pub(super) const ROOT: usize = 0;

/// A move, and what is known of the position after it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cell: Cell,
    /// Who makes the move.
    pub seat: Seat,
    pub visits: u32,
    /// What `seat` earned in those visits.
    pub points: u32,
    /// One over the root of `visits`, kept because it is read far more often than it changes.
    doubt: f32,
    first_child: u32,
    child_count: u16,
    /// A proven [`Ending`], packed. It has 0 pieces if there is none.
    leaders: Leaders,
    placed: u16,
}

impl Node {
    fn new(cell: Cell, seat: Seat) -> Node {
        // Doubt this great puts an untried move before any other.
        let doubt = 1e9;
        Node {
            cell,
            seat,
            visits: 0,
            points: 0,
            doubt,
            first_child: 0,
            child_count: 0,
            leaders: Leaders::default(),
            placed: 0,
        }
    }

    /// How the game ends from here, if that is proven.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        (self.placed > 0).then_some(Ending { leaders: self.leaders, placed: self.placed })
    }

    #[inline]
    pub fn is_lost(&self) -> bool {
        self.placed > 0 && !self.leaders.has(self.seat)
    }

    #[inline]
    pub fn is_leaf(&self) -> bool {
        self.child_count == 0
    }

    #[inline]
    fn children(&self) -> Range<usize> {
        let first = self.first_child as usize;
        first..first + usize::from(self.child_count)
    }
}

/// Nodes in one list, in which a node's children lie side by side.
pub(super) struct Tree(Vec<Node>);

impl Tree {
    /// A tree of a root alone.
    pub fn new() -> Tree {
        Tree(vec![Node::new(Cell::default(), Seat::FIRST)])
    }

    #[inline]
    pub fn node(&self, index: usize) -> &Node {
        &self.0[index]
    }

    #[inline]
    pub fn children(&self, index: usize) -> &[Node] {
        &self.0[self.0[index].children()]
    }

    /// The node that `cell` leads to.
    pub fn child(&self, index: usize, cell: Cell) -> Option<usize> {
        self.0[index].children().find(|&child| self.0[child].cell == cell)
    }

    /// Whether the moves of any position would still fit.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.0.len() + usize::from(u16::MAX) <= MAX_NODES
    }

    /// Gives a leaf the moves of `seat`, which are first tried in this order.
    #[inline]
    pub fn expand(&mut self, index: usize, seat: Seat, moves: &[Candidate]) {
        (self.0[index].first_child, self.0[index].child_count) =
            (self.0.len() as u32, moves.len() as u16);
        self.0.extend(moves.iter().map(|candidate| Node::new(candidate.cell, seat)));
    }

    /// The child to visit next by UCT, of those that are `wanted`. With a `breadth`, only that
    /// many are in the running at first, and more as the visits grow.
    #[inline]
    pub fn select(
        &self,
        index: usize,
        breadth: Option<usize>,
        wanted: impl Fn(&Node) -> bool,
    ) -> Option<usize> {
        let parent = &self.0[index];
        let reach = EXPLORATION * WIN_POINTS as f32 * rough_ln(parent.visits + 2).sqrt();
        let running =
            breadth.map_or(usize::MAX, |breadth| breadth + parent.visits.isqrt() as usize / 8);
        let children = parent.children().zip(self.children(index));
        // Positive floats are ordered as their bits are, and integers compare with no branch.
        let ranks =
            children.filter(|(_, child)| wanted(child)).take(running).map(|(index, child)| {
                let bound = (child.points as f32 * child.doubt + reach) * child.doubt;
                u64::from(bound.to_bits()) << 32 | u64::from(!(index as u32))
            });
        ranks.max().map(|rank| !(rank as u32) as usize)
    }

    /// Each child in turn as the visits grow, for a seat with nothing to choose between them.
    pub fn next_in_turn(&self, index: usize) -> usize {
        let parent = &self.0[index];
        parent.children().start + parent.visits as usize % parent.children().len()
    }

    /// Records a visit in which `leaders` came first.
    #[inline]
    pub fn credit(&mut self, index: usize, leaders: Leaders) {
        /// [`WIN_POINTS`] divided by the number of leaders.
        const SHARES: [u32; 1 + Seat::MAX] = [0, 60, 30, 20, 15, 12, 10, 8, 7];
        let node = &mut self.0[index];
        node.visits += 1;
        node.points += SHARES[leaders.count()] * u32::from(leaders.has(node.seat));
        node.doubt = 1.0 / (node.visits as f32).sqrt();
    }

    #[inline]
    pub fn prove(&mut self, index: usize, ending: Ending) {
        (self.0[index].leaders, self.0[index].placed) = (ending.leaders, ending.placed);
    }

    /// Proves a node from its children if they allow it, and tells whether they did.
    pub fn prove_from_children(&mut self, index: usize) -> bool {
        let children = self.children(index);
        let Some(seat) = children.first().map(|child| child.seat) else { return false };
        let endings = children.iter().filter_map(Node::ending);
        let Some(best) = endings.max_by_key(|&ending| score_for(seat, ending)) else {
            return false;
        };
        // Which of two rivals a seat that cannot win will favour cannot be proven.
        let is_worse = |ending: Ending| best.leaders.has(seat) && !ending.leaders.has(seat);
        let agrees = |ending: Ending| ending.leaders == best.leaders || is_worse(ending);
        let is_proven = score_for(seat, best) > 0
            || children.iter().all(|child| child.ending().is_some_and(agrees));
        if is_proven {
            self.prove(index, best);
        }
        is_proven
    }

    /// A copy of the part below one node. Past `max_nodes`, the deepest nodes lose their children.
    pub fn subtree(&self, index: usize, max_nodes: usize) -> Tree {
        let (mut nodes, mut next) = (vec![self.0[index]], 0);
        while let Some(children) = nodes.get(next).map(Node::children) {
            if nodes.len() + children.len() <= max_nodes {
                nodes[next].first_child = nodes.len() as u32;
                nodes.extend_from_slice(&self.0[children]);
            } else {
                (nodes[next].first_child, nodes[next].child_count) = (0, 0);
            }
            next += 1;
        }
        Tree(nodes)
    }
}

/// The natural logarithm to within 0.06, read off a float's bits. UCT needs no better, and this
/// is the same on every machine.
#[inline]
fn rough_ln(count: u32) -> f32 {
    let above_one = (count as f32).to_bits() - 1f32.to_bits();
    above_one as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rough_logarithm_is_close() {
        for count in (1..20_000_000).step_by(997) {
            assert!((rough_ln(count) - libm::logf(count as f32)).abs() < 0.06, "{count}");
        }
    }

    #[test]
    fn a_subtree_that_was_cut_short_can_be_cut_again() {
        let moves = [0, 1, 2].map(|col| Candidate { cell: Cell::new(0, col), priority: 0 });
        let mut tree = Tree::new();
        (0..40).for_each(|index| tree.expand(index, Seat::FIRST, &moves));
        let cut = tree.subtree(1, 14);
        assert_eq!(cut.0.len(), 13);
        assert_eq!(cut.subtree(cut.child(ROOT, Cell::new(0, 2)).unwrap(), 14).0.len(), 4);
        assert_eq!(size_of::<Node>() * MAX_NODES, 48 << 20);
    }
}
