//! Who a report is for, which decides what it may hold.

/// Who will read a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Anyone. It holds no id, print, error text, path or seed.
    Public,
    /// The teacher, who may see all of those.
    Teacher,
    /// One entrant, who may also see their own prints and errors.
    Entrant(usize),
}

impl Audience {
    /// Whether it may see this entrant's id, prints and errors.
    pub fn sees(self, entrant: usize) -> bool {
        self == Audience::Teacher || self == Audience::Entrant(entrant)
    }
}
