//! `ttt similar`, and the flags that `grade` takes from it.

mod support;

use serde_json::Value;
use support::{Folder, assert_has};

const COPIES: [&str; 6] = ["s01 s10", "s02 s14", "s04 s13", "s05 s12", "s07 s17", "s08 s15"];

fn folder(game: &str) -> Folder {
    let folder = Folder::new();
    folder.copy(&format!("tests/copies/{game}"), ".");
    folder
}

fn pairs(found: &Value) -> impl Iterator<Item = (String, &Value)> {
    let names = |pair: &Value| ["a", "b"].map(|key| pair[key].as_str().unwrap()).join(" ");
    found["pairs"].as_array().unwrap().iter().map(move |pair| (names(pair), pair))
}

/// In order of name. They must be the first pairs.
fn flagged(found: &Value) -> Vec<String> {
    assert!(pairs(found).is_sorted_by_key(|(_, pair)| -pair["score"].as_f64().unwrap()));
    assert!(pairs(found).is_sorted_by_key(|(_, pair)| pair["flagged"] == false));
    let mut names =
        Vec::from_iter(pairs(found).filter(|it| it.1["flagged"] == true).map(|it| it.0));
    names.sort();
    names
}

fn pair<'a>(found: &'a Value, names: &str) -> &'a Value {
    pairs(found).find(|it| it.0 == names).unwrap().1
}

#[track_caller]
fn assert_plays_the_same(found: &Value, names: &str) {
    let play = &pair(found, names)["play"];
    assert!(
        play["same"].as_u64() > Some(20) && play["same"] == play["positions"],
        "{names}: {play}"
    );
}

#[test]
fn code_alone_flags_six_disguises_and_no_honest_pair() {
    let found = folder("ultimate").json("similar class --starter starter.lua --budget 0");
    assert_eq!(flagged(&found), COPIES);
    assert_eq!(pairs(&found).count(), 18 * 17 / 2);
}

#[test]
fn play_flags_rewrites_and_not_those_who_follow_the_same_simple_rules() {
    let found = folder("ultimate")
        .json("similar class/*.lua more/*.lua --game ultimate --budget 600_000_000");
    let rewrites =
        ["s04 s04_rewritten", "s13 s04_rewritten", "s05 s05_rewritten", "s12 s05_rewritten"];
    let mut expected = [&COPIES[..], &rewrites].concat();
    expected.sort_unstable();
    assert_eq!(flagged(&found), expected);
    assert!(rewrites.iter().all(|names| pair(&found, names)["code"].as_f64() < Some(0.15)));
    ["count1 count2", "greedy1 greedy2"].iter().for_each(|it| assert_plays_the_same(&found, it));
}

#[test]
fn textbook_methods_and_perfect_play_flag_nobody() {
    let folder = folder("grid");
    for seed in [0, 3] {
        let found = folder.json(&format!("similar class --seed {seed} --budget 200_000_000"));
        let expected =
            ["magnet magnet_rewritten", "minimax6 minimax6_split", "tree2 tree2_disguised"];
        assert_eq!(flagged(&found), expected);
        for honest in [
            "block1 block4",
            "corners1 corners2",
            "lines1 lines2",
            "minimax1 minimax4",
            "minimax2 minimax3",
        ] {
            assert_plays_the_same(&found, honest);
            assert_eq!(pair(&found, honest)["play"]["unusual"], 0, "{honest}");
        }
    }
}

/// With no classmates, nothing shows that their method is common.
#[test]
fn an_honest_pair_on_its_own_is_not_flagged() {
    let folder = folder("grid");
    for (method, [a, b]) in [
        ("block", [1, 2]),
        ("corners", [1, 2]),
        ("flat", [1, 2]),
        ("tree", [1, 2]),
        ("minimax", [1, 4]),
        ("minimax", [3, 7]),
    ] {
        let found = folder.json(&format!(
            "similar class/{method}{a}.lua class/{method}{b}.lua --budget 50_000_000"
        ));
        assert_eq!(flagged(&found), [""; 0]);
    }
}

