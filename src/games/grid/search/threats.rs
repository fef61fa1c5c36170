//! The threats and forks that a seat could make on a grid.

/// The cell that makes a threat, and the cell that would then win. Both are indices in reading
/// order.
pub(crate) type Threat = (usize, usize);

/// The threats that one seat could make with its next move.
#[derive(Default)]
pub(crate) struct Threats(Vec<Threat>);

impl Threats {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// [`Threats::sort`] must follow the last call.
    #[inline]
    pub fn extend(&mut self, threats: impl IntoIterator<Item = Threat>) {
        self.0.extend(threats);
    }

    pub fn sort(&mut self) {
        self.0.sort_unstable();
        self.0.dedup();
    }

    /// The threats that a move at `at` makes. Two or more are a fork.
    pub fn made_by(&self, at: usize) -> &[Threat] {
        let rest = &self.0[self.0.partition_point(|&(cell, _)| cell < at)..];
        &rest[..rest.partition_point(|&(cell, _)| cell == at)]
    }

    /// The threats of each move that makes any.
    pub fn by_move(&self) -> impl Iterator<Item = &[Threat]> {
        self.0.chunk_by(|one, other| one.0 == other.0)
    }

    /// The threats of each move that makes a fork.
    pub fn forks(&self) -> impl Iterator<Item = &[Threat]> {
        self.by_move().filter(|threats| threats.len() > 1)
    }
}

/// Whether the threats of one move are still a fork after a rival has played at `taken`.
pub(crate) fn fork_survives(threats: &[Threat], taken: usize) -> bool {
    threats.iter().filter(|&&(cell, win)| cell != taken && win != taken).count() > 1
}
