//! Reads expressions into forms that reordering, negating and parentheses do not change.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::form::Form;
use super::statements::{Reader, Variable};
use crate::bots::lua::tokens::{is_name, is_string};

/// The globals that a copier cannot rename.
const GLOBALS: &str = "assert coroutine error getmetatable io ipairs load math next os pairs pcall \
    print rawget rawset require select setmetatable string table tonumber tostring type unpack utf8";

/// The same for fields and methods: Lua's, then the games'.
const FIELDS: &str = "__index abs byte ceil char clock concat exp find floor format gmatch gsub \
    huge insert len log lower match max maxinteger min mininteger pow random randomseed remove rep \
    sort sqrt sub time unpack upper wrap yield \
    active at board boards col copy flat grid height history in_a_row key last loses me moves \
    options out play players playout position random_move row size steps_left turn undo width \
    winner wins";

/// An expression that has been read.
#[derive(Clone, Copy, Default)]
pub(super) struct Value {
    pub form: Form,
    pub kind: Kind,
}

/// What the code around an expression needs to know of it.
#[derive(Clone, Copy, Default)]
pub(super) enum Kind {
    /// With whether it counts through a list.
    Variable(Variable, bool),
    /// A field that the author named.
    Field(Variable),
    /// `nil`, `true` or `false`.
    Truth,
    One,
    /// `pairs` or `ipairs`.
    Walker,
    /// A call of one of those on this list.
    Walk(Form),
    Length(Form),
    /// A variable is below a limit. It holds the form of a loop that counts up to that.
    Below(Form),
    #[default]
    Other,
}

impl Value {
    fn other(form: Form) -> Value {
        Value { form, kind: Kind::Other }
    }

    /// The form of a loop that counts from 1 to this.
    pub fn as_limit(&self) -> Form {
        match self.kind {
            Kind::Length(list) => Form::of("each", &[list]),
            _ => Form::of("count", &[self.form]),
        }
    }
}

fn precedence(sign: &str) -> Option<u8> {
    Some(match sign {
        "or" => 1,
        "and" => 2,
        "<" | ">" | "<=" | ">=" | "==" | "~=" => 3,
        "|" | "~" | "&" => 4,
        "<<" | ">>" | ".." => 5,
        "+" | "-" => 6,
        "*" | "/" | "//" | "%" => 7,
        "^" => 9,
        _ => return None,
    })
}

const UNARY: u8 = 8;

fn operation(sign: &str, left: Value, right: Value) -> Value {
    let both = &mut [left.form, right.form];
    match (sign, left.kind, right.kind) {
        ("==" | "~=", _, Kind::Truth) => Value::other(left.form),
        ("==" | "~=", Kind::Truth, _) => Value::other(right.form),
        ("==" | "~=", ..) => Value::other(Form::of_unordered("equal", both)),
        ("<" | "<=" | ">" | ">=", ..) => {
            let (low, high) = if sign.starts_with('<') { (left, right) } else { (right, left) };
            let counts = matches!(low.kind, Kind::Variable(..));
            let kind = if counts { Kind::Below(high.as_limit()) } else { Kind::Other };
            Value { form: Form::of_unordered("order", both), kind }
        }
        ("+" | "*" | "and" | "or" | "&" | "|", ..) => Value::other(Form::of_unordered(sign, both)),
        _ => Value::other(Form::of(sign, both)),
    }
}

impl<'a> Reader<'a> {
    /// A list with commas, which may be empty.
    pub fn expressions(&mut self) -> Vec<Value> {
        let mut values = Vec::new();
        while !matches!(self.peek(0), "" | ")" | ";" | "end" | "else" | "elseif" | "until") {
            values.push(self.expression());
            if !self.take(",") {
                break;
            }
        }
        values
    }

    pub fn expression(&mut self) -> Value {
        self.tighter_than(0)
    }

    fn tighter_than(&mut self, floor: u8) -> Value {
        self.nested(|reader| {
            let mut left = reader.operand();
            loop {
                let (sign, tokens) = match (reader.peek(0), reader.peek(1)) {
                    ("/", "/") => ("//", 2),
                    ("<", "<") => ("<<", 2),
                    (">", ">") => (">>", 2),
                    (sign, _) => (sign, 1),
                };
                let Some(level) = precedence(sign).filter(|&it| it > floor) else { return left };
                (0..tokens).for_each(|_| _ = reader.next());
                left = operation(sign, left, reader.tighter_than(level));
                reader.current.parts.push(left.form);
            }
        })
    }