#[test]
fn a_starter_s_code_and_moves_are_left_out() {
    let folder = folder("grid");
    folder.write("same.lua", folder.read("class/magnet.lua"));
    let bots = "similar class/magnet.lua same.lua class/magnet_rewritten.lua";
    assert_eq!(flagged(&folder.json(bots)).len(), 3);
    folder.write("given.lua", folder.read("same.lua"));
    folder.write(
        "same.lua",
        folder.read("same.lua").replace("value = 500", "value = 499 + #game.moves"),
    );
    assert_eq!(flagged(&folder.json(&format!("{bots} --starter given.lua"))), [""; 0]);
}

#[test]
fn past_bots_are_compared_with_the_class_and_not_with_one_another() {
    let folder = folder("ultimate");
    folder.write("now/s01.lua", folder.read("class/s17.lua").replace("hint", "tip"));
    let found = folder.json("similar now --past class --past now --budget 0");
    assert_eq!(flagged(&found), ["s01 s07", "s01 s17"]);
    assert_eq!(pairs(&found).count(), 18);
    assert_eq!(found["pairs"][0]["past"].as_str().unwrap().replace('\\', "/"), "class/s17.lua");
}

#[test]
fn bots_that_fail_or_never_stop_are_compared_by_code() {
    let folder = folder("ultimate");
    folder.write(
        "class/stuck.lua",
        "function move(game) while game.moves[1].row + 1 do game:flat() end return 1 end",
    );
    folder.write("class/empty.lua", "").write("class/prose.lua", "I ran out of time (sorry");
    let ran = folder.ttt("similar class --budget 20_000_000");
    assert_has(&ran.err, &["stuck took too many steps", "check that the rules are the class's"]);
    assert_has(&ran.ok(), &["Compared 21 bots, and flagged 6 pairs.", "for a person to judge"]);
}

#[test]
fn the_page_marks_what_is_shared_and_shows_text_as_text() {
    let folder = folder("ultimate");
    let tag = "-- </pre><script>alert(1)</script>\r\n";
    folder
        .write("two/a&b.lua", tag.to_owned() + &folder.read("class/s07.lua").replace('\n', "\r\n"));
    folder.write("two/c.lua", folder.read("class/s17.lua"));
    folder.ttt("similar two --budget 0 -o page.html").ok();
    let page = folder.read("page.html");
    let shared = [
        "<mark>if self.count &gt; self.BUDGET then</mark>",
        "<mark>if self.nodes &gt; self.NODE_LIMIT then</mark>",
    ];
    assert_has(&page, &shared);
    assert_has(
        &page,
        &[
            "a&amp;b and c",
            "&lt;script&gt;",
            "for a person to judge",
            "</span>local s = 25 * sign(",
        ],
    );
    assert!(!page.contains("<script") && !page.contains("\\r"));
    for link in page.split("href=\"#").skip(1) {
        assert_has(&page, &[&format!("id=\"{}\"", link.split('"').next().unwrap())]);
    }
}

#[test]
fn grade_flags_copies_by_kind() {
    let folder = folder("grid");
    folder.write("rubric.ron", "Rubric(tests: [Loads(marks: 1)])");
    folder.write("class/twin.lua", folder.read("class/flat1.lua") + "-- all mine");
    let graded = folder.json("grade rubric.ron class/[bcft]* class/mag* class/minimax6*");
    let students = graded["students"].as_array().unwrap().iter();
    let flags = students.flat_map(|it| {
        let about = |flag: &Value| [&it["name"], flag].map(|it| it.as_str().unwrap()).join(": ");
        Vec::from_iter(it["flags"].as_array().unwrap().iter().map(about))
    });
    let expected = [
        "flat1: same code as twin",
        "magnet: same unusual moves as magnet_rewritten",
        "magnet_rewritten: same unusual moves as magnet",
        "minimax6: similar code to minimax6_split",
        "minimax6_split: similar code to minimax6",
        "tree2: similar code to tree2_disguised",
        "tree2_disguised: similar code to tree2",
        "twin: same code as flat1",
    ];
    let mut flags = Vec::from_iter(flags);
    flags.sort();
    assert_eq!(flags, expected);
}

