//! Finds the function that ttt calls, by the rules that it follows once the script has run.

use super::{Code, Function, Role};
use crate::bots::lua::tokens::is_name;

impl Code<'_> {
    /// The function that ttt calls, if reading can tell.
    pub fn entry(&self) -> Option<&Function> {
        Some(&self.functions[self.entry?])
    }

    /// The `return` that ends the file.
    pub fn final_return(&self) -> Option<usize> {
        (0..self.tokens.len()).rev().find(|&at| self.text(at) == "return" && self.is_top_level(at))
    }

    /// The table that a function is written in, as `a.b` for `function a.b:c()` or `a.b = { c = … }`.
    pub fn owner(&self, function: &Function) -> Option<String> {
        let (mut name, mut parts) = (function.name?, Vec::new());
        while self.role(name) == Role::Key {
            let brace = self.scopes_of(name).next()?.tokens.start;
            name = brace.checked_sub(2).filter(|_| self.before(brace) == "=")?;
            parts.insert(0, self.path(name));
        }
        if parts.is_empty() {
            name = name.checked_sub(2).filter(|_| self.role(name) == Role::Field)?;
            parts.push(self.path(name));
        }
        let root = self.path_start(name);
        (is_name(self.text(root)) && self.role(root) != Role::Field).then(|| parts.join("."))
    }

    /// The parameters that ttt would fill from the first on, which leaves out a method's object.
    pub fn own_parameters<'f>(&self, function: &'f Function) -> &'f [usize] {
        let name = |number: usize| function.parameters.get(number).map(|&it| self.text(it));
        let is_member =
            function.name.is_some_and(|it| matches!(self.role(it), Role::Field | Role::Key));
        let names_object = matches!(name(0), Some("self" | "this")) || name(1) == Some("game");
        &function.parameters[usize::from(is_member && !function.has_colon && names_object)..]
    }

    /// Whether the variable at `at` holds `game`.
    pub fn is_game(&self, at: usize) -> bool {
        let Role::Local(declaration) = self.role(at) else { return false };
        let given = self.entry().and_then(|it| self.own_parameters(it).first());
        match given {
            Some(&it) => self.holders(it).contains(&declaration),
            // In a module, only the name can tell.
            None => {
                self.text(at) == "game"
                    && self.functions.iter().any(|it| it.parameters.contains(&declaration))
            }
        }
    }

    pub(super) fn find_entry(&self, is_main: bool) -> Option<usize> {
        let last = |is_it: &dyn Fn(&Function) -> bool| self.functions.iter().rposition(is_it);
        let is_move = |it: &Function, role| {
            it.name.is_some_and(|name| self.text(name) == "move" && self.role(name) == role)
        };
        let named = |at: usize| self.function_names.get(self.text(at)).copied();
        let Some(start) = self.final_return().filter(|_| is_main).map(|it| it + 1) else {
            return last(&|it| is_move(it, Role::Global));
        };
        let value = match self.text(start) {
            "{" => self.named("move").find(|&it| it > start && self.role(it) == Role::Key)? + 2,
            _ => start,
        };
        if self.text(value) == "function" {
            return last(&|it| it.tokens.start == value);
        }
        let is_method = |it: &Function| {
            (is_move(it, Role::Field) || is_move(it, Role::Key))
                && self.owner(it).is_some_and(|owner| owner == self.text(value))
        };
        let is_replaced = matches!(self.role(value), Role::Local(it) if self.uses_of(it).any(|it| self.is_assigned(it)));
        last(&is_method)
            .filter(|_| !is_replaced)
            .or(named(value).filter(|_| !self.is_called(value) && !self.is_indexed(value)))
    }
}