    fn operand(&mut self) -> Value {
        let token = self.peek(0);
        let is_number = token.starts_with(|c: char| c.is_ascii_digit());
        let is_start = ["not", "-", "~", "#", "nil", "true", "false", "...", "function", "{", "("];
        if !(is_number || is_name(token) || is_string(token) || is_start.contains(&token)) {
            return Value::default();
        }
        self.next();
        match token {
            "not" => Value::other(self.tighter_than(UNARY).form),
            "-" | "~" => Value::other(Form::of(token, &[self.tighter_than(UNARY).form])),
            "#" => {
                let list = self.tighter_than(UNARY).form;
                Value { form: Form::of(token, &[list]), kind: Kind::Length(list) }
            }
            "nil" | "true" | "false" => {
                Value { form: Form::constant("truth", token), kind: Kind::Truth }
            }
            "..." => Value::other(Form::word(token)),
            "function" => {
                self.anonymous_function();
                self.current.has_effect = true;
                Value::other(Form::word(token))
            }
            "{" => self.table(),
            "(" => {
                let inner = self.expression();
                self.take(")");
                self.suffixes(inner)
            }
            _ if is_number => {
                let value = token.parse::<f64>().map_or(token.into(), |it| it.to_string());
                let kind = if value == "1" { Kind::One } else { Kind::Other };
                Value { form: Form::constant("number", &value), kind }
            }
            _ if is_string(token) => {
                Value::other(Form::constant("string", token.trim_matches(['"', '\''])))
            }
            _ => {
                let value = self.name(token);
                self.suffixes(value)
            }
        }
    }

    fn name(&mut self, name: &'a str) -> Value {
        static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| GLOBALS.split(' ').collect());
        if KNOWN.contains(name) && !self.is_local(name) {
            let kind = if name.ends_with("pairs") { Kind::Walker } else { Kind::Other };
            return Value { form: Form::word(name), kind };
        }
        let (variable, is_index) = self.resolve(name);
        self.current.reads.push(variable);
        Value { form: Form::variable(), kind: Kind::Variable(variable, is_index) }
    }

    /// The fields, indices and calls that follow `value`.
    fn suffixes(&mut self, mut value: Value) -> Value {
        static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| FIELDS.split(' ').collect());
        let mut receiver = None;
        loop {
            value = match self.peek(0) {
                sign @ ("." | ":") => {
                    self.next();
                    let name = self.next();
                    if KNOWN.contains(name) {
                        Value::other(Form::of(name, &[value.form]))
                    } else {
                        let field = self.global(name);
                        self.current.reads.push(field);
                        receiver = (sign == ":").then_some(value);
                        Value { form: Form::of("field", &[value.form]), kind: Kind::Field(field) }
                    }
                }
                "[" => {
                    self.next();
                    let index = self.expression();
                    self.take("]");
                    Value::other(match index.kind {
                        // What `ipairs` would have put in a variable.
                        Kind::Variable(_, true) => Form::variable(),
                        _ => Form::of("index", &[value.form, index.form]),
                    })
                }
                token if token == "(" || token == "{" || is_string(token) => {
                    self.call(value, receiver.take())
                }
                _ => return value,
            };
            self.current.parts.push(value.form);
        }
    }

    /// A call of the author's own function has one form, be that a local, a field or a method.
    fn call(&mut self, callee: Value, receiver: Option<Value>) -> Value {
        let mut arguments = Vec::from_iter(receiver);
        if self.take("(") {
            arguments.extend(self.expressions());
            self.take(")");
        } else {
            arguments.push(self.operand());
        }
        let is = |name| callee.form == Form::of(name, &[Form::word("math")]);
        if is("random") && matches!(arguments[..], [Value { kind: Kind::One, .. }, _]) {
            arguments.remove(0);
        }
        let mut forms = Vec::from_iter(arguments.iter().map(|it| it.form));
        let is_own = matches!(callee.kind, Kind::Variable(..) | Kind::Field(_));
        if is_own || is("max") || is("min") {
            forms.sort_unstable();
        }
        let kind = match (callee.kind, &forms[..]) {
            (Kind::Walker, [list]) => Kind::Walk(*list),
            _ => Kind::Other,
        };
        forms.push(if is_own { Form::variable() } else { callee.form });
        Value { form: Form::of("call", &forms), kind }
    }

    fn table(&mut self) -> Value {
        let (mut items, mut fields) = (Vec::new(), Vec::new());
        while !self.take("}") {
            if self.take("[") {
                let key = self.expression().form;
                self.take("]");
                self.take("=");
                fields.push(Form::of("index", &[key, self.expression().form]));
            } else if self.peek(1) == "=" {
                let name = self.next();
                let field = self.global(name);
                self.current.writes.push(field);
                self.next();
                fields.push(Form::of("field", &[self.expression().form]));
            } else {
                items.push(self.expression().form);
            }
            if !self.take(",") && !self.take(";") {
                self.take("}");
                break;
            }
        }
        fields.sort_unstable();
        items.append(&mut fields);
        let form = Form::of("table", &items);
        self.current.parts.push(form);
        Value::other(form)
    }
}
