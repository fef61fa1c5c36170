//! What can be told of a script without running it.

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
    fn a_helper_that_makes_functions_is_no_bot() {
        assert!(returns_function(&tokens("local function f() end return function(game) end")));
        assert!(!returns_function(&tokens("function f() return function() end end return f")));
    }
}
