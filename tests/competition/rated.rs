//! Rated tournaments, with their references, books, limits and seeds, and a folder's rules.

use serde_json::Value;

use crate::support::{Folder, assert_has};

const FIRST_FREE: &str = "function move(game) return game.moves[1] end";

fn column<'a>(rows: &'a Value, key: &str) -> Vec<&'a Value> {
    rows.as_array().unwrap().iter().map(|row| &row[key]).collect()
}

#[test]
fn a_rated_run_settles_resumes_and_verifies() {
    let folder = Folder::new();
    folder.write("ttt.ron", "Rules(size: 4, in_a_row: 3, opening: 2)").write(
        "cup.ron",
        r#"(rules: "ttt.ron", roster: ["random_pick", "win_or_block", "strategist"], seed: 1,
            references: ["random", "blocker"], format: Rated(margin: 40))"#,
    );
    let run = folder.json("run cup.ron");
    assert_eq!(run["settled"], true);
    assert_eq!(column(&run["standings"], "name"), ["strategist", "win_or_block", "random_pick"]);
    assert_eq!(column(&run["references"], "name"), ["random", "blocker"]);
    assert_eq!(
        (&run["references"][0]["rating"], &run["references"][0]["rank"]),
        (&1000.0.into(), &Value::Null)
    );
    assert_eq!(
        (&run["standings"][2]["rank_low"], &run["standings"][2]["rank_high"]),
        (&3.into(), &3.into())
    );

    let again = folder.json("run cup.ron --jobs 1");
    assert_eq!((&again["played"], &again["standings"]), (&0.into(), &run["standings"]));
    assert_eq!(folder.json("report results/cup.db")["standings"], run["standings"]);
    folder.ttt("replay results/cup.db --verify").ok();
    assert_has(&folder.ttt("run cup.ron").ok(), &["from ttt.ron", "Rank range", "ref.  random"]);
    folder.ttt("run cup.ron --shard 1/2").refused(&["Rated cannot be sharded"]);
}

