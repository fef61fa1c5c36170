//! Where a variable's value comes from, and where it goes.

use super::{Code, LOOK_AHEAD, Role, ScopeKind};
use crate::bots::lua::tokens::{is_keyword, is_name};

/// How many variables a value is followed through.
const MAX_HOPS: usize = 16;
/// How many uses of each are looked at.
const MAX_USES: usize = 200;

impl<'a> Code<'a> {
    /// The uses of the local that is declared at `declaration`.
    pub fn uses_of(&self, declaration: usize) -> impl Iterator<Item = usize> {
        self.uses.get(&declaration).into_iter().flatten().copied().take(MAX_USES)
    }

    /// Whether the file gives a value to the global with this name.
    pub fn sets_global(&self, name: &str) -> bool {
        self.named(name).any(|it| self.role(it) == Role::Global && self.is_assigned(it))
    }

    /// Whether the file gives a value to a field with this name, in any table.
    pub fn sets_field(&self, name: &str) -> bool {
        let sets = |at| self.role(at) == Role::Field && self.is_assigned(at);
        self.named(name).any(|it| self.role(it) == Role::Key || sets(it))
    }

    /// Where the one value starts that the variable at `at` is ever given.
    pub fn value_of(&self, at: usize) -> Option<usize> {
        let target = match self.role(at) {
            Role::Local(it) if !self.uses_of(it).any(|it| self.is_assigned(it)) => it,
            Role::Global => {
                let is_set = |&it: &usize| self.role(it) == Role::Global && self.is_assigned(it);
                let mut all = self.named(self.text(at)).take(MAX_USES).filter(is_set);
                all.next().filter(|_| all.next().is_none())?
            }
            _ => return None,
        };
        let earlier =
            (0..LOOK_AHEAD).take_while(|it| self.text(target.wrapping_sub(2 * it + 1)) == ",");
        let earlier = earlier.count();
        let is_in_list =
            |at: usize| matches!(self.text(at), "," | "<" | ">") || is_name(self.text(at));
        let sign = (target..target + LOOK_AHEAD).find(|&it| !is_in_list(it))?;
        let is_plain = self.text(target.wrapping_sub(2 * earlier + 1)) != "for"
            && self.text(sign) == "="
            && self.line(sign) == self.line(target);
        let is_separator =
            |&it: &usize| it == sign || self.text(it) == "," && self.is_in_same_scope(it, sign);
        let mut separators =
            (sign..self.on_line(self.line(sign)).end).take(LOOK_AHEAD).filter(is_separator);
        Some(separators.nth(earlier).filter(|_| is_plain)? + 1)
    }

    /// Whether a value that is a variable or a field ends at `at`, with nothing done to it.
    pub fn ends_value(&self, at: usize) -> bool {
        let next = self.text(at + 1);
        matches!(next, "" | "," | ";" | ")")
            || is_name(next)
            || is_keyword(next) && !matches!(next, "and" | "or")
    }

    /// The variable and the fields that the name at `at` stands for. After `local open = io.open`,
    /// `open` gives `io` and `["open"]`.
    pub fn origin(&self, mut at: usize) -> Option<(usize, Vec<&'a str>)> {
        let mut fields = Vec::new();
        for _ in 0..MAX_HOPS {
            if self.role(at) == Role::Field {
                fields.insert(0, self.text(at));
                at = at.checked_sub(2).filter(|&it| is_name(self.text(it)))?;
                continue;
            }
            let start = self.value_of(at).filter(|&it| is_name(self.text(it)));
            let end = start.and_then(|start| {
                (start..start + LOOK_AHEAD).step_by(2).find(|&it| self.text(it + 1) != ".")
            });
            match end.filter(|&it| it != at && self.ends_value(it)) {
                Some(end) => at = end,
                None => return Some((at, fields)),
            }
        }
        None
    }

    /// Whether `at` names a global that the file never sets, or copies one as `local io = io` does.
    pub fn is_unset_global(&self, at: usize) -> bool {
        (self.role(at) == Role::Global || self.value_of(at) == Some(at))
            && !self.sets_global(self.text(at))
    }

    /// The local at `declaration`, and the locals and parameters that its value is passed on to.
    pub fn holders(&self, declaration: usize) -> Vec<usize> {
        let (mut holders, mut next) = (vec![declaration], 0);
        while let Some(&holder) = holders.get(next) {
            for receiver in self.uses_of(holder).filter_map(|it| self.receiver(it)) {
                if holders.len() < MAX_HOPS && !holders.contains(&receiver) {
                    holders.push(receiver);
                }
            }
            next += 1;
        }
        holders
    }

    /// The uses of all of those.
    pub fn uses_of_value(&self, declaration: usize) -> Vec<usize> {
        self.holders(declaration).into_iter().flat_map(|it| self.uses_of(it)).collect()
    }

    /// The local or the parameter that the value at `at` is copied to.
    fn receiver(&self, at: usize) -> Option<usize> {
        if !self.ends_value(at) {
            return None;
        } else if self.before(at) == "=" {
            return at.checked_sub(2).filter(|&it| self.before(it) == "local");
        }
        let brackets = self.scopes_of(at).next().filter(|it| it.kind == ScopeKind::Brackets)?;
        let open = brackets.tokens.start;
        let callee = self.function_called(self.before(open))?;
        if !matches!(self.before(at), "(" | ",") || at - open > LOOK_AHEAD {
            return None;
        }
        let commas = (open..at).filter(|&it| self.text(it) == "," && self.is_in_same_scope(it, at));
        let number = commas.count() + usize::from(self.before(open - 1) == ":");
        callee.parameters.get(number.checked_sub(usize::from(callee.has_colon))?).copied()
    }
}
