//! A value for each pair of entrants who have met.

/// A value for each entrant and opponent. Pairs that never met take no room, which is most of
/// them in a large field.
#[derive(Clone, Debug)]
pub(super) struct Pairs<T> {
    /// By entrant, sorted by opponent.
    rows: Vec<Vec<(usize, T)>>,
}

impl<T: Default> Pairs<T> {
    pub fn new(entrants: usize) -> Pairs<T> {
        Pairs { rows: (0..entrants).map(|_| Vec::new()).collect() }
    }

    /// The value of `entrant` against `opponent`, which starts as the default.
    #[inline]
    pub fn entry(&mut self, entrant: usize, opponent: usize) -> &mut T {
        let row = &mut self.rows[entrant];
        let found = row.binary_search_by_key(&opponent, |&(other, _)| other);
        let at = found.unwrap_or_else(|at| Pairs::insert_pair(row, at, opponent));
        &mut row[at].1
    }

    #[cold]
    fn insert_pair(row: &mut Vec<(usize, T)>, at: usize, opponent: usize) -> usize {
        row.insert(at, (opponent, T::default()));
        at
    }

    pub fn get(&self, entrant: usize, opponent: usize) -> Option<&T> {
        let row = &self.rows[entrant];
        row.binary_search_by_key(&opponent, |&(other, _)| other).ok().map(|at| &row[at].1)
    }

    /// The opponents of `entrant`, in order, each with its value.
    pub fn of(&self, entrant: usize) -> impl Iterator<Item = (usize, &T)> {
        self.rows[entrant].iter().map(|(opponent, value)| (*opponent, value))
    }
}