#[test]
fn a_new_bot_draws_a_new_seed_only_after_a_finished_run() {
    let folder = Folder::new();
    folder.write("class/a.lua", FIRST_FREE).write("class/b.lua", FIRST_FREE);
    folder.write("cup.ron", r#"(roster: ["class/*"], format: RoundRobin, reseed: true)"#);
    let seed = |flags: &str| folder.json(&format!("run cup.ron {flags}"))["seed"].clone();
    let first = seed("");
    assert_eq!(seed(""), first);
    folder.write("class/b.lua", format!("{FIRST_FREE} -- again"));
    let second = seed("");
    folder.write("class/c.lua", FIRST_FREE);
    let third = seed("");
    assert!(first != second && second != third);

    // A shard leaves the run unfinished.
    folder.ttt("run cup.ron --seed 5 --shard 1/2 --results results/cup.db").ok();
    let sql = rusqlite::Connection::open(folder.path("results/cup.db")).unwrap();
    sql.execute("DELETE FROM schedule WHERE run = 4", []).unwrap();
    folder.write("class/d.lua", FIRST_FREE);
    assert_eq!(seed(""), 5);

    // An unfinished run does not hide that its seed has been published.
    seed("--games 4");
    sql.execute("DELETE FROM schedule WHERE run = 6", []).unwrap();
    folder.write("class/e.lua", FIRST_FREE);
    assert_ne!(seed(""), 5);
}

#[test]
fn a_bot_gains_nothing_by_drawing_a_number_only_when_it_wins() {
    let folder = Folder::new();
    let sly = "function move(game)
        if game:wins(game.moves[1]) then math.random() end
        return game.moves[1]
    end";
    folder.write("sly.lua", sly).write("plain.lua", FIRST_FREE);
    folder.write(
        "cup.ron",
        r#"(roster: ["sly.lua", "plain.lua"], format: RoundRobin, games: 200, seed: 1)"#,
    );
    assert_eq!(column(&folder.json("run cup.ron")["standings"], "rating"), [1500.0; 2]);
}

#[test]
fn a_match_file_that_is_called_ttt_ron_is_no_rules_file() {
    let folder = Folder::new();
    for start in ["Match", ""] {
        folder.write("ttt.ron", format!(r#"{start}(roster: ["random", "blocker"], size: 4)"#));
        assert_has(&folder.ttt("run ttt.ron").ok(), &["4x4"]);
        assert_has(&folder.ttt("play random random").ok(), &["3x3"]);
    }
}

#[test]
fn a_book_s_openings_are_used_in_turn_and_stored_with_the_run() {
    let folder = Folder::new();
    folder.write("book.txt", "# Two openings\nd d\nA\n").write(
        "cup.ron",
        r#"(roster: ["centre", "blocker"], size: (7, 6), in_a_row: 4, gravity: true,
            openings: "book.txt", games: 6, format: RoundRobin)"#,
    );
    let games = folder.log("run cup.ron");
    let opening = |game: &Value| {
        game["moves"].as_array().unwrap()[..game["opening"].as_u64().unwrap() as usize].to_vec()
    };
    let (first, second) = (vec!["d6", "d5"], vec!["a6"]);
    let expected = [&first, &first, &second, &second, &first, &first];
    assert!(
        games.iter().map(opening).zip(expected).all(|(game, line)| game == *line)
            && games.len() == 6
    );
    folder.write("book.txt", "d\nz");
    folder.ttt("replay results/cup.db --verify").ok();
    folder.ttt("report results/cup.db -o page.html").ok();
    folder.ttt("run cup.ron").refused(&["book.txt:2:1", "there is no column z"]);
}

#[test]
fn a_player_s_own_limits_hold_for_it_alone() {
    let folder = Folder::new();
    let hungry = "function move(game) local s = ('x'):rep(3e6) for _ = 1, 1e5 do end return game.moves[1] end";
    folder.write("hungry.lua", hungry).write(
        "cup.ron",
        r#"(limits: (steps: 10_000, memory_mb: 2), format: RoundRobin, games: 4, roster: [
            (player: "hungry.lua", name: "both", limits: (steps: 50_000_000, memory_mb: 16)),
            (player: "hungry.lua", name: "steps", limits: (steps: 50_000_000)),
            (player: "hungry.lua", name: "memory", limits: (memory_mb: 16)), "random"])"#,
    );
    let run = folder.json("run cup.ron --jobs 1");
    for (name, reason) in [("both", None), ("steps", Some("memory")), ("memory", Some("steps"))] {
        let row =
            run["standings"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap();
        assert_eq!(row["commonest_forfeit"]["reason"].as_str(), reason, "{name}");
    }
    folder.ttt("replay results/cup.db --verify").ok();
    folder.write("cup.ron", r#"(roster: [(player: "mcts", limits: (steps: 5)), "random"])"#);
    folder.ttt("run cup.ron").refused(&["mcts has no limits", "cup.ron:1:"]);
}

#[test]
fn commands_take_the_folder_s_rules_unless_they_are_given_others() {
    let folder = Folder::new();
    folder.write("ttt.ron", "Rules(size: 5, in_a_row: 4, opening: 2, gravity: true)");
    folder.write("plain.ron", r#"(roster: ["random", "random"])"#);
    folder.write("own.ron", r#"(rules: "ttt.ron", roster: ["random", "random"], gravity: false)"#);
    let rules = |command: &str| {
        folder.ttt(&format!("{command} --seed 1")).ok().lines().next().unwrap().to_owned()
    };
    assert_eq!(
        rules("ask random --moves 'a b'"),
        "Rules: 5x5 grid, 4 in a row, gravity, 2 seats, from ttt.ron. Seed 1."
    );
    assert_has(
        &rules("play random random --size 6"),
        &["6x6 grid, 4 in a row, gravity", "opening of 2"],
    );
    assert_has(&rules("run own.ron"), &["4 in a row, 2 seats", "from ttt.ron"]);
    assert_has(&rules("play random --game words"), &["words on a 4x4 grid"]);
    for command in ["ask random --no-rules", "run plain.ron", "ask random --match plain.ron"] {
        assert_eq!(rules(command), "Rules: 3x3 grid, 3 in a row, 2 seats. Seed 1.");
    }
    folder.write("ttt.ron", "Rules(size: 5,\n  seed: 1)");
    folder.ttt("run own.ron").refused(&["ttt.ron:2:3", "a rules file has no field `seed`"]);
}
