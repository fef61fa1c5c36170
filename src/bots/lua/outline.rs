//! What can be told of a script without running it.

use super::tokens::{Token, is_name};

/// The words, numbers, strings and signs of `source`, which need not be valid Lua.
pub(crate) fn tokens(source: &str) -> Vec<&str> {
    super::tokens::tokens(source).iter().map(|token| token.text).collect()
}

/// The modules that are asked for by a literal name, as paths without an ending.
pub(crate) fn required(tokens: &[&str]) -> Vec<String> {
    let module = |at: usize| {
        let argument = tokens[at + 1..].iter().take(2).find(|token| !["(", ","].contains(token))?;
        let name = argument.strip_prefix(['"', '\'']).or(argument.strip_prefix("[["))?;
        let name = name.trim_end_matches(['"', '\'', ']']).trim_start_matches("./");
        Some(name.replace(['.', '\\'], "/"))
    };
    (0..tokens.len()).filter(|&at| tokens[at] == "require").filter_map(module).collect()
}

/// Whether the script gives the host a `move` of its own making.
pub(crate) fn defines_move(tokens: &[&str]) -> bool {
    (0..tokens.len()).any(|at| {
        matches!(
            tokens[at..],
            ["function", "move", ..]
                | ["function", _, "." | ":", "move", ..]
                | ["move", "=", "function", ..]
                | ["return", "{", "move", ..]
        )
    })
}

/// Whether the script ends by returning a function, as a bot may.
pub(crate) fn returns_function(tokens: &[&str]) -> bool {
    let mut depth = 0i64;
    tokens.windows(2).any(|pair| {
        depth += match pair[0] {
            "function" | "if" | "do" | "repeat" => 1,
            "end" | "until" => -1,
            _ => 0,
        };
        depth == 0 && pair == ["return", "function"]
    })
}

/// The name and the line of each function, in the order of the source. One that is not given a
/// name where it is written has none.
pub(crate) fn functions(source: &str) -> Vec<(Option<String>, u32)> {
    /// Enough for any real name, and keeps the search short.
    const MOST_PARTS: usize = 15;
    let tokens = super::tokens::tokens(source);
    // A name at the start of `parts`, with those that dots or colons join to it.
    fn path<'a>(parts: impl Iterator<Item = &'a Token<'a>>) -> Vec<&'a str> {
        let fits = |&(at, text): &(usize, &str)| {
            if at % 2 == 0 { is_name(text) } else { matches!(text, "." | ":") }
        };
        let parts = parts.map(|token| token.text).take(MOST_PARTS).enumerate();
        let mut path = Vec::from_iter(parts.take_while(fits).map(|(_, text)| text));
        path.pop_if(|last| !is_name(last));
        path
    }
    let describe = |at: usize| {
        let mut name = path(tokens[at + 1..].iter());
        if name.is_empty()
            && let [before @ .., Token { text: "=", .. }] = &tokens[..at]
        {
            name = path(before.iter().rev());
            name.reverse();
        }
        ((!name.is_empty()).then(|| name.concat()), tokens[at].line)
    };
    (0..tokens.len()).filter(|&at| tokens[at].text == "function").map(describe).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_spacing_go_and_strings_stay() {
        let source = "#!lua\nx = '--\\' a' --[=[ ]] ]=] .. [[ b ]] -- c\ny";
        assert_eq!(tokens(source), ["x", "=", "'--\\' a'", "..", "[[ b ]]", "y"]);
    }

    #[test]
    fn each_way_of_requiring_is_seen() {
        let source = "require 'a' require(\"b.c\") pcall(require, 'd') require(e) -- require 'f'";
        assert_eq!(required(&tokens(source)), ["a", "b/c", "d"]);
    }

    #[test]
    fn functions_have_the_names_that_they_are_written_with() {
        let source = "local function a() end function B.c:d() sort(function() end) end -- function\n\
            e.f = function() end t = { g = function() end, [1] = function() end } t[1].h = function";
        let names = functions(source)
            .into_iter()
            .map(|(name, line)| format!("{line}{}", name.unwrap_or_default()));
        assert_eq!(Vec::from_iter(names), ["1a", "1B.c:d", "1", "2e.f", "2g", "2", "2h"]);
    }

    #[test]
    fn a_helper_that_makes_functions_is_no_bot() {
        assert!(returns_function(&tokens("local function f() end return function(game) end")));
        assert!(!returns_function(&tokens("function f() return function() end end return f")));
    }
}