#[test]
fn mistakes_are_refused() {
    let folder = folder("ultimate");
    folder.ttt("similar starter.lua").refused(&["it takes two", "--past"]);
    folder.ttt("similar class random").refused(&["random has no code"]);
    folder.ttt("similar class --starter startr.lua").refused(&["startr.lua"]);
    folder.ttt("similar class --past 2025/class").refused(&["2025"]);
    folder.ttt("similar class -o pairs.csv").refused(&[".html"]);
    folder.ttt("similar class --budget lots").refused(&["--budget"]);
}

#[test]
fn counting_open_lines_flags_nobody() {
    let folder = folder("grid");
    for size in [3, 4] {
        let found =
            folder.json(&format!("similar lines --no-rules --size {size} --in-a-row {size}"));
        assert_plays_the_same(&found, "one_cell whole_board");
        assert_eq!(flagged(&found), [""; 0]);
    }
    // The same count at the leaves of a search that looks at the reply.
    let reply = "local value = math.huge
        for _, it in ipairs(game.moves) do
          if it ~= cell then
            game.board[it.row][it.col] = 3 - game.me
            value = math.min(value, open(game.board, game.me) - open(game.board, 3 - game.me))
            game.board[it.row][it.col] = 0
          end
        end --";
    let deeper = folder.read("lines/whole_board.lua").replace("local value =", reply);
    folder.write("two/a.lua", &deeper).write("two/b.lua", &deeper);
    let found = folder.json("similar two --no-rules --size 4 --in-a-row 4");
    assert_plays_the_same(&found, "a b");
    assert_eq!(pair(&found, "a b")["play"]["unusual"], 0);
}

/// Those of each student, in order.
fn flags_of(folder: &Folder, arguments: &str) -> Vec<String> {
    folder.write("rubric.ron", "Rubric(tests: [Loads(marks: 1)])");
    let graded = folder.json(&format!("grade rubric.ron {arguments}"));
    let flags = |student: &Value| {
        let flags = student["flags"].as_array().unwrap().iter();
        Vec::from_iter(flags.map(|it| it.as_str().unwrap())).join("; ")
    };
    graded["students"].as_array().unwrap().iter().map(flags).collect()
}

#[test]
fn the_course_s_own_starter_is_left_out_by_both_commands() {
    let folder = folder("grid");
    let starter = folder.read("class/magnet.lua");
    folder.write("ttt.ron", "Rules(size: 3)").write("new/cy.lua", &starter);
    for (name, value) in [("ada", "499 + #game.moves"), ("bo", "600 - #game.history")] {
        folder.write(
            &format!("new/{name}.lua"),
            starter.replace("value = 500", &format!("value = {value}")),
        );
    }
    assert_eq!(flagged(&folder.json("similar new")).len(), 3);
    assert!(flags_of(&folder, "new").iter().all(|it| it.contains("similar code to")));
    let given = flags_of(&folder, "new --starter class/magnet.lua");
    assert_eq!(given, ["", "", "same code as the given magnet.lua"]);

    folder.write("my_bot.lua", &starter);
    assert_eq!(flagged(&folder.json("similar new")), [""; 0]);
    assert_eq!(flags_of(&folder, "new"), ["", "", "same code as the given my_bot.lua"]);
    assert_eq!(flags_of(&folder, "new/cy.lua"), [""]);
}

#[test]
fn grade_compares_with_past_bots() {
    let flags = flags_of(&folder("grid"), "class/tree2_disguised.lua --past class/tree2.lua");
    assert_eq!(flags.len(), 1);
    assert_has(&flags[0], &["similar code to tree2, from"]);
}

#[test]
fn a_renamed_example_or_lesson_is_named_and_makes_no_pair() {
    let folder = Folder::new();
    folder.copy("players/alpha_beta.lua", "example.lua").copy("docs/tutorial.md", "tutorial.md");
    folder.write("class/ada.lua", folder.read("example.lua").replace("best", "top"));
    let page = folder.read("tutorial.md");
    let lesson = page.split("```lua file=deep.lua").nth(1).unwrap().split("```").next().unwrap();
    for name in ["bo", "cy"] {
        folder.write(&format!("class/{name}.lua"), lesson.replace("best", name));
    }
    let expected = ["the example alpha_beta", "the manual's deep.lua", "the manual's deep.lua"];
    assert_eq!(flags_of(&folder, "class"), expected.map(|it| format!("nearly all of it is {it}")));
}
